version: 1
name: first
author: modeller-a
anchors: {oak_1: [8, 40]}
animations: {torch: {fps: 8}}
