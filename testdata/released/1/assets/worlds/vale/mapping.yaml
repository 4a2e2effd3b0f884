# What the map means to a bake. This is a draft: check each line. Whatever it leaves out is guessed at every bake.
version: 1

# terrain: its tiles are the ground, the top layer winning. props: placed by hand, so nothing else goes there.
# collision: nobody walks there either. objects: see below. ignore: means nothing to a bake.
layers:
  Ground: terrain                                          # 80 cells
  Places: objects                                          # 1 object

# The terrain of each tile, commonest first; the first line that fits wins. Use the names that your rules do.
# Nothing is placed on a "?" until you name it. Tiled shows a tile's id when you click it in its tileset.
tiles:
  - {named: Meadow, terrain: meadow}                       # 72 cells
  - {named: River, terrain: river}                         # 8 cells

# Each terrain's ground (land, water or rock), and its colour in pictures. One that is not listed is guessed from its name.
terrain:
  meadow: {ground: land, color: "#40a030"}
  river: {ground: water, color: "#3060c0"}

# How objects are read. To change one, take the # from its line and set `as` to path, marker, keep_clear, building,
# settlement, clearing, terrain, prop, collision or ignore. A line can also give a `kind`, and a polyline's `width`.
objects:
  # - {layer: Places, class: camp, shape: point, as: marker} # 1 object
