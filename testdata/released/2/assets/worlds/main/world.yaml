# This world is read from a Tiled map at every bake, so go on editing the map.
version: 1
seed: 1
tiled:
  map: "../../../maps/lake.tmx"
  mapping: "mapping.yaml"
