# Buildings. The first colour is the walls', the second the roof's.
by_footprint:
  windows dark wood: ["window 28,44,0 100 mirror=xy", "window 46,0,0 100 turn=90 mirror=x"]
  gable clay plaster: ["roof 0,0,0 98,104,100 shingles", "roof 0,0,0 98.4,88,84 b framed", "box 0,0,97 99,4,4 a-"]
  chimney stone: ["box 0,0,0 100,100,90 masonry", "box 0,0,90 120,120,10 a-", "box 0,0,100 70,70,1 dark"]
  house plaster clay:
    - box 0,0,0 93,89,8 stone masonry
    - box 0,0,8 92,88,44 framed
    - gable 0,0,51 100,100,45 b/a
    - chimney -26,-10,66 10,10,34 stone
    - door 0,44,0 38 wood/bark
    - windows 0,0,22 100,100,18 slate-/wood
  cottage plaster straw:
    - box 0,0,0 92,88,46 rough
    - roof 0,0,42 104,104,54 b top=56 streaks
    - log 0,0,90 60,10,8 b-
    - chimney 18,-8,66 10,10,34 stone
    - door 0,44,0 38 wood/bark
    - windows 0,0,18 100,100,17 slate-/wood
  log_house wood moss:
    - box 0,0,0 92,88,44 courses
    - cylinder 45,43,0 7,44 a- mirror=xy
    - roof 0,0,42 98,106,54 b shingles
    - roof 0,0,42 98.4,88,45 planks
    - rod 49,6,88 49,-8,100 a- thick=2.4 mirror=xy
    - door 0,44,0 37 bark/a+
    - windows 0,0,18 100,100,15 light/bark
  stone_house stone slate:
    - box 0,0,0 92,88,54 masonry
    - roof 0,0,53 96,102,40 b shingles
    - roof 0,0,53 96.4,88,34 masonry
    - chimney 40,0,70 10,14,30 a
    - door 0,44,0 37 wood/a+
    - windows 0,0,22 100,100,18 slate-/plaster
  villa plaster clay:
    - box 0,0,0 92,88,70 rough
    - box 0,0,0 93,89,9 a-
    - roof 0,0,69 104,102,31 b top=40 shingles
    - door 0,44,0 46 bark/marble
    - windows 0,0,28 100,100,22 slate-/royal
  townhouse plaster slate:
    - box 0,0,0 91,87,34 stone masonry
    - box 0,0,34 96,94,32 framed
    - gable 0,0,65 102,102,32 b/a
    - chimney -28,-8,78 8,10,22 clay
    - door 0,44,0 27 wood/bark
    - windows 0,0,13 100,100,13 slate-/wood
    - windows 0,0,43 104,107,13 light/bark
    - roof 10,26,70 30,24,15 b turn=90 shingles
    - roof 10,26,70 31,16,11 light- turn=90
  shop plaster wine:
    - house 0,-4,0 100,92,100 a/slate
    - box 0,43,37 84,16,2 b/plaster stripes roll=24
    - box 28,42,0 26,10,15 wood planks mirror=x
    - ball 28,43,15 5,5 b scatter=5:10,2,0 mirror=x
  barn wood straw:
    - box 0,0,0 92,88,50 planks
    - roof 0,0,48 98,104,52 b streaks
    - roof 0,0,48 98.4,88,43 planks
    - box 0,44,0 28,2,42 dark
    - box 21,45,0 14,2,42 a- planks mirror=x
    - box 49,0,54 1,14,14 dark
  shed wood slate:
    - box 0,-18,0 90,52,60 planks
    - box 42,40,0 5,5,60 a- mirror=x
    - roof 0,0,58 100,102,42 b shingles
    - dome -18,24,0 34,28,24 straw streaks
  boathouse wood slate:
    - box -42,40,0 4,5,60 a- row=3:42,0,0 mirror=y
    - box 43,0,0 3,80,22 planks mirror=x
    - boat 0,18,0 66,50,20 a+/pale
    - roof 0,0,58 100,102,42 b shingles
  granary wood straw:
    - mushroom 30,30,0 22 stone/stone mirror=xy
    - box 0,0,21 78,78,38 planks
    - pyramid 0,0,56 100,100,44 b streaks
    - door 0,39,22 30 bark/a+
    - ladder 0,46,0 26 a+
  hut earth straw: ["cylinder 0,0,0 82,82,42 planks", "cone 0,0,38 104,104,62 b streaks", "door 0,40,0 38 dark/wood"]
  hide_hut hide bone:
    - dome 0,0,0 94,94,76 rough
    - rod 44,0,0 34,0,56 b thick=4 around=6
    - rod 34,0,55 -8,0,100 b thick=4 top=30 around=6
    - door 0,43,0 44 dark/b
  stilt_house wood straw:
    - rod 40,38,0 40,38,24 a- thick=5 mirror=xy
    - box 0,0,20 98,96,4 planks
    - box 0,-6,24 80,70,34 planks
    - roof 0,-4,54 102,98,46 b top=44 streaks
    - door 0,29,24 28 dark/a+
    - ladder 0,48,0 24 a+
  temple marble clay:
    - box 0,0,0 100,100,7 masonry
    - box 0,-6,7 76,66,54 masonry
    - column -42,42,7 54 a+/a+ row=6:16.8,0,0
    - column 44,-40,7 54 a+/a+ row=3:0,27,0
    - box 0,0,61 96,96,7
    - roof 0,0,68 75,132,30 b turn=90 shingles
    - roof 0,0,68 75.5,110,22 a+ turn=90
    - wheel 0,49,72 8,1,11 brass
    - door 0,27,7 40 bark/a+
  ruined_temple marble moss:
    - box 0,0,0 100,100,8 masonry
    - box 0,-40,8 78,6,62 masonry
    - box -36,-10,8 5,60,50 masonry
    - box -36,-24,58 5,32,14 masonry
    - box 36,-22,8 5,36,30 masonry
    - column -42,42,8 64 a+/a+ row=3:16.8,0,0
    - broken_column 10,42,8 26 a+/b row=3:16,0,-3
    - column 44,-40,8 64 a+/a+ row=2:0,27,0
    - box -25,42,72 46,10,8 capped
    - box -17,42,80 30,8,10 top=60 capped
    - box -12,42,90 14,7,10 top=50 capped
    - rubble 0,0,8 26,30,12 scatter=5:26,22,0
  church stone slate:
    - stone_house 10,0,0 80,100,56
    - box -34,18,0 28,38,66 masonry
    - pyramid -34,18,66 33,44,34 b shingles
    - arch -34,37,50 9,2,12 dark
    - arch -20,18,50 7,2,12 dark turn=90
  tower stone slate:
    - cylinder 0,0,0 84,84,70 top=88 masonry
    - cylinder 0,0,66 74,74,6 a+ top=118
    - cone 0,0,72 98,98,28 b shingles
    - door 0,41,0 17 wood/a+
    - arch 0,38,34 9,4,7 light glow row=2:0,-1.5,18 around=4
  keep stone wine:
    - box 0,0,0 84,84,72 top=92 masonry
    - box 0,0,70 90,90,8 masonry
    - box -37,40,78 16,10,7 a+ row=3:37,0,0 around=4
    - door 0,42,0 24 wood/a+
    - box 0,40,46 5,3,10 dark around=4
    - flag 0,0,72 30 b/brass
  lookout wood straw:
    - rod 40,40,0 30,30,84 thick=7 mirror=xy
    - rod -38,38,6 33,33,54 a- thick=4 around=4
    - box 0,0,56 80,80,13 planks
    - pyramid 0,0,82 98,98,18 b streaks
    - ladder 0,44,0 58 a+
  lighthouse plaster wine:
    - cylinder 0,0,0 90,90,76 top=60 masonry
    - cylinder 0,0,22 81,81,12 b top=93
    - cylinder 0,0,50 68,68,12 b top=92
    - cylinder 0,0,76 72,72,3 iron
    - cylinder 0,0,79 40,40,11 light glow
    - cone 0,0,90 56,56,10 b
    - door 0,44,0 13 wood/stone
  windmill plaster straw:
    - cylinder 0,0,0 84,84,60 top=68 masonry
    - dome 0,0,59 66,66,17 b streaks
    - door 0,40,0 20 wood/stone
    - rod 0,20,64 0,46,64 bark thick=7
    - box 0,46,64 2,2,44 bark tilt=45 mirror=x
    - box 0,46,64 2,2,44 bark tilt=135 mirror=x
    - box 0,45,64 7,1,43 canvas+ tilt=45 top=330 courses mirror=x
    - box 0,45,64 7,1,43 canvas+ tilt=135 top=330 courses mirror=x
  watermill stone straw:
    - cottage 0,-12,0 96,76,100
    - cartwheel 12,38,0 60,130,60 wood/iron
    - wheel 12,38,0 50,16,60 wood- hole=84 planks
