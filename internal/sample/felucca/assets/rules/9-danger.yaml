# Layer 9, danger: the higher the `danger` layer, the grimmer the mix.

sets:
  remains: {gnawed_bones: 4, skull: 2, beast_skull: 1, skeleton: 1}

rules:
  bones:
    scatter: $remains
    where: {ground: land, danger: {min: 0.5}, not: {settlement: any}}
    density: {layer: danger, from: 0, to: 0.1, between: [0.5, 1]}
    drift: {size: 6, cover: 0.02}
  unsafe_roads:
    along: [highway, road, trail]
    every: 50..110
    where: {danger: {min: 0.45}, not: {near: {settlement: any, within: 20}}}
    place: {roadside_grave: 3, $remains: 3, broken_wagon: 2, memorial_cross: 1}
  gibbets: {along: [highway, road], every: 600..1200, offset: 1, where: {danger: {min: 0.3}}, place: gibbet, at_least: 2}

  # The frontier is wherever the armies have met.
  battle_debris:
    scatter: [dropped_arms, broken_spears, spent_arrows, dented_helmet, shield_crown, shield_empire, stuck_sword]
    where: {ground: land, near: {site: battlefield, within: 70}, not: {settlement: any}}
    density: 0.12
    drift: {size: 7, cover: 0.04}

  warnings:
    along: [road, trail]
    every: 60..140
    where: {realm: wilds, danger: {min: 0.55}}
    place: {skull_post: 3, orc_totem: 1}

  pirate_caches: {scatter: $pirate_cache, where: {realm: isles, terrain: beach}, density: 0.0004, spacing: 40, glade: 4, at_least: 3}

vignettes:
  pirate_cache:
    parts:
      - {prop: pirate_flag}
      - {loose: ship_cannon, radius: 3, count: 2..3}
      - {loose: rum_barrels, radius: 3, count: 1..2}
      - {loose: treasure_dig, radius: 4, count: 1}
      - {loose: [cannonballs, sea_chest, empty_bottles], radius: 3, count: 3..5}
