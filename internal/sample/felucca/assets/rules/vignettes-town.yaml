# Squares, building works and the waterfront.

vignettes:
  monument_north_crown:
    parts:
      - {prop: statue_king}
      - {ring: banner_north_crown, radius: 3, count: 4, optional: true}
  monument_south_empire:
    parts:
      - {prop: statue_empress}
      - {ring: banner_south_empire, radius: 3, count: 4, optional: true}
  food_court:
    parts:
      - {prop: fountain}
      - {arc: dining_table, radius: 4, count: 3, from: -20, to: 110, optional: true}
      - {loose: [roasting_spit, stool], at: [3, 3], radius: 3, count: 3..4}
  village_green:
    parts:
      - {prop: {village_well: 1, market_cross: 1}}
      - {loose: [stocks, road_bench, horse_trough], radius: 4, count: 2}

  building_site:
    map: |
      S.....
      ......
      ......
      b.m..p
      ......
      s..w..
    key: {S: scaffold, b: brick_stack, m: mortar_tub, p: plank_stack_y, s: sand_heap, w: {prop: wheelbarrow, chance: 0.7}}

  # These two face the water, so south is seaward. A deck stands only on water: an optional
  # row of them starts wherever the shore is.
  harbour:
    parts:
      - {prop: rope_coil}
      - {rows: pier_deck, at: [0, 6], size: [2, 12], step: [1, 1], optional: true}
      - {rows: pier_deck, at: [0, 12], size: [10, 2], step: [1, 1], optional: true}
      - {rows: pier_deck, at: [-7, 3], size: [1, 8], step: [1, 1], optional: true}
      - {rows: mooring_piles, at: [0, 6], size: [4, 7], step: [3, 3], optional: true}
      - {loose: harbour_crane, at: [4, -1], radius: 2, count: 1}
      - {loose: felucca, at: [0, 14], size: [3, 1], count: 1}
      - {loose: fishing_boat, at: [5, 9], size: [2, 1], count: 1}
      - {loose: rowboat, at: [-5, 5], size: [2, 4], count: 2}
      - {rows: bollard, size: [13, 1], step: [4, 1], optional: true}
      - {rows: $goods, at: [4, -4], size: [3, 2], step: [1, 1], fill: 0.9, optional: true}
      - {rows: [lobster_pots, salt_barrel], at: [-4, -4], size: [3, 1], step: [1, 1], optional: true}
      - {rows: [fish_basket, net_heap], at: [-4, -3], size: [3, 1], step: [1, 1], optional: true}
      - {loose: anchor, at: [-3, -1], radius: 1, count: 1}
      - {loose: [crate, barrel, sack], at: [3, 12], size: [3, 1], count: 2..3}
  ferry:
    parts:
      - {prop: ferry_bell}
      - {prop: pier_deck, at: [1, 2]}
      - {rows: pier_deck, at: [1, 3], size: [1, 7], step: [1, 1], optional: true}
      - {loose: ferry_raft, at: [3, 5], radius: 1, count: 1}
      - {loose: lean_to, at: [-3, -2], radius: 2, count: 1}
      - {loose: [road_bench, bollard, crate], at: [2, -1], radius: 2, count: 2..3}
      - {loose: trodden_earth, at: [0, -1], radius: 2, count: 12}
