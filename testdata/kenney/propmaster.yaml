# A project on real sprites: Kenney's Nature Kit and Graveyard Kit (CC0, www.kenney.nl), which are not in this repository.
# PROPMASTER_CORPUS names a folder whose sprites/kenney/nature and sprites/kenney/graveyard hold the kits' isometric PNGs.
# From the repository's root, this merges, gates and bakes, and draws testdata/kenney/build/pictures/main.png:
#
#   PROPMASTER_CORPUS=/path/to/corpus go run ./cmd/propmaster -C testdata/kenney build
version: 1
tile: {size: [128, 64], projection: isometric, metres: 3}
twins: [[_SW, _SE, _NE, _NW]]
paths:
  catalog: build/catalog   # made from the kits' art, so it is kept out of git

batches:
  - path: $PROPMASTER_CORPUS/sprites/kenney/nature
    anchor: [256, 315]
  - path: $PROPMASTER_CORPUS/sprites/kenney/graveyard
    anchor: [256, 315]
    # This kit draws a fence on the far side of its tile, so these anchors move it to the side that it faces.
    anchors:
      ironFence*_SW: [320, 283]
      ironFence*_SE: [192, 283]
      ironFence*_NE: [192, 347]
      ironFence*_NW: [320, 347]
