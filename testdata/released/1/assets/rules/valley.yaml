# A rule's name seeds it, and the order of rules and files means nothing.
# After an edit, `propmaster bake diff` shows what changed, and `propmaster bake explain X,Y` says why.

sets:                                 # name: weight
  forest_floor: {fern: 5, mushroom_red: 1}

vignettes:                            # groups that stand whole or not at all
  woodcutters:
    map: |
      ..T...L
      .......
      t......
      ...F...
      .......
      .s...s.
    key: {T: tent_s, t: tent_e, L: log_pile_e, F: campfire, s: {prop: tree_stump, chance: 0.8}}
    landmark: F
    parts:
      - {loose: tree_stump, radius: 6, count: 3..5}

rules:
  # scatter: density is the chance for each tile that qualifies.
  forest_trees: {scatter: {oak: 3, pine: 2}, where: {terrain: forest}, density: 0.07}
  undergrowth: {scatter: $forest_floor, where: {terrain: forest}, density: 0.2}
  meadow_grass: {scatter: grass_tuft, where: {terrain: meadow}, density: 0.2, drift: {size: 8, cover: 0.5}}
  poppies: {scatter: poppy, where: {terrain: meadow}, density: 0.6, drift: {size: 9, cover: 0.15}}
  daisies: {scatter: daisy, where: {terrain: meadow}, density: 0.5, drift: {size: 7, cover: 0.12}}
  outcrops: {scatter: outcrop, where: {terrain: crag}, density: 0.3}
  reeds: {scatter: cattail, where: {near: {terrain: river, within: 1}}, density: 0.4, priority: 1}

  # at: a site for each marker of a kind.
  camps: {at: camp, place: $woodcutters, glade: 8, bare: 4, face: camera}

  # border: where two terrains meet.
  cliffs: {border: crag, place: cliff, corner: cliff_corner}

  # plots: fields.
  wheat_fields:
    plots: "wheat_{stage}"
    stages: [young, ripe]
    where: {terrain: farmland}
    size: [6..10, 5..7]
    fence: fence
    extra: {prop: scarecrow, chance: 0.3}

  # along: by a path.
  lamps: {along: road, every: 7, place: lamp_post, where: {near: {settlement: hamlet, within: 4}}}
  bridges: {along: road, spot: ford, place: bridge, parapet: railing}

  # against: by a building.
  cottages: {against: cottage, wall: body, place: cottage}
  stores: {against: cottage, wall: [front, side], count: 2..3, place: [barrel, log_pile]}
