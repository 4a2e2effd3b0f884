# Ruins, graves and holy places. A `loose` or `optional` part is left out where it cannot stand;
# any other part that cannot stand takes the whole vignette with it.

sets:
  graves:
    - {prop: "gravestone_*", weight: 4}
    - {prop: grave_ring_cross, weight: 3, where: {climate: north}}
    - {prop: grave_stele, weight: 3, where: {climate: south}}
    - {prop: grave_wooden_cross}
  graveyard_trees:
    - {prop: dead_tree}
    - {prop: yew, where: {not: {climate: south}}}
    - {prop: cypress, weight: 2, where: {climate: south}}
  offerings: [votive_candles, offering_bowl, incense_burner]

vignettes:
  ruin:
    parts:
      - {rooms: "ruin_wall_{style}", size: [10..14, 8..11], broken: 0.2, rubble: rubble}
      - {loose: {rubble: 5, cracked_urn: 1, rubble_mound: 1}, at: [-6..6, -5], radius: 2, count: 4..6}
      - {loose: {rubble: 5, rubble_mound: 1}, at: [6, -4..4], radius: 2, count: 3..5}
      - {rows: "ruin_floor_{style}", size: [9, 7], step: [1, 1], fill: 0.7, optional: true}
      - {loose: {overgrowth: 3, bramble: 1}, size: [14, 11], count: 14..20, where: &green {not: {near: {terrain: [snow, glacier, ash_lands], within: 10}}}}
      - {loose: $remains, radius: 5, count: 3..6, where: {danger: {min: 0.5}}}
    variants:
      hall:
        parts:
          - {rows: {column_standing: 1, column_broken: 2}, at: [0, 7], size: [10, 1], step: [3, 1], optional: true}
          - {loose: [column_fallen, statue_fallen], at: [0, 8], radius: 4, count: 2..3}
      tower:
        parts:
          - {prop: ruined_tower, at: [-8, -3], optional: true}
          - {prop: broken_stair, at: [-8, 1], optional: true}
      gate:
        parts:
          - {prop: ruined_arch, at: [0, 9], optional: true}
          - {loose: column_fallen, radius: 9, count: 1..2}

  graveyard:
    parts:
      - {yard: [iron_railing, {prop: drystone_wall, where: {climate: north}}], size: [13, 13], gaps: 1}
      - {rows: $graves, at: [-3, 2], size: [5, 7], fill: 0.9, optional: true}
      - {rows: $graves, at: [3, 2], size: [5, 7], fill: 0.9, optional: true}
      - {rows: trodden_earth, at: [0, 2], size: [1, 8], step: [1, 1], optional: true}
      - {loose: $fresh_grave, size: [10, 9], count: 1}
      - {loose: [grave_flowers, votive_candles, tall_grass], size: [11, 10], count: 7..10, where: *green}
      - {arc: $graveyard_trees, radius: 10..11, count: 2..4, from: 160, to: 290, optional: true}
      - {loose: coffin, at: [3, 8], radius: 2, count: 1}
    variants:
      vault:
        weight: 2
        parts:
          - {prop: mausoleum, at: [0, -4]}
          - {arc: chest_tomb, at: [0, -4], radius: 4, count: 2, optional: true}
          - {prop: mourning_statue, at: [5, -6], chance: 0.5}
      parish:
        parts:
          - {prop: mourning_statue, at: [0, -4]}
          - {rows: chest_tomb, at: [0, -4], size: [7, 3], step: [6, 2], optional: true}
  fresh_grave:
    map: os
    key: {o: open_grave, s: gravediggers_shovel}

  virtue_shrine:
    parts:
      - {prop: "shrine_{virtue}"}
      - {prop: $sanctuary}
  realm_altar:
    parts:
      - prop:
          - {prop: altar_crown, where: {not: {realm: south_empire}}}
          - {prop: altar_empire, where: {not: {realm: north_crown}}}
      - {prop: $sanctuary}
  sanctuary:
    parts:
      - {ring: $offerings, radius: 4, count: 6, optional: true}
      - {rows: shrine_paving, size: [5, 5], step: [1, 1], optional: true}
      - {arc: prayer_flags, radius: 5, count: 3, from: 170, to: 280, optional: true}
      - {arc: stone_bench, radius: 5, count: 2, from: 0, to: 90, optional: true}

  stone_ring_small:
    parts:
      - {prop: rune_stone}
      - {ring: {menhir: 5, menhir_fallen: 1}, radius: 4, count: 6..8, optional: true}
      - {loose: "heather_*", radius: 7, count: 8..12, where: *green}
  stone_ring_large:
    parts:
      - {prop: stone_altar}
      - {arc: trilithon, radius: 4, count: 3, from: 100, to: 260, optional: true}
      - {ring: {menhir: 5, menhir_fallen: 1}, radius: 8, count: 14..16, optional: true}
      - {loose: rune_stone, radius: 10, count: 2..3}
      - {loose: "heather_*", radius: 10, count: 10..13, where: *green}

  sacred_tree:
    parts:
      - {prop: ancient_tree}
      - {ring: root_ridge, radius: 4, count: 6, optional: true}
      - {prop: carved_face, at: [2, 6], optional: true}
      - {prop: mushroom_ring, at: [7, 2], optional: true}
      - {loose: wish_ribbons, radius: 7, count: 3..5}
      - {loose: [glow_moss, moss, wood_anemone], radius: 8, count: 20..28, where: *green}

  fey_ring:
    parts:
      - {prop: mushroom_ring}
      - {ring: fey_stone, radius: 4, count: 5, optional: true}
      - {prop: branch_arch, at: [0, 6], optional: true}
      - {arc: mushroom_house, radius: 6, count: 1..3, from: 150, to: 280, optional: true}
      - {loose: {moonflower: 4, wisp: 1, glow_moss: 2}, radius: 7, count: 20..28, where: *green}

  waystone_circle:
    parts:
      - {prop: waystone}
      - {ring: stone_bench, radius: 4, count: 4, optional: true}
      - {rows: waystone_paving, size: [7, 5], step: [1, 1], optional: true}
      - {rows: waystone_paving, size: [5, 7], step: [1, 1], optional: true}

  hermitage:
    parts:
      - {building: hermit_cottage}
      - {rows: herb_bed, at: [-4, 3], size: [3, 3], step: [1, 2], optional: true, where: *green}
      - {prop: $goat_pen, at: [6, 0], optional: true}
      - {prop: wind_chimes, at: [2, 3], optional: true}
      - {loose: bone_charms, radius: 6, count: 1..2, where: {not: {realm: south_empire}}}
      - {loose: drying_rack, radius: 5, count: 1..2}
      - {loose: [mortar_and_pestle, beehive, woodpile], radius: 5, count: 4..5}
  goat_pen:
    parts:
      - {yard: wattle, size: [4, 4]}
      - {prop: goat_shelter, at: [-1, -1]}
      - {loose: straw_litter, radius: 1, count: 2..3}

  wizards_yard:
    parts:
      - {building: wizard_tower}
      - {prop: arcane_circle, at: [5, 6], optional: true}
      - {ring: crystal_pylon, at: [5, 6], radius: 3, count: 4, optional: true}
      - {prop: astrolabe, at: [5, 1], optional: true}
      - {prop: telescope, at: [5, -2], optional: true}
      - {prop: witch_cauldron, at: [-4, 3], optional: true}
      - {ring: rune_pillar, radius: 9, count: 6, optional: true}
      - {arc: ward_glyph, radius: 5, count: 2, from: -25, to: 25, optional: true}
      - {loose: floating_book, radius: 7, count: 2..3}
