pin:
  - {prop: barrel, at: [12, 11], data: {holds: cider}}
