version: 1
tile: {size: [16, 8], projection: isometric, metres: 1.5}
twins: [[_s, _e], [_x, _y]]
paths: {build: baked}
ids: stem
pages: {max_size: 256, padding: 2}
order: {dates: dmy, due: 2027-06-30, statuses: {Sculpting: in_progress}}
art: [{max_memory: 16 MiB}]
usage: {allow: [{prop: sundial, reason: placed by a quest}]}
bake: {budget: 3000, day_minutes: 24, leash_metres: 18, square_memory_mib: 64}
