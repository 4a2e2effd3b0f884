# Ecotypes: what a game grows around its camera, and what the ground sounds like underfoot.

rules:
  turf:
    detail: {blades_green: 30, floret_white: 1, floret_yellow: 1}
    where: {terrain: [grassland, farmland]}
    density: 3
    drift: {size: 7, cover: 0.85}
    sway: 1
    footstep: grass
  worn_turf: {detail: {blades_green: 6, blades_dry: 2, grit_grey: 1}, where: {terrain: town}, density: 1.8, drift: {size: 5, cover: 0.7}, sway: 0.6, footstep: earth}
  moor: {detail: {blades_green: 4, blades_dry: 4, grit_grey: 1}, where: {terrain: [heath, hills, tundra]}, density: 2, drift: {size: 7, cover: 0.8}, sway: 1, footstep: heather}
  dry_plain: {detail: {blades_dry: 10, grit_pale: 1}, where: {terrain: steppe}, density: 2, drift: {size: 8, cover: 0.8}, sway: 1, footstep: dry_grass}
  woodland_floor:
    detail: {blades_dark: 3, loose_leaves: 2}
    where: {terrain: [forest, taiga, elderwood, jungle]}
    density: 2
    drift: {size: 6, cover: 0.85}
    blend: 2.5
    sway: 0.3
    footstep: leaves
  fen: {detail: blades_dark, where: {terrain: swamp}, density: 2.5, drift: {size: 5, cover: 0.7}, sway: 0.8, footstep: mud}
  strand: {detail: grit_pale, where: {terrain: beach}, density: 0.6, drift: {size: 5, cover: 0.5}, footstep: sand}
  cinders: {detail: grit_black, where: {terrain: ash_lands}, density: 1.2, drift: {size: 6, cover: 0.7}, footstep: cinders}

  # Sounds alone.
  snow_underfoot: {detail: [], where: {terrain: snow}, footstep: snow}
  ice_underfoot: {detail: [], where: {terrain: glacier}, footstep: ice}
  roads_underfoot: {detail: [], where: {path: any}, footstep: gravel, priority: 1}
  paving_underfoot: {detail: [], where: {any: [{path: street}, {square: true}]}, footstep: stone, priority: 2}
