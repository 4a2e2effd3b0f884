version: 1
tile: {size: [32, 32], projection: top-down}
paths: {build: baked}
order: {private: [Cost], totals: {by: Owner, sum: Cost}}
default_anchors:
  - {group: More, anchor: centre}
intake: {suffixes: [_fix]}
usage: {allow: [{prop: plaque, reason: drawn by the interface}]}
exports:
  - {format: json, out: atlas, approved: true}
