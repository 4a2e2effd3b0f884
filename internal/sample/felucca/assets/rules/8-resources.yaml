# Layer 8, resources: ores, stone and gems at their markers, and reagents in their biomes.

rules:
  deposits: {at: deposit, place: $diggings, glade: 9, sightline: 7, bare: 6, priority: 40}
  quarries: {at: quarry, place: $quarry, glade: 10, sightline: 7, bare: 7, priority: 40}
  gem_seams: {at: gem_seam, place: $gem_seam, glade: 7, sightline: 7, bare: 4, priority: 40}

  # Reagents come in small patches, so that finding one means finding several.
  forest_reagents: {scatter: [ginseng, wild_garlic], where: {terrain: forest}, density: 0.3, drift: {size: 5, cover: 0.005}, at_least: 3, each: true}
  swamp_reagents: {scatter: [mandrake, nightshade, blood_moss], where: {terrain: swamp}, density: 0.3, drift: {size: 5, cover: 0.015}, at_least: 3, each: true}
  spider_silk: {scatter: spider_silk, where: {terrain: [elderwood, jungle]}, density: 0.3, drift: {size: 5, cover: 0.006}, at_least: 3}
  black_pearls: {scatter: black_pearl, where: {terrain: beach, near: {ground: water}}, density: 0.003, at_least: 3}
  sulfurous_ash: {scatter: sulfurous_ash, where: {terrain: ash_lands}, density: 0.3, drift: {size: 5, cover: 0.015}, at_least: 3}

vignettes:
  diggings:
    parts:
      - {prop: "vein_{ore}"}
      - {loose: "vein_{ore}", radius: 3, count: 3..5}
      - {loose: [mine_cart, sluice_box], at: [1, 3], radius: 3, count: 1}
      - {loose: [ore_heap, pickaxe, tailings], at: [1, 3], radius: 3, count: 2..4}
      - {loose: gravel, radius: 4, count: 20}
    variants:
      prospect: {weight: 2}
      camp: {parts: [{prop: $camp, at: [3, 6], optional: true}, {loose: smelter, radius: 6, count: 1}]}
  quarry:
    parts:
      - {prop: quarry_face}
      - {prop: quarry_crane, at: [4, 3], optional: true}
      - {loose: quarry_blocks, at: [0, 4], radius: 4, count: 4..6}
      - {loose: [pickaxe, hand_cart], radius: 6, count: 2..3}
      - {loose: stone_chips, at: [1, 3], radius: 4, count: 30}
  gem_seam:
    parts:
      - {prop: "gem_*"}
      - {loose: "gem_*", radius: 4, count: 7..10}
      - {loose: scree, radius: 5, count: 6..10}
