# Layer 5, capitals: no bare ground is left between their houses, and each quarter has a floor of its own.
# A tile takes one scattered prop, so a tile with something lying on its floor is a small vignette.

sets:
  yard_floor:
    - {prop: trodden_earth, where: {quarter: poor}}
    - {prop: {clover: 3, meadow_grass: 4}, where: {quarter: rich}}
    - {prop: cobbles, where: {not: {quarter: [poor, rich]}}}
  yard_litter:
    - {prop: {street_weeds: 10, loose_leaves: 5, road_stones: 3}, weight: 18, where: {not: {quarter: rich}}}
    - {prop: {meadow_grass: 6, daisy: 3, violet: 1}, where: {quarter: rich}}
    - {prop: [nettle, straw_litter], weight: 2, where: {quarter: poor}}
    - {prop: wood_chips, where: {quarter: craft}}
    - {prop: {shells: 3, street_puddle: 1}, weight: 3, where: {quarter: docks}}

vignettes:
  strewn_yard: {parts: [{prop: $yard_floor}, {prop: $yard_litter}]}
  strewn_street: {parts: [{prop: setts}, {prop: {road_stones: 6, loose_leaves: 3, street_weeds: 1}}]}

rules:
  capital_trees:
    scatter: [oak_young, cherry_tree, {prop: [orange_tree, cypress], weight: 3, where: {climate: south}}]
    where: {settlement: capital, terrain: town, not: {near: {building: any, within: 2}}}
    density: 0.12
    spacing: 3
  capital_streets:
    scatter: setts
    where: &streets {settlement: capital, terrain: town, any: [{path: [street, lane]}, {square: true}]}
    density: 1
    priority: -5
  capital_street_litter: {scatter: $strewn_street, where: *streets, density: 0.3, priority: -5}
  capital_yards:
    scatter: $yard_floor
    where: &yards {settlement: capital, terrain: town}
    density: 1
    priority: -5
  capital_yard_litter: {scatter: $strewn_yard, where: *yards, density: 0.75, priority: -5}
