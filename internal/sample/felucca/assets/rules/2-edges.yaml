# Layer 2, edges: banks, coasts, mountains and the hems of woods. Most of a landscape's detail is here.

rules:
  # Banks
  bank_reeds:
    scatter: {cattail: 6, rush: 4, horsetail: 2, yellow_flag: 1, loosestrife: 1}
    where: {ground: land, not: {terrain: [snow, glacier]}, near: {terrain: [river, brook, lake, pool], within: 2}}
    density: 0.6
    drift: {name: reed_beds, size: 10, cover: 0.55}
    priority: 5
  reed_beds:
    scatter: reed
    where: {terrain: [river, lake, pool], near: {ground: land}, not: {near: {terrain: [snow, glacier]}}}
    density: 0.6
    drift: {name: reed_beds, size: 10, cover: 0.4}
  bank_shingle: {scatter: {river_pebbles: 4, mud_bank: 1}, where: {ground: land, near: {terrain: [river, brook]}}, density: 0.7, drift: {size: 8, cover: 0.3}}
  bank_trees:
    scatter: [willow, alder]
    where: {terrain: [grassland, forest, farmland, heath], near: {terrain: [river, lake], within: 3}}
    density: 0.012
    spacing: 7
  river_rocks: {scatter: {river_rock: 12, sunken_log: 1}, where: {terrain: [river, brook, pool], near: {ground: land, within: 3}}, density: 0.3, drift: {size: 4, cover: 0.15}}
  lilies:
    scatter: [{prop: "water_lily_*", weight: 3}, duckweed, {prop: lotus, weight: 2, where: {not: {climate: north}}}]
    where: {terrain: [lake, pool], near: {ground: land, within: 5}, not: {near: {terrain: [snow, glacier], within: 5}}}
    density: 0.45
    drift: {size: 9, cover: 0.3}
  mangroves: {scatter: mangrove, where: {terrain: [swamp, jungle], near: {ground: water}, not: {climate: north}}, density: 0.03, spacing: 4}
  washing_stones:
    scatter: washing_stone
    where: {ground: land, near: [{terrain: [river, brook, lake]}, {settlement: village, within: 12}]}
    density: 0.03
    at_least: 1
  dams:
    scatter: [beaver_dam, beaver_lodge, weir]
    where: {terrain: [river, brook], realm: wilds}
    density: 0.002
    at_least: 1
    each: true
  bank_life: {scatter: [gnawed_stump, swan_nest], where: {ground: land, realm: wilds, near: {terrain: [river, lake]}}, density: 0.01}

  # Coasts
  tide_line:
    scatter: {seaweed: 10, shells: 10, starfish: 2, crab_shell: 1, conch: 1, driftwood: 2}
    where: {terrain: beach, near: {terrain: [sea, shallows], within: 2}}
    density: 0.3
    drift: {size: 10, cover: 0.6}
  rocky_shores:
    scatter: {barnacled_rock: 4, tide_pool: 1}
    where: {ground: land, near: {terrain: [sea, shallows], within: 2}, not: {settlement: any}}
    density: 0.3
    drift: {size: 12, cover: 0.08}
  kelp_beds:
    scatter: [{prop: kelp, weight: 2}, {prop: coral, where: {climate: south}}]
    where: {terrain: shallows}
    density: 0.25
    drift: {size: 10, cover: 0.06}
  sea_stacks: {scatter: sea_stack, where: {terrain: shallows, not: {near: {settlement: any, within: 20}}}, density: 0.0004}
  stranded: {scatter: [whale_skeleton, rowboat_stranded, message_bottle], where: {terrain: beach}, density: 0.0002, at_least: 1, each: true}

  # Mountains. The `rock` layer says what they are made of.
  cliffs: {border: mountain, meets: {ground: land}, place: "cliff_{rock}", corner: "cliff_{rock}_corner"}
  peaks: {scatter: "spire_{rock}", where: {terrain: mountain, not: {near: {ground: land, within: 8}}}, density: 0.008, priority: 2}
  crags: {scatter: "outcrop_{rock}", where: {terrain: mountain}, density: 0.06, priority: 1}
  cliff_tops: {scatter: "outcrop_{rock}", where: {terrain: mountain, near: {ground: land, within: 4}}, density: 0.2}
  talus: {scatter: {talus: 100, eagle_nest: 1}, where: {terrain: mountain}, density: 0.004}
  cliff_foot:
    scatter:
      - {prop: {scree: 5, gravel: 3, stones_granite: 1}, where: {rock: [granite, limestone, snow]}}
      - {prop: {stones_sandstone: 6, boulder_sandstone: 1}, where: {rock: sandstone}}
      - {prop: {stones_basalt: 6, boulder_basalt: 1}, where: {rock: basalt}}
    where: {ground: land, near: {terrain: mountain, within: 2}}
    density: 0.6
    drift: {size: 8, cover: 0.5}
    priority: 5

  # Forest edges
  forest_mantle:
    scatter: {bramble: 6, bracken: 4, sapling_oak: 2, sapling_birch: 2, oak_young: 1, wild_rose: 1, fallen_branch: 1}
    where: {terrain: forest, near: {terrain: [grassland, heath, hills, steppe, farmland], within: 2}}
    density: 0.42
    drift: {size: 8, cover: 0.8}
    priority: 5
  forest_hem:
    scatter: {tall_grass: 6, bracken: 3, cow_parsley: 2, sapling_birch: 1}
    where: {terrain: [grassland, heath, hills], near: {terrain: forest, within: 2}}
    density: 0.22
