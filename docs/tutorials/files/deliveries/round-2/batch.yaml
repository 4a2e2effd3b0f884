author: modeller-b
anchors:
  barrel: [16, 43]
