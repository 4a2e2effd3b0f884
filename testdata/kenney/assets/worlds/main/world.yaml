seed: 3
terrain:
  image: terrain.png
  legend:
    meadow: "#a9cf7c"
    forest: "#557f55"
    river: {color: "#62b5de", ground: water}
paths:
  - {kind: trail, points: [[0, 25], [39, 25]]}
  - {kind: trail, points: [[10, 25], [10, 15]]}
  - {kind: trail, points: [[31, 25], [31, 22]]}
markers:
  - {kind: camp, at: [10, 11]}
  - {kind: graveyard, at: [31, 16]}
