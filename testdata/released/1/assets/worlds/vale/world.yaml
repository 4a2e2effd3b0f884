# This world is read from its Tiled map at every bake, so go on editing the map in Tiled.
version: 1
seed: 1
tiled:
  map: "../../../maps/vale.tmx"
  mapping: "mapping.yaml"
