# x runs east with the image's columns, and y south with its rows. Only `terrain` is required.
seed: 1

terrain:
  image: terrain.png        # paint it in any editor, with anti-aliasing off; a pixel is a tile
  legend:
    meadow: "#8cb85a"       # land, unless it says otherwise
    forest: "#4f8444"
    farmland: "#9a8052"
    river: {color: "#4a8fcf", ground: water}
    crag: {color: "#8d8d90", ground: rock}

paths:
  - {kind: road, width: 2, points: [[0, 34], [63, 34]]}

settlements:
  - {name: Millbrook, kind: hamlet, at: [46, 33], radius: 11}

buildings:                  # `at` is the lowest corner, and `door` the free tile in front of the door
  - {role: cottage, at: [40, 26], size: [4, 4], door: [41, 30]}
  - {role: cottage, at: [50, 26], size: [4, 4], door: [51, 30]}
  - {role: cottage, at: [46, 18], size: [4, 4], door: [50, 19]}

markers:
  - {kind: camp, at: [13, 20]}
