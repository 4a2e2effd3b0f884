# Groups in the open ground between buildings: one anchor, and smaller things packed around it.
# A tree or a bench that stands there already becomes the anchor.

rules:
  rich_gardens:
    compose: courtyard
    beside: [house, bank, guild, jeweller, mage]
    where: {quarter: rich}
    anchor: {cherry_tree: 3, sundial: 2, topiary: 1}
    pieces: {planter: 3, town_bench: 2, herb_bed: 2, topiary: 1}
    count: 3..5
    priority: 44
  inn_gardens:
    compose: courtyard
    beside: inn
    anchor: ale_table
    pieces: {ale_cask: 2, stool: 3, barrel: 1, empty_bottles: 1}
    count: 4..6
    activity: door
    priority: 46
  back_yards:
    compose: courtyard
    beside: house
    where: {not: {quarter: [rich, docks]}}
    anchor:
      - {prop: [apple_tree, pear_tree], weight: 4, where: {not: {climate: south}}}
      - {prop: [orange_tree, olive], weight: 4, where: {climate: south}}
      - {prop: [chicken_coop, chopping_block], weight: 4}
      - {prop: village_well}
    pieces: {vegetable_bed: 3, firewood: 2, wash_tub: 1, bucket: 2, stool: 1, road_bench: 1, beehive: 1, straw_litter: 1}
    count: 3..6
    chance: 0.55
    priority: 42
  cargo_yards:
    compose: [courtyard, lane]
    beside: [warehouse, dock, provisioner]
    anchor: {hand_cart: 1, crate_stack: 2}
    pieces: $goods
    count: 4..7
    activity: street
    priority: 46
  alleys:
    compose: lane
    where: {not: {quarter: rich}}
    anchor: [crate_stack, barrel_group, rain_barrel]
    pieces: {sack: 2, crate: 1, bucket: 1, broken_pots: 1, nettle: 1}
    count: 2..3
    activity: wall
    chance: 0.35
    priority: 41

  # Along walls. A row of houses shares one anchor, and each house gets the same pieces.
  rich_terraces:
    compose: terrace
    beside: house
    where: {quarter: rich}
    anchor: town_bench
    pieces: {topiary: 3, planter: 3}
    count: 2
    priority: 64
  street_terraces:
    compose: terrace
    beside: house
    where: {settlement: [capital, town], not: {quarter: rich}}
    anchor: {water_pump: 1, road_bench: 2}
    pieces: {rain_barrel: 2, firewood: 2, planter: 2, barrel: 1}
    count: 1..2
    priority: 64
  trade_facades:
    compose: facade
    beside: [inn, guild, bank, mage, jeweller, temple]
    anchor: town_bench
    pieces: {wall_lantern: 3, planter: 2, wall_ivy: 2}
    count: 3..4
    priority: 73
