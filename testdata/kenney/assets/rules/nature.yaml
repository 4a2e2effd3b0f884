sets:
  broadleaves: {tree_oak: 3, tree_default: 2, tree_detailed: 2, tree_tall: 1, tree_fat: 1, tree_plateau: 1, tree_thin: 1, "tree_*_fall_*": 1}

rules:
  forest_trees:
    scatter: {$broadleaves: 3, "tree_pine*": 4}
    where: {terrain: forest}
    density: 0.75
  undergrowth:
    scatter: {"plant_*": 8, "mushroom_*": 3, log: 0.5, "stump_*": 0.5}
    where: {terrain: forest}
    density: 0.5

  meadow_grass: {scatter: [grass, "grass_l*"], where: {terrain: meadow}, density: 0.16, priority: -1}
  field_stones: {scatter: [stone_largeA, stone_tallB], where: {terrain: meadow}, density: 0.006}
  red_drifts: {scatter: "flower_red*", where: {terrain: meadow}, density: 0.95, drift: {size: 6, cover: 0.14}}
  yellow_drifts: {scatter: "flower_yellow*", where: {terrain: meadow}, density: 0.95, drift: {size: 6, cover: 0.14}}
  purple_drifts: {scatter: "flower_purple*", where: {terrain: meadow}, density: 0.95, drift: {size: 5, cover: 0.1}}

  river_bank:
    scatter: {crops_bambooStageA: 3, "stone_small*": 2}
    where: {near: {terrain: river, within: 1}}
    density: 0.55
    priority: 1
  lilies: {scatter: "lily_*", where: {terrain: river, near: {ground: land}}, density: 0.25}
  canoes: {scatter: canoe, where: {terrain: river, near: {path: trail, within: 4}}, density: 0, at_least: 1}
  footbridge: {along: trail, spot: ford, place: bridge_center_wood}
  waymarks: {along: trail, spot: junction, place: sign}
