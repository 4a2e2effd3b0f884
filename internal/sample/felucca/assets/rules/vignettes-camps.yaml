# Camps, lairs, wrecks and the war.

sets:
  watchtower:
    - {prop: watchtower_stone, where: {realm: [north_crown, south_empire]}}
    - {prop: watchtower_timber, where: {realm: [wilds, isles]}}
  fallen: {skeleton: 5, dropped_arms: 3, stuck_sword: 3, dented_helmet: 2, spent_arrows: 3, broken_spears: 2}

vignettes:
  lair:
    parts:
      - {prop: bone_nest}
      - {loose: [carcass_deer, carcass_ox, bone_heap, skull_pile], radius: 5, count: 3..4}
      - {loose: {gnawed_bones: 5, claw_marks: 2, skull: 1, beast_skull: 1}, radius: 6, count: 12..18}
      - {loose: giant_web, radius: 6, count: 3..5, where: {terrain: [forest, taiga, elderwood, jungle]}}
      - {loose: slime_pool, radius: 6, count: 2..4, where: {not: {terrain: [forest, taiga, snow, glacier]}}}
      - {loose: trodden_earth, radius: 3, count: 24}

  bandit_camp:
    parts:
      - {prop: campfire}
      # A building keeps the ground before its door free.
      - {building: tent_ragged, at: [-3, -5], facing: s, optional: true}
      - {building: tent_ragged, at: [1..2, -5], facing: s, optional: true}
      - {building: tent_ragged, at: [-6, -1], facing: e, optional: true}
      - {building: tent_ragged, at: [-6, 3], facing: e, chance: 0.6}
      - {prop: loot_pile, at: [4, -3], optional: true}
      - {prop: card_table, at: [3, 2], optional: true}
      - {prop: prisoner_cage, at: [6, -1], optional: true}
      - {prop: wanted_board, at: [-2, 6], optional: true}
      - {prop: bandit_lookout, at: [-7, -7], optional: true}
      - {loose: [log_seat, bedroll, empty_bottles, strongbox, barrel], radius: 5, count: 9..12}
      - {loose: trodden_earth, radius: 3, count: 30}
    variants:
      open: {}
      stockade: {parts: [{yard: palisade, gate: palisade_gate, size: [17, 17], optional: true}]}

  orc_camp:
    parts:
      - {prop: fire_pit}
      - {building: orc_chief_hut, at: [-4, -6], optional: true}
      - {prop: orc_throne, at: [0, -3], optional: true}
      - {arc: orc_hut, radius: 7, count: 4, from: 70, to: 300, optional: true}
      - {arc: orc_totem, radius: 11, count: 2, from: -20, to: 20, optional: true}
      - {yard: bone_fence, gate: bone_gate, size: [19, 19], optional: true}
      - {prop: war_drum, at: [3, -1], optional: true}
      - {prop: trophy_rack, at: [-3, 0], optional: true}
      - {loose: [meat_rack, prisoner_cage, skull_pile], radius: 6, count: 4..5}
      - {loose: gnawed_bones, radius: 8, count: 8..12}
      - {loose: trodden_earth, radius: 5, count: 70}

  watch_post:
    parts:
      - {building: $watchtower, at: [0, -3]}
      - {yard: palisade, gate: palisade_gate, size: [13, 13], optional: true}
      - {prop: signal_beacon, at: [4, -4], optional: true}
      - {prop: "banner_{realm}", at: [2, -1], optional: true}
      - {prop: campfire, at: [2, 3], optional: true}
      - {loose: [weapon_rack, training_dummy, archery_butt, barrel], radius: 5, count: 5..6}
      - {loose: trodden_earth, at: [1, 2], radius: 3, count: 26}

  # Two lines face each other across the dead: the Crown's to the north, the Empire's to the south.
  battlefield:
    parts:
      - {prop: war_memorial}
      - {rows: defence_stakes_x, at: [0, -9], size: [22, 1], step: [3, 1], fill: 0.8, optional: true}
      - {rows: defence_stakes_x, at: [0, 9], size: [22, 1], step: [3, 1], fill: 0.8, optional: true}
      - {rows: defence_stakes_y, at: [0, -12], size: [25, 4], step: [24, 3], optional: true}
      - {prop: command_tent, at: [0, -15], optional: true}
      - {prop: wrecked_catapult, at: [-7, -13], optional: true}
      - {prop: wrecked_ballista, at: [6, -12], optional: true}
      - {prop: wrecked_catapult, at: [6, 13], optional: true}
      - {prop: wrecked_ram, at: [-6, 4], optional: true}
      - {prop: mass_grave, at: [13, 1], optional: true}
      - {loose: {torn_banner_crown: 1, shield_crown: 2}, at: [0, -6], size: [22, 8], count: 16..20}
      - {loose: {torn_banner_empire: 1, shield_empire: 2}, at: [0, 6], size: [22, 8], count: 16..20}
      - {loose: horse_skeleton, size: [22, 12], count: 3..4}
      - {loose: $fallen, size: [24, 9], count: 24..30}
      - {loose: $fallen, at: [-9..-4, -1..1], radius: 3, count: 16..20}
      - {loose: $fallen, at: [3..8, -2..2], radius: 3, count: 16..20}
      - {loose: scorch, radius: 15, count: 8..11}
      - {loose: churned_mud, size: [24, 14], count: 70}

  shipwreck:
    parts:
      - {prop: wreck_hull}
      - {loose: wreck_bow, radius: 7, count: 1}
      - {loose: wreck_stern, radius: 7, count: 1}
      - {loose: wreck_mast, radius: 7, count: 1}
      - {loose: cargo_washed_up, radius: 5, count: 2..3}
      - {loose: [sea_chest, ship_cannon, barrel, skeleton], radius: 7, count: 5..7}
      - {loose: [wreck_planks, driftwood, seaweed], radius: 8, count: 10..14}

  # An outcrop stands only on rock, so the mine moves to a spot with the mountain right behind it.
  abandoned_mine:
    parts:
      - {prop: "outcrop_{rock}", at: [1, -2]}
      - {building: mine_collapsed}
      - {rows: mine_rails_y, at: [0, 4], size: [1, 5], step: [1, 1], optional: true}
      - {rows: mine_rails_x, at: [3, 6], size: [4, 1], step: [1, 1], optional: true}
      - {loose: mine_cart_rusted, at: [0, 4], radius: 3, count: 1..2}
      - {loose: mine_support_broken, at: [-4, 4], radius: 2, count: 1..2}
      - {loose: tailings, at: [5, 3], radius: 3, count: 2..3}
      - {loose: [pickaxe, skeleton, gravel, wreck_planks], radius: 6, count: 6..9}
