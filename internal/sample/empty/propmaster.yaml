# A Propmaster project. Every setting has a default, so this file may be empty.
# Put your order in assets/requests/, batches of sprites in assets/batches/, and placement rules in assets/rules/.
version: 1

# Ties pixels, tiles and heights together. The projection is isometric or top-down.
tile: {size: [64, 32], projection: isometric, metres: 1}

# Sprites that lie elsewhere, and atlases for your engine, which `propmaster build` keeps fresh.
# batches:
#   - {path: sprites}
# exports:
#   - {format: phaser, out: public/assets}
