version: 1
stamps:
  reeds:
    size: [1, 1]
    tiles:
      - {at: [0, 0], part: props, tileset: ground, id: 2}
