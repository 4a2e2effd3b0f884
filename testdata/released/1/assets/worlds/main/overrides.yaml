version: 1
pin: [{prop: scarecrow, at: [46, 32], offset: [4, -2]}]
remove: [{at: [5, 1]}]
