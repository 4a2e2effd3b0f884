# A Propmaster project. Every setting has a default, so this file may be empty.
version: 1

# Ties pixels, tiles and heights together. The projection is isometric or top-down.
tile: {size: [64, 32], projection: isometric, metres: 1.5}

# Facing suffixes, for south, east, north and west. These are the defaults.
twins: [[_s, _e], [_x, _y]]

# Where things are. These are the defaults too.
paths:
  requests: assets/requests   # the order: .md, .csv, .tsv, .xlsx or .yaml
  batches: assets/batches     # modellers' deliveries, a folder or a zip each
  catalog: assets/catalog     # the packed sprites; commit it
  rules: assets/rules         # what goes where
  worlds: assets/worlds       # the worlds to dress
  build: build                # bakes and reports; keep it out of git

# Atlases for your engine, which `propmaster build` keeps fresh.
# exports:
#   - {format: phaser, out: game/atlas}
