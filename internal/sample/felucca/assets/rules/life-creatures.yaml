# Animals and townsfolk. They take no ground, so nothing here moves anything else. Their props are in requests/life.md.

sets:
  townsfolk: ["townsman_*", "townswoman_*"]

rules:
  # Animals
  cats:
    ambient: "cat_*"
    home: {door: [house, baker, butcher, inn, mage]}
    chance: 0.3
    speed: 0.6
    names: [Soot, Pudding, Thimble, Bishop, Mackerel, Cinder, Tansy, Moth]
    routine:
      - {do: sleep, at: home, for: 40..120}
      - {do: prowl, for: 4..10}
      - {do: wash, at: door, for: 10..25}
  dogs:
    ambient: dog
    home: {door: [house, smithy, stable, butcher, warehouse]}
    chance: 0.14
    range: 8
    speed: 1.6
    names: [Bracken, Tinker, Holdfast, Juno, Biscuit, Rook]
    routine:
      - {do: lie, at: home, for: 30..90}
      - {do: sniff, for: 3..8}
      - {do: bark, for: 2..5, chance: 0.5}
  hens:
    ambient: "hen_*"
    home: {prop: chicken_coop}
    count: 3..5
    range: 4
    speed: 0.5
    hours: 5..20
    routine: [{do: peck}, {do: scratch}, {do: peck}, {do: dust_bathe, at: home, chance: 0.4}]
  geese:
    ambient: goose
    home: {yard: house}
    where: {settlement: [village, hamlet]}
    chance: 0.08
    count: 3..4
    flock: true
    speed: 0.5
    hours: 6..20
    routine: [{do: graze, for: 15..30}, {do: hiss, for: 3..6}]
  sheep:
    ambient: sheep
    where: {terrain: [grassland, hills, heath], danger: {max: 0.4}, near: {settlement: any, within: 70}, not: {near: {terrain: [farmland, town], within: 6}}}
    density: 0.0004
    spacing: 30
    count: 5..9
    speed: 0.3
    routine: [{do: graze, for: 30..80}, {do: graze, for: 30..80}, {do: ruminate, for: 40..120}]
  ducks:
    ambient: duck
    where: {terrain: [lake, pool, river], near: [{ground: land, within: 4}, {settlement: any, within: 50}]}
    density: 0.004
    spacing: 14
    count: 2..5
    flock: true
    speed: 0.4
    routine: [{do: dabble}, {do: drift, for: 10..30}, {do: preen}]
  gulls:
    ambient: gull
    home: {marker: [harbour, fishing_camp, lighthouse]}
    count: 4..7
    range: 9
    hours: 4..21
    routine: [{do: perch, for: 15..40}, {do: squabble, at: {prop: [fish_basket, fish_rack, net_heap]}, for: 4..10}, {do: strut}]
  crows:
    ambient: crow
    home: {marker: [battlefield, graveyard]}
    count: 4..7
    range: 10
    hours: 5..20
    routine: [{do: pick, for: 8..20}, {do: caw, for: 2..4}, {do: pick, for: 8..20}]

  # People
  householders:
    ambient: $townsfolk
    home: {door: house}
    chance: 0.45
    range: 10
    hours: 6..21
    looks: &commoners
      outfit: {plain: 4, patched: {weight: 4, where: {quarter: poor}}, fine: {weight: 8, where: {quarter: rich}}}
      hat: {prop: [cap, hood, coif], chance: 0.5}
      palette: "{realm}"
    routine:
      - {do: sweep, at: home, for: 30..60}
      - {do: work, at: {prop: [vegetable_bed, wash_tub, chopping_block, laundry_line]}, for: 40..90}
      - {do: sit, at: {prop: [stool, road_bench, town_bench]}, for: 30..80}
      - {do: call, at: door, for: 10..20, chance: 0.5}
  tradesmen:
    ambient: $townsfolk
    home: {door: [smithy, baker, butcher, tailor, carpenter, bowyer, warehouse, dock, stable]}
    hours: 6..19
    looks: {outfit: "{role}_apron", palette: "{realm}"}
    routine:
      - {do: work, at: {prop: [forge_hearth, bread_oven, hide_frame, dye_vat, workbench, archery_butt, net_rack, water_trough]}, for: 60..120}
      - {do: carry, for: 4..8}
      - {do: rest, at: home, for: 15..30}
  gossips:
    ambient: $townsfolk
    home: {prop: [village_well, fountain, water_pump, market_cross]}
    count: 2..3
    range: 8
    hours: 7..20
    looks: *commoners
    routine:
      - {do: draw_water, at: home, for: 8..15}
      - do: talk
        at: home
        for: 27..36
        lines:
          - They say the toll has gone up again.
          - To pay for the war, or for the toll keeper's roof?
          - My cousin saw lights in the old ruins.
          - Your cousin sees lights in the inn, too.
      - {do: call, at: door, for: 10..20}
  stallholders:
    ambient: $townsfolk
    home: {prop: "stall_*"}
    chance: 0.5
    range: 2
    hours: 7..18
    looks: *commoners
    routine: [{do: cry_wares, at: home, for: 30..60}, {do: tidy}]
  shoppers:
    ambient: $townsfolk
    home: {square: [capital, town]}
    where: {not: {near: {marker: harbour}}}
    count: 9..12
    range: 11
    hours: 8..18
    looks: *commoners
    routine:
      - {do: haggle, at: {prop: "stall_*"}, for: 15..40}
      - {do: look, for: 5..15}
      - {do: buy, at: {prop: ["stall_*", wares_table, cheese_table]}, for: 10..25}
      - {do: eat, at: {prop: dining_table}, for: 40..80, chance: 0.4}
  dockers:
    ambient: "townsman_*"
    home: {marker: harbour}
    count: 2..4
    range: 10
    hours: 5..19
    looks: {outfit: oilskins, palette: "{realm}"}
    routine: [{do: haul, at: {prop: harbour_crane}, for: 20..40}, {do: stack, at: {prop: $goods}}, {do: coil_rope, at: {prop: bollard}}]
  farmhands:
    ambient: farmhand
    home: {marker: farmstead}
    count: 1..2
    range: 11
    hours: 5..20
    looks: {outfit: smock, hat: straw, palette: "{climate}"}
    routine:
      - {do: draw_water, at: {prop: well_sweep}}
      - {do: chop, at: {prop: chopping_block}, for: 30..60}
      - {do: pitch_hay, at: {prop: haystack}, for: 30..60}
      - {do: rest, at: home, for: 20..40}
  sentries:
    ambient: "guard_{realm}"
    home: {prop: [guard_brazier, toll_booth, watchtower_stone, statue_king, statue_empress]}
    where: {realm: [north_crown, south_empire]}
    count: 1..2
    looks: {outfit: surcoat, palette: "{realm}"}
    routine: [{do: stand_guard, at: home, for: 60..120}, {do: patrol}, {do: patrol}]
