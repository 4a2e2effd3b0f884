# Felucca, Propmaster's reference project. Every setting has a default, so this file can be short.
version: 1

# Ties pixels, tiles and heights together: blockouts and the checks on delivered art both go by it.
tile: {size: [64, 32], projection: isometric, metres: 1.5}

# The endings of a prop that is turned: south, east, north and west. Most props have only the first two.
twins: [[_s, _e, _n, _w], [_x, _y]]

# What the game loads. Sprites that are seen together share small pages, so a region needs few of them.
exports:
  - {format: json, out: build/atlas, by_place: true}

# Where things are. These are the defaults.
paths:
  requests: assets/requests   # the order
  batches: assets/batches     # deliveries and blockouts, a folder or a zip each
  catalog: assets/catalog     # the packed sprites
  rules: assets/rules         # what goes where
  worlds: assets/worlds       # the worlds to dress
  build: build                # bakes and reports; keep it out of git
