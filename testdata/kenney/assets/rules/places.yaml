vignettes:
  camp:
    parts:
      - {prop: campfire_logs_SW}
      - {arc: "tent_*", radius: 2, count: 4, from: 120, to: 330}
      - {prop: pot_large_SW, at: [1, 0]}
      - {prop: log_stack, at: [2, 1]}
      - {loose: bed_floor, radius: 2, count: 2}

  grave:
    map: |
      s
      m
    key: {s: "gravestone*", m: {prop: grave_SW, chance: 0.6}}
    landmark: s

  graveyard:
    parts:
      - {yard: ironFenceBorder, size: [9, 9], gate: ironFenceBorderGate_SW}
      - {prop: crypt_SW, at: [0, -3]}
      - {prop: pillarObelisk_SW, at: [2, -3]}
      - {prop: pineCrooked, at: [-3, -3]}
      - {rows: $grave, size: [3, 4], step: [1, 3], at: [-2, 0], fill: 0.9}
      - {rows: $grave, size: [3, 4], step: [1, 3], at: [2, 0], fill: 0.9}
      - {prop: lightpostSingle_SW, at: [1, 5]}
      - {loose: [lanternCandle_SW, shovelDirt_SW, pumpkin], size: [9, 9], count: 7}

rules:
  camps: {at: camp, place: $camp, glade: 4, bare: 3}
  graveyards: {at: graveyard, place: $graveyard, glade: 7, bare: 6}
