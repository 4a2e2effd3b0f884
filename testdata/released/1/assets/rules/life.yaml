version: 1
rules:
  yards: {compose: courtyard, anchor: well, pieces: [barrel, daisy, torch], count: 3..5}
  cats:
    ambient: cat
    home: {door: cottage}
    count: 2
    names: [Soot]
    looks: {coat: [tabby, black]}
    routine: [{do: prowl}, {do: purr, at: home, for: 9, lines: [Prr.]}]
  turf: {detail: blades, where: {terrain: meadow}, density: 1, drift: {size: 8, cover: 0.6}, sway: 1, footstep: grass}
