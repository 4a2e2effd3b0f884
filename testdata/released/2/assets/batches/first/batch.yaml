author: modeller-a
anchors:
  oak_1: [50, 123]
  oak_2: [41, 105]
  fern: [19, 26]
  reeds: [25, 53]
  mushrooms: [16, 18]
