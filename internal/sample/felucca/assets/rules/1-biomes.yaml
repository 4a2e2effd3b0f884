# Layer 1, biomes: trees, then undergrowth, cover and rocks.
#
# Nearly everything grows in drifts, with bare ground between. Rules that give a drift the same name
# and size share its patches: that is how leaf litter comes to lie under the thickest trees.

sets:
  broadleaves:
    - {prop: oak, weight: 8}
    - {prop: beech, weight: 5}
    - {prop: [ash, lime_tree, maple], weight: 4}
    - {prop: [beech_copper, rowan, oak_old]}
    - {prop: birch, weight: 6, where: {climate: north}}
    - {prop: [cypress, olive], weight: 4, where: {climate: south}}
  woodland_fungi: [fly_agaric, porcini, chanterelle, puffball]
  deadwood: {stump: 2, stump_mossy: 2, log_mossy: 2, log_hollow: 1, anthill: 1}
  mossy_rocks: {stones_mossy: 2, boulder_mossy: 1}
  granite_rocks: {stones_granite: 8, boulder_granite: 4, erratic: 1}
  sandstone_rocks: {stones_sandstone: 8, boulder_sandstone: 4, sandstone_table: 1, hoodoo: 1}

rules:
  # Forest. It thins towards open country, and `vary` makes each tree a little different.
  forest_trees:
    scatter: $broadleaves
    where: {terrain: forest}
    density: {distance: {terrain: [grassland, heath, hills, steppe, farmland]}, between: [1, 7], from: 0.004, to: 0.026}
    drift: {name: canopy, size: 24, cover: 0.8}
    spacing: 3
    vary: &trees {scale: 0.8..1.15, tint: ["#ffffff", "#e6f0e0", "#fff2d4"]}
  forest_standards: {scatter: $broadleaves, where: {terrain: forest}, density: 0.012, spacing: 5, vary: *trees}
  forest_litter:
    scatter: {leaf_litter: 8, twigs: 2, moss: 2, acorns: 1, fallen_branch: 1}
    where: {terrain: forest}
    density: 0.09
    drift: {name: canopy, size: 24, cover: 0.6}
  forest_ferns: {scatter: {bracken: 6, fern: 3, foxglove: 1}, where: {terrain: forest}, density: 0.24, drift: {size: 12, cover: 0.3}}
  forest_bluebells: {scatter: {bluebell: 8, violet: 1, wood_anemone: 1}, where: {terrain: forest}, density: 0.36, drift: {size: 14, cover: 0.09}}
  forest_shrubs: {scatter: [hazel, holly, wild_rose, elder_bush], where: {terrain: forest}, density: 0.05, drift: {size: 12, cover: 0.12}}
  # Mushrooms grow only under trees and by stumps.
  forest_fungi:
    scatter: $woodland_fungi
    where: {terrain: forest, near: {prop: [oak, beech, birch, stump], within: 2}}
    density: 0.6
    drift: {size: 8, cover: 0.06}
    priority: 1
  forest_deadwood: {scatter: [$deadwood, $mossy_rocks], where: {terrain: forest}, density: 0.004}

  # Taiga
  taiga_trees:
    scatter: {spruce: 10, pine: 4, fir: 3, larch: 1, birch: 1, snag: 1}
    where: {terrain: taiga}
    density: 0.046
    drift: {name: canopy, size: 24, cover: 0.9}
    spacing: 2
    vary: *trees
  taiga_litter:
    scatter: {needle_litter: 10, pine_cones: 3, moss: 2, milk_cap: 1}
    where: {terrain: taiga}
    density: 0.11
    drift: {name: canopy, size: 24, cover: 0.6}
  taiga_berries: {scatter: {blueberry: 5, lingonberry: 3, juniper: 1, sapling_spruce: 1}, where: {terrain: taiga}, density: 0.35, drift: {size: 12, cover: 0.18}}
  taiga_fireweed: {scatter: fireweed, where: {terrain: taiga}, density: 0.4, drift: {size: 10, cover: 0.03}}
  taiga_deadwood: {scatter: [log_birch, stump, $granite_rocks], where: {terrain: taiga}, density: 0.005}

  # Elderwood
  elder_trees: {scatter: {silverleaf: 4, yew: 2, dusk_blossom: 1}, where: {terrain: elderwood}, density: 0.012, spacing: 4, vary: *trees}
  # These are tall enough to hide a place from well outside its glade.
  elder_giants: {scatter: elder_tree, where: {terrain: elderwood, not: {near: {site: any, within: 24}}}, density: 0.005, spacing: 9}
  elder_moss: {scatter: {moss: 4, glow_moss: 3, silver_fern: 3}, where: {terrain: elderwood}, density: 0.3, drift: {size: 14, cover: 0.35}}
  elder_lights:
    scatter: {"glow_mushroom_*": 12, moonflower: 5, ghost_orchid: 2, giant_toadstool: 1}
    where: {terrain: elderwood}
    density: 0.4
    drift: {size: 8, cover: 0.12}
  elder_roots: {scatter: {ancient_roots: 4, $mossy_rocks: 4, crystal_elder: 1}, where: {terrain: elderwood}, density: 0.006}

  # Jungle
  jungle_trees: {scatter: {mahogany: 5, coconut_palm: 3, tree_fern: 4, kapok: 1}, where: {terrain: jungle}, density: 0.03, spacing: 3, vary: *trees}
  jungle_thickets: {scatter: {tall_fern: 8, monstera: 5, banana: 1, bamboo: 1}, where: {terrain: jungle}, density: 0.3, drift: {size: 14, cover: 0.35}}
  jungle_flowers: {scatter: [bromeliad, orchid, hibiscus, bird_of_paradise], where: {terrain: jungle}, density: 0.3, drift: {size: 8, cover: 0.1}}
  jungle_floor: {scatter: {ground_vine: 8, fallen_fronds: 2, $mossy_rocks: 1}, where: {terrain: jungle}, density: 0.05}

  # Swamp
  swamp_trees: {scatter: {swamp_cypress: 3, dead_tree: 2, alder: 1, log_rotten: 1}, where: {terrain: swamp}, density: 0.025, drift: {size: 30, cover: 0.55}, spacing: 3, vary: *trees}
  swamp_sedge: {scatter: {sedge: 6, rush: 3, cattail: 1}, where: {terrain: swamp}, density: 0.35, drift: {size: 12, cover: 0.35}}
  swamp_bog:
    scatter: {sphagnum: 6, bog_cotton: 5, pitcher_plant: 2, marsh_marigold: 1, bog_pool: 1}
    where: {terrain: swamp}
    density: 0.4
    drift: {size: 12, cover: 0.15}

  # Grassland: each flower has drifts of its own, so a meadow is patches of colour.
  meadow_grass: {scatter: {meadow_grass: 3, tall_grass: 1}, where: {terrain: grassland}, density: 0.14, drift: {size: 10, cover: 0.55}}
  poppy_drifts: {scatter: poppy, where: {terrain: grassland}, density: 0.4, drift: {size: 16, cover: 0.07}}
  daisy_drifts: {scatter: {daisy: 5, yarrow: 1}, where: {terrain: grassland}, density: 0.4, drift: {size: 14, cover: 0.06}}
  buttercup_drifts: {scatter: {buttercup: 4, dandelion: 1}, where: {terrain: grassland}, density: 0.4, drift: {size: 14, cover: 0.06}}
  cornflower_drifts: {scatter: {cornflower: 4, lupin: 1}, where: {terrain: grassland}, density: 0.4, drift: {size: 12, cover: 0.045}}
  meadow_weeds:
    scatter: {clover: 12, thistle: 4, nettle: 3, wild_strawberry: 2, molehill: 2, sunflower: 1}
    where: {terrain: grassland}
    density: 0.25
    drift: {size: 8, cover: 0.05}
  meadow_copses: {scatter: {oak: 3, birch: 2, hawthorn: 2, oak_old: 1}, where: {terrain: grassland}, density: 0.03, drift: {size: 20, cover: 0.04}, spacing: 3, vary: *trees}
  field_stones: {scatter: $granite_rocks, where: {terrain: [grassland, heath]}, density: 0.12, drift: {size: 7, cover: 0.015}}

  # Steppe
  steppe_grass: {scatter: {dry_grass: 4, feather_grass: 1}, where: {terrain: steppe}, density: 0.2, drift: {size: 12, cover: 0.55}}
  steppe_scrub: {scatter: {sagebrush: 8, dry_bush: 4, tumbleweed: 1, lichen: 2}, where: {terrain: steppe}, density: 0.16, drift: {size: 14, cover: 0.15}}
  steppe_tulips: {scatter: wild_tulip, where: {terrain: steppe}, density: 0.5, drift: {size: 10, cover: 0.02}}
  steppe_pans: {scatter: {cracked_earth: 12, cactus: 1}, where: {terrain: steppe}, density: 0.5, drift: {size: 10, cover: 0.02}}
  steppe_trees: {scatter: acacia, where: {terrain: steppe}, density: 0.0012, vary: *trees}
  steppe_rocks: {scatter: $sandstone_rocks, where: {terrain: [steppe, heath]}, density: 0.12, drift: {size: 9, cover: 0.025}}

  # Heath and hills
  heather: {scatter: {heather_purple: 9, heather_white: 1}, where: {terrain: heath}, density: 0.24, drift: {size: 12, cover: 0.36}}
  gorse: {scatter: {gorse: 5, broom: 1, juniper: 1}, where: {terrain: [heath, hills]}, density: 0.25, drift: {size: 10, cover: 0.08}}
  hill_tufts: {scatter: {hill_tuft: 12, harebell: 1, thistle: 1}, where: {terrain: [heath, hills]}, density: 0.14, drift: {size: 10, cover: 0.5}}
  hill_scree: {scatter: {scree: 6, $granite_rocks: 2}, where: {terrain: hills, slope: {min: 0.01}}, density: 0.3, drift: {size: 12, cover: 0.15}}
  hill_tors: {scatter: [tor, hawthorn, rowan, pine], where: {terrain: [heath, hills]}, density: 0.001}

  # Tundra, snow and glacier
  tundra_grass: {scatter: {tundra_grass: 6, lichen: 4, arctic_willow: 1}, where: {terrain: tundra}, density: 0.22, drift: {size: 10, cover: 0.5}}
  tundra_cotton: {scatter: {cotton_grass: 8, frost_flower: 1}, where: {terrain: tundra}, density: 0.5, drift: {size: 12, cover: 0.06}}
  tundra_rocks:
    scatter: {stones_limestone: 6, boulder_limestone: 3, limestone_pavement: 2, $granite_rocks: 3}
    where: {terrain: tundra}
    density: 0.14
    drift: {size: 10, cover: 0.06}
  mammoth_bones: {scatter: [mammoth_ribs, mammoth_skull], where: {terrain: tundra}, density: 0.00004, at_least: 1, each: true}
  snow_woods: {scatter: {spruce_snowy: 2, pine_snowy_small: 3, bush_frozen: 3}, where: {terrain: snow}, density: 0.1, drift: {size: 26, cover: 0.25}}
  snow_drifts: {scatter: {snow_drift: 3, snow_tussock: 5, boulder_frozen: 1}, where: {terrain: snow}, density: 0.14, drift: {size: 12, cover: 0.3}}
  glacier_ice: {scatter: {ice_block: 4, ice_spike: 3, crevasse: 2, snow_drift: 2}, where: {terrain: glacier}, density: 0.16, drift: {size: 12, cover: 0.25}}

  # Beach: the dunes. The tide line is in 2-edges.yaml.
  dunes:
    scatter: {dune_grass: 12, sea_holly: 1, thrift: 2, beach_rock: 1}
    where: {terrain: beach, not: {near: {ground: water, within: 2}}}
    density: 0.3
    drift: {size: 10, cover: 0.35}
  beach_palms: {scatter: coconut_palm, where: {terrain: beach, climate: south}, density: 0.03, drift: {size: 16, cover: 0.25}, spacing: 3}

  # Ash lands
  ash_growth: {scatter: {ash_shrub: 5, sulfur_moss: 5, fire_lily: 3, charred_tree: 1}, where: {terrain: ash_lands}, density: 0.22, drift: {size: 12, cover: 0.25}}
  ash_rocks: {scatter: {stones_basalt: 5, boulder_basalt: 2, obsidian: 1, ash_drift: 2}, where: {terrain: ash_lands}, density: 0.14, drift: {size: 10, cover: 0.2}}
  lava_fields: {scatter: {lava_crust: 12, lava_rock: 2, steam_vent: 0.4, fumarole: 0.4}, where: {terrain: ash_lands}, density: 0.3, drift: {size: 12, cover: 0.06}}
