rules:
  woods:
    scatter: [oak, pine]
    where: {terrain: grass}
    density: {distance: {terrain: water}, between: [0, 8], from: 0, to: 0.1}
    vary: {flip: true, scale: 0.9..1.1, tint: ["#ffffff", "#ffe0c0"]}
  under: {scatter: [mushrooms, bracken], where: {near: {prop: oak, within: 1}}, density: 0.2, jitter: 0}
  banks: {scatter: [reeds, boulder, torch], where: {terrain: grass, near: {terrain: water}}, density: 0.3}
  loot: {scatter: chest, where: {terrain: grass}, density: 0.01, at_least: 3, at_most: 3, data: {gold: 5}}
