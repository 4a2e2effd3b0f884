# Trees, bushes, grasses, flowers, fungi and crops.
by_height:
  trunk bark: ["cylinder 0,0,0 9,100 top=55 streaks", "rod 8,0,0 0,0,12 thick=5 around=5"]
  oak leaf bark:
    - trunk 0,0,0 80,60 b
    - rod 0,0,26 20,0,52 b thick=3.5 around=4
    - ball 0,0,42 50,46 a- foliage
    - ball 0,0,52 22,17 foliage crown=22:24,24,26
    - ball 0,0,57 9,7 foliage crown=110:32,32,33
  beech leaf stone:
    - trunk 0,0,0 60,55 b
    - ball 0,0,32 38,58 a- foliage
    - ball 0,0,50 19,15 foliage crown=24:17,17,32
    - ball 0,0,54 8,6 foliage crown=100:24,24,38
  birch grass plaster:
    - rod 0,0,0 2,1,82 b thick=3.4 top=40
    - cylinder 0,0,6 3.6,1 dark row=5:.2,.1,7
    - ball 1,0,58 12,14 a- foliage crown=18:10,10,27
    - ball 1,0,60 5,8 foliage crown=80:15,15,32
  poplar leaf bark: ["trunk 0,0,0 45,30 b", "ball 0,0,12 17,86 foliage", "ball 0,0,40 9,20 foliage crown=20:6,6,34"]
  willow grass bark:
    - trunk 0,0,0 100,60 b
    - dome 0,0,62 58,36 foliage
    - ball 0,0,34 9,44 streaks crown=80:33,33,21
  fruit_tree leaf wine:
    - trunk 0,0,0 95,50 bark
    - ball 0,0,36 54,50 a- foliage
    - ball 0,0,46 28,24 foliage crown=14:23,23,26
    - ball 0,0,52 11,9 foliage crown=50:30,30,32
    - ball 0,0,55 4.4 b crown=40:33,33,34
  umbrella_tree leaf bark:
    - trunk 0,0,0 55,50 b
    - rod 0,0,44 22,0,84 b thick=2.6 around=4
    - ball 0,0,80 28,12 foliage scatter=13:28,28,8
  giant_tree leaf bark:
    - trunk 0,0,0 170,62 b
    - rod 0,0,30 30,0,62 b thick=6 top=50 around=5
    - ball 0,0,56 60,34 a- foliage
    - ball 0,0,64 20,14 foliage crown=34:35,35,20
    - ball 0,0,68 8,6 foliage crown=130:42,42,26
  conifer needle bark:
    - trunk 0,0,0 45,30 b
    - cone 0,0,12 40,34 a- sides=11 foliage
    - cone 0,0,27 33,31 sides=10 foliage turn=20
    - cone 0,0,42 27,28 sides=9 foliage
    - cone 0,0,57 20,25 a+ sides=8 foliage turn=15
    - cone 0,0,73 13,27 a+ sides=7 foliage
  snowy_conifer needle snow:
    - conifer 0,0,0 100 a/bark
    - cone 0,0,16 37,32 b sides=11
    - cone 0,0,31 30.5,29 b sides=10 turn=20
    - cone 0,0,46 24.5,26 b sides=9
    - cone 0,0,61 18,23 b sides=8 turn=15
    - cone 0,0,79 11,23 b sides=7
  pine needle clay:
    - rod 0,0,0 1,1,88 b thick=4.2 top=40 streaks
    - rod 0,0,54 13,0,64 b thick=1.4 around=3
    - dome 0,0,68 19,10 foliage crown=15:13,13,22
  dead_tree oldwood:
    - trunk 0,0,0 85,66
    - rod 0,0,64 6,-4,100 thick=4 top=10
    - rod 0,0,36 24,0,62 thick=4 top=15 scatter=6:0,0,28
    - rod 12,0,50 14,10,72 thick=1.8 top=15 scatter=6:0,0,20
  snag oldwood: ["trunk 0,0,0 110,86", "cone 1,0,84 5,16 a+", "rod 0,0,50 15,0,58 thick=2.4 top=20 scatter=5:0,0,30"]
  palm_crown leaf:
    - leaf 0,0,40 170,50,40 a- top=-90 around=9
    - leaf 0,0,45 140,45,55 top=50 turn=20 around=6
  palm leaf wood:
    - rod 0,0,0 5,0,44 b thick=5 top=80 courses
    - rod 5,0,43 4,0,86 b thick=4 top=80 courses
    - palm_crown 4,0,76 20
  tree_fern leaf bark:
    - cylinder 0,0,0 11,76 b top=70 rough
    - leaf 0,0,72 56,18,20 top=10 around=9
    - leaf 0,0,74 36,14,26 a+ top=90 scatter=5:0,0,0
  mangrove leaf bark:
    - rod 26,0,0 14,0,22 b thick=3 around=7
    - rod 14,0,21 0,0,36 b thick=3 around=7
    - rod 0,0,32 0,0,66 b thick=7
    - ball 0,0,62 28,20 foliage crown=16:25,25,17
  sapling grass bark: ["rod 0,0,0 2,0,80 b thick=3.5", "ball 1,0,56 21,17 foliage crown=9:15,15,28"]
  cactus moss:
    - cylinder 0,0,0 18,92 streaks
    - ball 0,0,83 18
    - rod 0,0,40 24,0,46 thick=12 around=2
    - ball 24,0,42 13,38 around=2
  stump bark pale: ["cylinder 0,0,0 110,98 top=84 streaks", "rod 80,0,0 20,0,44 thick=30 around=5", "cylinder 0,0,98 80,2 b"]
  flower wine light: ["rod 0,0,0 4,0,88 leaf thick=5", "ball 4,0,78 40,20", "ball 5,1,90 14,10 b"]
  flower_spike plum leaf: ["rod 0,0,0 0,0,50 b thick=5", "ball 0,0,42 19,58 foliage"]
  mushroom wine plaster: ["cylinder 0,0,0 26,60 b top=80", "dome 0,0,52 100,46", "ball 0,0,68 13,9 b scatter=5:34,34,12"]
  toadstool fey plaster:
    - cylinder 0,0,0 14,66 b
    - dome 0,0,58 66,42 a+
    - ball 0,0,72 9,7 b+ glow scatter=5:22,22,14
  mushroom_house wine plaster:
    - cylinder 0,0,0 52,58 b top=80
    - dome 0,0,54 100,44
    - ball 0,0,66 12,7 b crown=12:40,40,28
    - door 0,24,0 36 wood/bark
    - ball 22,0,30 9 light glow
  sheaf straw rope:
    - cylinder 0,0,0 56,55 top=50 streaks
    - cylinder 0,0,50 32,9 b-
    - cylinder 0,0,56 28,36 top=190 streaks
    - dome 0,0,91 53,10 a+ rough
  ear straw: ["rod 0,0,0 0,0,70 a- thick=5", "ball 1,0,64 13,36 b"]
by_footprint:
  bush leaf: ["dome 0,0,0 76,76,80 a- foliage", "ball 0,0,22 38,38,48 foliage crown=13:28,28,32"]
  berry_bush leaf wine:
    - dome 0,0,0 110,110,70 a- foliage
    - ball 0,0,16 40,40,40 foliage crown=26:56,56,42
    - ball 0,0,36 9,9 b crown=40:68,68,52
  thicket leaf dark:
    - dome 0,0,0 80,80,66 a- foliage scatter=6:52,52,0
    - ball 0,0,22 26,26,30 a+ foliage crown=44:78,78,46
    - ball 0,0,34 7,9 b crown=26:76,76,50
  dry_bush oldwood: ["rod 0,0,0 32,0,84 thick=2.4 top=30 scatter=14:6,6,0", "ball 0,0,52 12,14 b crown=10:32,32,36"]
  tumbleweed rope:
    - wheel 0,0,0 50,2,100 hole=92 around=5
    - rod -20,0,30 20,0,70 thick=2 scatter=8:4,4,10
  fern leaf: ["leaf 0,0,0 54,19,66 top=45 around=7", "leaf 0,0,0 34,15,96 b+ top=95 scatter=5:2,2,0"]
  ferns leaf: fern 0,0,0 70,70,90 scatter=3:32,32,0
  brake leaf:
    - fern 0,0,0 46,46,90 scatter=8:40,40,0
  broadleaf leaf: ["leaf 0,0,10 62,38,58 top=50 around=5", "leaf 0,0,20 46,32,78 b+ top=90 scatter=4:2,2,0"]
  rosette leaf wine: ["leaf 0,0,0 44,16,55 top=80 around=8", "flower_spike 0,0,0 100 b/a"]
  tuft grass: ["blades 0,0,0 70,70,90 sides=12", "blades 0,0,0 50,50,100 b+"]
  tussocks grass: tuft 0,0,0 80,80,90 scatter=5:52,52,0
  grass grass: ["blades 0,0,0 50,50,90 scatter=5:42,42,0", "blades 0,0,0 44,44,80 b+ sides=6 scatter=3:34,34,0"]
  sward grass:
    - blades 0,0,0 20,20,90 sides=8 scatter=34:62,62,0
    - blades 0,0,0 18,18,80 b sides=6 scatter=26:60,60,0
  reeds grass bark: ["blades 0,0,0 50,50,84 scatter=12:62,62,0", "ear 0,0,0 54,54,95 a/b scatter=9:56,56,0"]
  stalks grass: rod 0,0,0 5,0,90 thick=3 courses scatter=18:38,38,0
  flowers wine light:
    - blades 0,0,0 44,44,60 grass- sides=6 scatter=5:40,40,0
    - flower 0,0,0 32,90 scatter=15:56,56,0
  flower_drift wine light:
    - blades 0,0,0 28,28,64 grass- sides=6 scatter=12:46,46,0
    - flower 0,0,0 17,90 scatter=40:54,54,0
  tall_flowers light bark: ["leaf 0,0,0 30,16,40 leaf scatter=7:18,18,20", "flower 0,0,0 56,90 scatter=4:26,26,0"]
  spikes plum leaf: ["blades 0,0,0 50,50,50 b scatter=3:30,30,0", "flower_spike 0,0,0 48,90 scatter=11:44,44,0"]
  spike_drift plum leaf:
    - blades 0,0,0 28,28,54 b sides=6 scatter=10:44,44,0
    - flower_spike 0,0,0 28,90 scatter=40:52,52,0
  glow_flowers fey leaf: ["blades 0,0,0 50,50,70 b scatter=3:26,26,0", "ball 0,0,56 12,22 glow scatter=7:36,36,22"]
  heather plum moss: ["dome 0,0,0 48,48,66 b foliage scatter=5:32,32,0", "ball 0,0,34 15,46 foliage scatter=22:46,46,18"]
  heath plum moss:
    - patch 0,0,0 170,170,4 a- stain
    - dome 0,0,0 24,24,60 b foliage scatter=14:48,48,0
    - blades 0,0,20 17,17,70 sides=9 scatter=70:56,56,10
  mushrooms wine plaster: mushroom 0,0,0 24,90 scatter=4:28,28,0
  toadstools fey plaster: toadstool 0,0,0 30,90 scatter=6:32,32,0
  mushroom_ring wine plaster: mushroom 44,0,0 100 around=14
  lily_pads leaf bloom:
    - cylinder 0,0,0 30,30,14 scatter=5:34,34,4
    - blades 6,4,14 26,26,86 b sides=12
    - ball 6,4,20 10,60 b
  fallen_log bark moss: ["log 0,0,0 94,36,92 capped", "log 0,0,10 94.6,29,72 pale", "rod 12,0,60 20,-24,100 thick=9"]
  hollow_log bark moss: ["log 0,0,0 92,48,100 hole=72 capped", "log 0,0,12 84,37,76 dark"]
  branch bark: ["rod -44,-8,30 44,6,50 thick=7 top=40", "rod -14,-3,34 18,-30,70 thick=4", "rod 4,0,40 34,32,60 thick=3.5"]
  roots bark moss: ["arch -16,0,-10 60,16,110 hole=55 capped turn=12", "arch 28,10,-10 40,12,70 hole=50 capped turn=-25"]
  vines leaf bloom:
    - leaf 0,0,0 50,8,80 top=0 scatter=7:16,16,0
    - ball 0,0,10 15,30 foliage scatter=12:44,44,40
    - ball 0,0,50 7,20 b scatter=4:36,36,30
  kelp moss:
    - patch 0,0,0 64,9,60 scatter=7:30,30,30
    - ball 0,0,0 6,100 b+ scatter=5:36,36,0
  furrows earth: ["box 0,0,0 103,103,20 rough", "roof 0,-25,20 103,34,80 a+ rough row=2:0,50,0"]
  sprouts grass earth: ["furrows 0,0,0 100,100,25 b", "blades -40,-25,20 46,40,80 sides=12 row=5:20,0,0 row=2:0,50,0"]
  grain straw:
    - box 0,0,0 103,103,2 a- rough
    - blades -40,-25,0 44,44,80 sides=7 row=5:20,0,0 row=2:0,50,0
    - ear 0,0,0 46,88 a+ scatter=34:56,56,0
  stubble straw earth:
    - box 0,0,0 100,100,8 a- rough
    - blades -40,-33,0 18,18,100 sides=4 row=5:20,0,0 row=3:0,33,0
    - patch 0,0,0 24,10,12 b+ scatter=3:34,34,0
  head grass leaf: ["leaf 0,0,0 56,50,50 b top=80 around=6", "ball 0,0,10 56,56,90"]
  heads grass leaf: ["furrows 0,0,0 100,100,20 earth", "head -25,-25,14 42,42,86 row=2:50,0,0 row=2:0,50,0"]
  root_crop leaf plaster:
    - furrows 0,0,0 100,100,16 earth
    - ball -33,-25,6 16,36 b row=3:33,0,0 row=2:0,50,0
    - blades -33,-25,28 42,42,72 row=3:33,0,0 row=2:0,50,0
  gourds flame leaf:
    - furrows 0,0,0 100,100,16 earth
    - dome 0,0,10 24,24,40 b foliage scatter=9:40,40,0
    - ball 0,0,8 27,88 scatter=3:30,30,0
  pole_crop leaf wine:
    - furrows 0,0,0 100,100,4 earth
    - rod -25,0,0 -25,0,100 wood row=2:50,0,0
    - ball -25,0,6 28,26 foliage row=4:0,0,18 row=2:50,0,0
    - ball 0,10,20 8,9 b scatter=8:40,8,50
  trellis leaf plum:
    - furrows 0,0,0 100,100,5 earth+
    - rod 0,0,0 0,0,100 wood thick=5
    - ball -36,0,40 38,30,50 foliage row=4:24,0,0
    - ball -30,15,34 10,20 b row=3:30,0,4
  bed leaf bloom:
    - box 0,0,0 92,80,30 wood courses
    - box 0,0,30 84,70,2 earth
    - dome 0,0,30 24,50 foliage scatter=9:36,26,0
    - ball 0,0,70 8,18 b scatter=12:38,28,10
