author: modeller-b
anchors:
  pine: [30, 122]
  barrel: [16, 43]
  chest: [16, 28]
