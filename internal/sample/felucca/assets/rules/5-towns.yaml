# Layer 5, towns: the buildings, what stands against them, squares, streets and harbours.

sets:
  goods: {barrel: 3, barrel_group: 2, crate: 3, crate_stack: 2, sack: 1, sack_pile: 2}
  # Each trade has one big thing that names it, and stock that it keeps outside.
  works_smithy: forge_hearth
  works_baker: bread_oven
  works_butcher: hide_frame
  works_tailor: dye_vat
  works_healer: drying_rack
  works_bowyer: archery_butt
  works_carpenter: workbench
  works_stable: water_trough
  works_inn: mounting_block
  stock_smithy: [anvil, coal_heap, quench_tub, weapon_rack, firewood]
  stock_inn: {ale_cask: 3, barrel_group: 2, $goods: 2}
  stock_warehouse: {$goods: 5, wool_bales: 1, amphorae: 1}
  stock_dock: [net_rack, fish_rack, net_heap, lobster_pots, rope_coil, salt_barrel]
  stock_stable: [hay_rack, hay_bales, straw_litter]
  stock_baker: {flour_sacks: 3, firewood: 1}
  stock_butcher: [chopping_block, salt_barrel, bucket]
  stock_tailor: [wool_bales, crate]
  stock_alchemist: [potion_bottles, herb_bed]
  stock_healer: herb_bed
  stock_bowyer: [plank_stack, barrel, wood_chips, weapon_rack]
  stock_carpenter: [sawhorse, plank_stack, wood_chips]
  stock_provisioner: [$goods, apple_baskets, cabbage_crate]
  # What a market sells follows the settlement's trade.
  stalls_market: ["stall_*"]
  stalls_farming: [stall_fruit, stall_greens, stall_bread, stall_cloth]
  stalls_fishing: {stall_fish: 3, stall_bread: 1, stall_spice: 1, stall_pots: 1}
  stalls_mining: {stall_ironware: 3, stall_pots: 1, stall_bread: 1}

rules:
  # `wall: body` is the building itself: the largest of these props that fits it.
  houses:
    against: house
    wall: body
    where: {not: {quarter: [rich, poor, craft]}}
    place: "house_{realm}_*"
    priority: 100
  rich_houses: {against: house, wall: body, where: {quarter: rich}, place: "house_rich_*", priority: 100}
  poor_houses: {against: house, wall: body, where: {quarter: poor}, place: "house_poor_*", priority: 100}
  craft_houses: {against: house, wall: body, where: {quarter: craft}, place: "house_timbered_*", priority: 100}
  trades:
    against: [smithy, inn, bank, tailor, baker, butcher, alchemist, mage, healer, bowyer, jeweller, carpenter, guild, provisioner, stable, warehouse, dock]
    wall: body
    place: "{role}"
    priority: 100
  temples: {against: temple, wall: body, where: {realm: [south_empire, isles]}, place: temple, priority: 100}
  kirks: {against: temple, wall: body, where: {realm: [north_crown, wilds]}, place: kirk, priority: 100}

  signs:
    against: [smithy, inn, bank, tailor, baker, butcher, alchemist, mage, healer, bowyer, jeweller, carpenter, guild, provisioner, stable]
    wall: door
    place: "sign_{role}"
    priority: 80
  works: {against: [smithy, baker, butcher, tailor, healer, bowyer, carpenter, stable, inn], wall: [front, side], place: "$works_{role}", priority: 72}
  stock:
    against: [smithy, inn, warehouse, dock, stable, baker, butcher, tailor, alchemist, healer, bowyer, carpenter, provisioner]
    count: 3..6
    place: "$stock_{role}"
    priority: 70
  wall_flags: {against: [guild, bank], wall: side, count: 2, where: {realm: [north_crown, south_empire]}, place: "wall_flag_{realm}", priority: 70}
  flower_boxes: {against: any, wall: window, where: {quarter: rich}, place: flower_box, priority: 70}
  rich_fronts: {against: house, count: 1..3, where: {quarter: rich}, place: {planter: 4, topiary: 3, town_bench: 2, wall_ivy: 2}, priority: 60}
  laundry: {against: house, wall: between, chance: 0.6, where: {quarter: poor}, place: laundry_line, priority: 60}
  house_clutter:
    against: house
    count: 1..3
    where: {not: {quarter: rich}}
    place: {firewood: 3, rain_barrel: 3, bucket: 1, wash_tub: 1, stool: 1, crate: 1, vegetable_bed: 2, wall_ivy: 1}
    priority: 60

  # Squares. A harbour's square is its quay, which has no market.
  capital_centres:
    against: {square: capital}
    rows: 0
    where: {realm: [north_crown, south_empire], not: [{quarter: [rich, poor, craft]}, {near: {marker: harbour}}]}
    place: "$monument_{realm}"
    priority: 78
  cookshops: {against: {square: capital}, rows: 0, place: $food_court, where: {quarter: [rich, poor, craft]}, priority: 78}
  town_centres: {against: {square: town}, rows: 0, place: $food_court, where: &inland {not: {near: {marker: harbour}}}, priority: 78}
  village_greens: {against: {square: village}, rows: 0, place: $village_green, where: *inland, priority: 78}
  stalls: {against: {square: [capital, town]}, rows: 2, every: 4, place: "$stalls_{trade}", where: *inland, priority: 75}
  village_stalls: {against: {square: village}, every: 6, place: "$stalls_{trade}", where: *inland, priority: 75}
  merchants: {against: {npc: merchant}, place: {wares_table: 3, cheese_table: 1}, priority: 76}
  cooks: {against: {npc: cook}, place: cook_pot, priority: 76}
  guards: {against: {npc: guard}, place: guard_brazier, priority: 76}
  market_goods:
    scatter: {apple_baskets: 2, pottery_stack: 2, rug_display: 1, sack: 2, straw_litter: 1}
    where: {square: true, settlement: [capital, town], not: {near: {marker: harbour, within: 8}}}
    density: 0.2
    drift: {size: 5, cover: 0.25}
  loose_cobbles: {scatter: cobbles, where: {terrain: town, near: {path: street}}, density: 0.06}

  # Streets
  gates: {against: {gate: any}, place: toll_barrier, priority: 76}
  lamp_posts: {along: street, every: 15, where: {settlement: [capital, town]}, place: lamp_post, priority: 50}
  torches: {along: [street, lane], every: 16, where: {settlement: [village, hamlet]}, place: street_torch, priority: 50}
  banners: {along: street, every: 34, place: "banner_{realm}", priority: 51}
  street_furniture: {along: street, every: 20..40, where: {settlement: [capital, town]}, place: [water_pump, notice_board, bunting, hand_cart], priority: 45}
  back_streets:
    scatter: {street_puddle: 4, rubbish_heap: 2, broken_pots: 1, straw_litter: 2}
    where: {any: [{path: lane}, {terrain: town, quarter: poor}]}
    density: 0.04
  town_weeds: {scatter: {street_weeds: 8, meadow_grass: 2, nettle: 1, dandelion: 1}, where: {terrain: town}, density: 0.22, drift: {size: 8, cover: 0.4}}
  town_trees: {scatter: [oak_young, apple_tree, cherry_tree, rowan], where: {terrain: town, not: {near: {building: any}}}, density: 0.004, spacing: 6}

  # Work
  building_sites: {at: building_site, place: $building_site, priority: 55}
  harbours: {at: harbour, place: $harbour, face: water, glade: 9, bare: 8, priority: 56}
  ferries: {at: ferry, place: $ferry, face: water, glade: 12, sightline: 7, bare: 5, priority: 40}
  fishing_camps: {at: fishing_camp, place: $fishing_camp, glade: 9, sightline: 7, bare: 6, approach: &way {to: any, length: 128, prop: trodden_earth}, priority: 40}
  woodcutters: {at: woodcutter_camp, place: $woodcutter_camp, glade: 12, sightline: 7, bare: 7, approach: *way, priority: 40}
  moorings:
    scatter: {rowboat: 4, buoy: 3, mooring_piles: 2, fishing_boat: 2, felucca: 1}
    where: {ground: water, near: {site: harbour, within: 16}, not: {near: {ground: land, within: 2}}}
    density: 0.02
    spacing: 5
    at_least: 1
    each: true
