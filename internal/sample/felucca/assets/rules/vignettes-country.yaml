# Farms, mills, inns and places of work. A vignette is drawn facing south, and stands whole or not at all.
# In a map, a letter is the lowest (north-west) corner of its prop.

sets:
  farm_clutter: [milk_churn, butter_churn, wheelbarrow, grindstone, plough, harrow, hay_bales, water_trough, bucket, rabbit_hutch]

vignettes:
  farmstead:
    map: |
      H......w.
      .........
      .......c.
      .........
      .........
      ....+....
    key: {H: "farmhouse_{climate}", w: woodpile, c: chopping_block, +: straw_litter}
    landmark: +
    parts:
      - {prop: well_sweep, at: [-4, 2], optional: true}
      - {prop: haystack, at: [4, 5], optional: true}
      - {prop: chicken_coop, at: [-6, -1], optional: true}
      - {loose: $farm_clutter, at: [-5, -3], radius: 2, count: 2..3}
      - {loose: $farm_clutter, at: [2, 4], radius: 2, count: 2..3}
      - {loose: {straw_litter: 1, trodden_earth: 5}, size: [9, 5], count: 36}
      - {arc: [apple_tree, rowan, birch], radius: 9, count: 2..3, from: 190, to: 250, optional: true}
    variants:
      arable:
        parts:
          - {prop: barn, at: [7, 0], facing: e, optional: true}
          - {prop: granary, at: [0, 6], optional: true}
          - {loose: hay_wagon, radius: 8, count: 1}
          - {prop: dovecote, at: [-7, 4], optional: true}
      stock:
        parts:
          - {prop: pigsty, at: [6, 0], optional: true}
          - {prop: cart_shed, at: [7, -4], optional: true}
          - {prop: manure_heap, at: [7, 3], optional: true}
      garden:
        parts:
          - {rows: {vegetable_bed: 2, pumpkins: 1}, at: [6, 0], size: [4, 5], step: [2, 2], optional: true}
          - {rows: beehive, at: [-2, 6], size: [5, 1], optional: true}

  orchard:
    parts:
      - {rows: [apple_tree, pear_tree, cherry_tree], size: [13, 10], step: [3, 3], same: true, optional: true}
      - {loose: windfalls, size: [13, 10], count: 14..20}
      - {loose: fruit_crate, size: [13, 10], count: 2..4}
      - {loose: orchard_ladder, size: [11, 8], count: 1..2}
  orange_grove:
    parts:
      - {prop: wine_press, at: [0, 6]}
      - {rows: orange_tree, size: [10, 7], step: [3, 3]}
      - {loose: [fruit_crate, amphorae], at: [0, 6], radius: 3, count: 3..4}
  # A gardener sows a little every week, so each bed has plants of every age.
  market_garden:
    parts:
      - {yard: wattle, size: [9, 9], gate: stile, optional: true}
      - {rows: "hops_*", at: [0, -4], size: [9, 1], step: [1, 1]}
      - {rows: "beans_*", at: [0, -2], size: [7, 1], step: [1, 1]}
      - {rows: [cabbage_sprout, cabbage_young, cabbage_grown, cabbage_ripe], at: [0, 0], size: [7, 1], step: [1, 1], optional: true}
      - {rows: "turnip_*", at: [0, 1], size: [7, 1], step: [1, 1], optional: true}
      - {rows: "onion_*", at: [0, 3], size: [7, 1], step: [1, 1], optional: true}
      - {loose: [wheelbarrow, bucket, beehive], size: [9, 9], count: 2..3}

  windmill_yard:
    parts:
      - {building: windmill}
      - {loose: [flour_sacks, millstone, hand_cart], radius: 5, count: 3..4}
  # A weir stands only in water, so the mill finds a spot with the river under its wheel.
  watermill_yard:
    parts:
      - {prop: watermill}
      - {prop: weir, at: [0, 3]}
      - {loose: [flour_sacks, millstone, sack], radius: 4, count: 3..4}

  roadside_inn:
    parts:
      - {building: coaching_inn}
      - {prop: sign_inn, at: [2, 3], optional: true}
      - {arc: road_lantern, radius: 6, count: 2, from: -40, to: 40, optional: true}
      - {prop: stagecoach, at: [7, 2], optional: true}
      - {prop: village_well, at: [-6, 2], optional: true}
      - {prop: hitching_rail_x, at: [-3, 6], optional: true}
      - {prop: hitching_rail_y, at: [6, -2], optional: true}
      - {rows: ale_table, at: [2, 7], size: [6, 2], step: [3, 3], optional: true}
      - {loose: [water_trough, hay_rack, hay_bales, barrel_group, straw_litter], radius: 8, count: 5..7}
      - {loose: trodden_earth, at: [1, 5], size: [10, 5], count: 44}

  lighthouse_point:
    parts:
      - {building: lighthouse}
      - {loose: signal_beacon, at: [3, 3], radius: 3, count: 1}
      - {loose: [barrel, woodpile, rope_coil], radius: 5, count: 4..6}

  camp:
    parts:
      - {prop: campfire}
      - {building: tent_canvas, at: [-1, -4], facing: s, optional: true}
      - {building: tent_canvas, at: [-4, -1], facing: e, optional: true}
      - {loose: [log_seat, bedroll, bucket], radius: 3, count: 3..5}
      - {loose: trodden_earth, radius: 2, count: 12}
  woodcutter_camp:
    parts:
      - {prop: $camp}
      - {prop: timber_stack_x, at: [5, 3], optional: true}
      - {prop: timber_stack_y, at: [-5, 2], optional: true}
      - {prop: charcoal_clamp, at: [5, -4], optional: true}
      - {loose: [chopping_block, sawhorse, woodpile, lean_to], radius: 6, count: 4..5}
      - {loose: [stump, wood_chips], radius: 9, count: 20..28}
  fishing_camp:
    parts:
      - {prop: fisher_hut}
      - {loose: smokehouse, radius: 6, count: 1}
      - {loose: boat_upturned_x, radius: 6, count: 1}
      - {loose: boat_upturned_y, radius: 6, count: 1}
      - {loose: [fish_rack, net_rack], radius: 6, count: 4..6}
      - {loose: [fish_basket, lobster_pots, net_heap, tar_pot], radius: 5, count: 4..6}
