author: modeller-a
animations:
  torch: {sprites: [torch_0, torch_1], durations: [300, 80]}
  boulder: {stack: 2}
borders: {plaque: [4, 4, 4, 4]}
slices: {plaque: {name: text, bounds: [4, 4, 8, 8]}}
