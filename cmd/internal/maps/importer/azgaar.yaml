# How Azgaar's map becomes a world with the reference project's names. To change it, edit this file and import again with --force.
version: 1

# Each biome's terrain, or a mix by weight that lies in patches. High ground becomes hills and mountain by itself.
biomes:
  Hot desert: {steppe: 3, beach: 2}
  Cold desert: {steppe: 2, heath: 1}
  Savanna: {steppe: 3, grassland: 1}
  Grassland: {heath: 1, grassland: 8, forest: 1}
  Tropical seasonal forest: {grassland: 1, jungle: 2}
  Temperate deciduous forest: {grassland: 2, forest: 3}
  Tropical rainforest: jungle
  Temperate rainforest: {grassland: 1, forest: 7, elderwood: 2}
  Taiga: {heath: 1, taiga: 5}
  Tundra: {tundra: 4, snow: 1}
  Glacier: {snow: 1, glacier: 2}
  Wetland: {grassland: 1, forest: 1, swamp: 3}

# The least population of each kind of settlement, in thousands. A state's capital is a capital; all else is a hamlet.
settlements: {town: 12, village: 3}

# The kind of path for each group of routes: highway, road, trail or ignore.
routes: {roads: highway, trails: road, searoutes: ignore}

# The marker for each type, with any keys. A key that the kind needs and that is not given is chosen to suit the ground.
markers:
  battlefields: battlefield
  brigands: bandit_camp
  caves: {kind: dungeon, entrance: cave}
  disturbed-burials: {kind: dungeon, entrance: barrow}
  dungeons: dungeon
  encounters: hermit_hut
  hill-monsters: lair
  inns: inn
  lake-monsters: lair
  libraries: wizard_tower
  lighthouses: lighthouse
  mines: abandoned_mine
  necropolises: graveyard
  pirates: shipwreck
  portals: waystone
  rifts: fey_ring
  ruins: ruin
  sacred-forests: ancient_tree
  sacred-mountains: standing_stones
  sacred-palm-groves: ancient_tree
  sacred-pineries: ancient_tree
  statues: shrine
  volcanoes: {kind: dungeon, entrance: fire_lair}
  water-sources: fey_ring
  hot-springs: ignore
  bridges: ignore
  canoes: ignore
  circuses: ignore
  dances: ignore
  fairs: ignore
  jousts: ignore
  migration: ignore
  mirage: ignore
  party: ignore
  sea-monsters: ignore
  waterfalls: ignore

# What each type of zone adds to danger, which runs from 0 to 1.
zones: {Invasion: 0.55, Rebels: 0.45, Crusade: 0.4, Eruption: 0.5, Disease: 0.3, Disaster: 0.25, Avalanche: 0.25, Fault: 0.2, Flood: 0.2, Tsunami: 0.2, Proselytism: 0.05}
