# Layer 7, dungeon entrances. Each faces the camera, and has a trodden approach.

rules:
  # This also takes a cave that found no cliff.
  dungeons:
    at: dungeon
    where: {not: {entrance: &in_rock [mine, cave, ice_cave], near: {site: caves, within: 48}}}
    place: $dungeon
    glade: 12
    sightline: 8
    bare: 8
    approach: &trodden {length: 8, width: 2, prop: trodden_earth}
    priority: 50
  caves:
    at: dungeon
    where: {entrance: *in_rock}
    place: $dungeon_in_rock
    reach: 48
    glade: 12
    sightline: 8
    bare: 8
    approach: *trodden
    priority: 51
  old_capital: {at: old_capital, place: $old_capital, glade: 30, sightline: 12, bare: 20, reach: 30, priority: 60}

vignettes:
  dungeon:
    parts:
      - {building: "entrance_{entrance}"}
      - {prop: "$before_{entrance}", optional: true}
      - {arc: [skull_post, brazier_warning], radius: 6, count: 2, from: -30, to: 30, optional: true, where: {danger: {min: 0.4}}}

  # An outcrop stands only on rock, so these move to the foot of a cliff.
  dungeon_in_rock:
    parts:
      - {prop: "outcrop_{rock}", at: [0, -3]}
      - {prop: "outcrop_{rock}", at: [1, -3]}
      - {prop: $dungeon}

  # What lies about each kind of entrance.
  before_mine:
    parts:
      - {rows: mine_rails_y, at: [2, 4], size: [1, 4], step: [1, 1], optional: true}
      - {loose: [mine_cart, tailings, pickaxe, ore_heap, gravel], radius: 7, count: 8..11}
  before_barrow:
    parts:
      - {ring: [burial_mound, barrow_cairn], radius: 7, count: 7..9, optional: true}
      - {loose: heather_purple, radius: 8, count: 12..18, where: &no_snow {not: {near: {terrain: [snow, glacier], within: 9}}}}
  before_crypt:
    parts:
      - {arc: brazier_green, radius: 4, count: 2, from: -40, to: 40, optional: true}
      - {ring: "gravestone_*", radius: 7, count: 16, fill: 0.7, optional: true}
      - {loose: [dead_tree, gnawed_bones, open_grave], radius: 9, count: 4..6}
  before_cave:
    parts: [{loose: {gnawed_bones: 4, skull: 1, boulder_granite: 2, scree: 3}, radius: 7, count: 14..20}]
  before_sunken_temple:
    parts:
      - {ring: column_sunken, radius: 7, count: 10, fill: 0.8, optional: true}
      - {loose: [bog_pool, overgrowth, sedge, column_fallen], radius: 8, count: 12..16}
  before_fey_hollow:
    parts:
      - {ring: fey_lantern, radius: 5, count: 6, optional: true}
      - {loose: [wisp, glow_moss, "glow_mushroom_*"], radius: 8, count: 18..24}
  before_fire_lair:
    parts: [{loose: {lava_crust: 4, scorch: 4, obsidian: 1, charred_tree: 1}, radius: 8, count: 16..22}]
  before_ice_cave:
    parts: [{loose: [ice_spike, ice_block, snow_drift], radius: 8, count: 12..16}]
  before_sea_grotto:
    parts: [{loose: {barnacled_rock: 3, seaweed: 4, tide_pool: 1, shells: 2}, radius: 7, count: 16..22}]
  before_ruined_keep:
    parts:
      - {yard: ruin_wall_northern, size: [15, 15], gaps: 6..8, optional: true}
      - {loose: {rubble: 5, rubble_mound: 1}, radius: 8, count: 8..11}
      - {loose: overgrowth, radius: 8, count: 4..5, where: *no_snow}

  # A ruined city: an avenue of columns runs from the gate to the basilica, between blocks of houses.
  old_capital:
    parts:
      - {prop: triumphal_gate, at: [0, 20]}
      - {prop: ruined_basilica, at: [0, -18]}
      - {prop: imperial_obelisk, at: [0, -8]}
      - {prop: dry_fountain, at: [0, 4]}
      - {prop: colossal_head, at: [7, -11], optional: true}
      - {prop: statue_fallen, at: [-7, -11], optional: true}
      - {rows: {column_standing: 2, column_broken: 1}, at: [0, 4], size: [9, 25], step: [8, 4], optional: true}
      - {rows: ruin_floor_imperial, at: [0, 4], size: [5, 28], step: [1, 1], fill: 0.8, optional: true}
      - {prop: $ruined_block, at: [-14, -12], optional: true}
      - {prop: $ruined_block, at: [15, -12], optional: true}
      - {prop: $ruined_block, at: [-14, 1], optional: true}
      - {prop: $ruined_block, at: [14, 1], optional: true}
      - {prop: $ruined_block, at: [-14, 14], optional: true}
      - {prop: $ruined_block, at: [14, 14], optional: true}
      - {arc: cypress, at: [0, -18], radius: 8, count: 5, from: 120, to: 270, optional: true}
      - {loose: {rubble: 2, column_fallen: 2, cracked_urn: 1}, at: [0, 2], size: [13, 30], count: 14..18}
  ruined_block:
    parts:
      - {rooms: ruin_wall_imperial, size: [9..11, 8..10], broken: 0.3, rubble: rubble, optional: true}
      - {loose: {rubble: 4, rubble_mound: 1, bramble: 2}, at: [-4..4, -4], radius: 2, count: 6..9}
      - {rows: ruin_floor_imperial, at: [-2..2, 0..2], size: [4..6, 3..5], step: [1, 1], fill: 0.8, optional: true}
      - {loose: overgrowth, radius: 5, count: 4..8}
