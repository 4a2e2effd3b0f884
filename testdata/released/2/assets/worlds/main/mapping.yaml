version: 1                                                 # What the map means to a bake. Check each line of this draft; what it leaves out is guessed at every bake
layers:                                                    # terrain; props (placed by hand); over (drawn above the characters); collision; objects; ignore
  Ground: terrain                                          # 540 cells
tiles:                                                     # mapping.png shows each line. The first that fits a tile wins. Nothing is placed on a "?" until you name it
  - {named: Grass, terrain: grass}                         # 415 cells
  - {named: Water, terrain: water}                         # 65 cells
  - {named: Dirt, terrain: dirt}                           # 60 cells
terrain:                                                   # the ground (land, water or rock) and the colour; one that is not listed is guessed from its name
  grass: {ground: land, color: "#7ead57"}
  water: {ground: water, color: "#4f8fc0"}
  dirt: {ground: land, color: "#bea172"}
