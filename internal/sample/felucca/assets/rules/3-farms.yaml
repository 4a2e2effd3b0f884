# Layer 3, farms: fields, farmsteads, orchards and mills. The vignettes are in vignettes-country.yaml.

sets:
  crops_north: ["rye_{stage}", "oats_{stage}", "barley_{stage}", "flax_{stage}"]
  crops_middle: {"wheat_{stage}": 3, "cabbage_{stage}": 1, "turnip_{stage}": 1, "onion_{stage}": 1, "beans_{stage}": 1, "hops_{stage}": 1}
  crops_south: {"vine_{stage}": 2, "melon_{stage}": 1, "wheat_{stage}": 1}

rules:
  fields:
    plots: "$crops_{climate}"
    stages: [sprout, young, grown, ripe]
    where: {terrain: farmland, near: {settlement: any, within: 32}}
    size: [8..16, 6..12]
    chance: 0.85
    harvested: {chance: 0.15, prop: stubble, extra: {stook: 6, sheaf: 3, haycock: 2, haystack: 1}, density: 0.07}
    fence: {prop: [wattle, split_rail, hedge, drystone_wall], chance: 0.7, gaps: 1..2, gate: stile}
    track: {width: 2, extra: {hand_cart: 2, hay_wagon: 2, hay_bales: 2}, density: 0.005}
    extra: {prop: scarecrow, chance: 0.25}

  market_gardens:
    scatter: $market_garden
    where: {terrain: farmland, near: {settlement: any, within: 6}, not: {settlement: any}}
    density: 0.0008
    spacing: 40
    face: drawn
    glade: 7
    at_least: 8
    priority: 20

  # What grows on the headlands, and on the pasture beyond the fields.
  headlands: {scatter: {meadow_grass: 6, tall_grass: 3, cow_parsley: 1, poppy: 1}, where: {terrain: farmland}, density: 0.14, drift: {size: 10, cover: 0.5}}

  farmsteads: {at: farmstead, place: $farmstead, glade: 9, sightline: 7, bare: 7, approach: {to: any, length: 48, prop: trodden_earth}, priority: 30}
  orchards:
    at: {settlement: village}
    distance: 30..60
    where: {terrain: [farmland, grassland]}
    place: $orchard
    glade: 8
    priority: 25
  orange_groves:
    scatter: $orange_grove
    where: {terrain: farmland, climate: south}
    density: 0.00005
    spacing: 60
    glade: 7
    at_least: 2
    priority: 20
  windmills: {at: {settlement: village}, distance: 22..50, where: {rise: true}, place: $windmill_yard, glade: 6, bare: 4, priority: 26}
  watermills:
    at: {settlement: [village, town]}
    distance: 12..60
    where: {near: [{terrain: river, within: 4}, {settlement: any, within: 24}]}
    place: $watermill_yard
    at_least: 2
    glade: 7
    priority: 27
