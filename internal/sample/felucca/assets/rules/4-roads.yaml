# Layer 4, roads: bridges, waymarks, verges, and what travellers leave behind.

rules:
  stone_bridges:
    along: [highway, road, street]
    spot: ford
    where: {realm: [north_crown, south_empire]}
    place: bridge_stone
    parapet: parapet_stone
    pier: bridge_pier_stone
    priority: 90
  wooden_bridges:
    along: [highway, road, street]
    spot: ford
    where: {realm: [wilds, isles]}
    place: bridge_wood
    parapet: parapet_wood
    pier: bridge_pier_wood
    priority: 90
  footbridges: {along: [trail, lane], spot: ford, where: {not: {terrain: brook}}, place: bridge_wood, parapet: parapet_wood, priority: 89}
  stepping_stones: {along: [trail, lane], spot: ford, where: {terrain: brook}, place: stepping_stones, priority: 89}

  milestones: {along: [highway, road], every: 400, place: "milestone_{realm}"}
  wayside_shrines: {along: [highway, road], every: 1500, offset: 1, place: "wayside_shrine_{realm}"}
  signposts:
    along: [highway, road, trail]
    spot: junction
    where: {not: {settlement: any}}
    place: [signpost, {prop: signpost_broken, where: {realm: wilds}}]
  trail_cairns: {along: trail, every: 60..120, where: {terrain: [hills, heath, tundra, snow, steppe]}, place: trail_cairn}

  # Nearing a settlement
  first_milestones: {along: [highway, road, trail], every: 60, where: {near: {settlement: [capital, town], within: 50}, not: {settlement: any}}, place: "milestone_{realm}"}
  parish_shrines: {along: [highway, road, trail], every: 30, where: {near: {settlement: [village, hamlet], within: 16}, not: {settlement: any}}, place: "wayside_shrine_{realm}"}
  lanterns:
    along: [highway, road]
    every: 12
    where: {near: {settlement: [town, capital], within: 30}, not: {settlement: any}}
    place: road_lantern
  avenues:
    along: highway
    every: 6
    side: both
    offset: 1
    where: {terrain: farmland, realm: south_empire}
    place: poplar
  village_benches: {along: [highway, road], every: 25, where: {near: {settlement: [village, hamlet], within: 10}}, place: {road_bench: 4, horse_trough: 1, village_well: 1}}

  # Where the realm changes. Barriers stand beside the road, and block nothing.
  border_posts: {along: [highway, road, trail], crossing: realm, side: both, where: {not: {realm: isles}}, place: "border_post_{realm}"}
  tolls: {along: highway, crossing: realm, place: $toll, priority: 5}

  verges:
    scatter: {verge_weeds: 8, road_stones: 3, chicory: 1, dandelion: 1}
    where: {terrain: [grassland, farmland, forest, heath, hills, steppe], near: {path: [highway, road]}}
    density: 0.2
  road_wear: {scatter: {cart_ruts: 4, road_puddle: 2, horse_dung: 1}, where: {path: [highway, road]}, density: 0.025}
  mishaps:
    along: [highway, road]
    every: 120..260
    where: {not: {near: {settlement: any, within: 20}}}
    place: [lost_crate, lost_pack, lost_wheel, spilled_grain, memorial_cross, $spilt_load]
  pedlars: {along: [highway, road], every: 500..900, offset: 2, where: {not: {near: {settlement: any, within: 20}}}, place: $pedlars_halt, at_least: 3}

vignettes:
  toll:
    map: |
      B..
      ...
      t..
    key: {B: toll_booth, t: toll_barrier}
  spilt_load:
    parts:
      - {prop: broken_wagon}
      - {loose: [lost_crate, lost_wheel, spilled_grain, sack], radius: 3, count: 2..4}
  pedlars_halt:
    parts:
      - {prop: pedlar_wagon}
      - {loose: travellers_fire, radius: 3, count: 1}
      - {loose: [lost_pack, bedroll, bucket], radius: 3, count: 2..3}
