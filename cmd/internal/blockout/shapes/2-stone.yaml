# Rocks, cliffs, ores, bones, graves, ruins and holy places.
by_height:
  column marble:
    - box 0,0,0 22,22,6
    - cylinder 0,0,6 15,86 top=86 streaks
    - box 0,0,92 16,16,8 b top=135
  broken_column marble moss: ["box 0,0,0 54,54,14", "cylinder 0,0,14 38,66 streaks", "rock 0,0,74 38,26 top=20 capped"]
  statue marble stone: ["box 0,0,0 40,40,6 b", "box 0,0,6 30,30,22 b", "figure 0,0,28 72 a/a-"]
  obelisk stone fey:
    - box 0,0,0 32,32,8 a-
    - box 0,0,8 22,22,78 top=66
    - pyramid 0,0,86 14.5,14.5,14
    - box 0,10,24 5,2,7 b glow row=4:0,-.6,13
  menhir stone moss: rock 0,0,0 52,34,100 capped top=66
  rune_stone stone fey:
    - arch 0,0,0 52,22,100 rough
    - box 0,11,20 5,2,60 b glow
    - box 0,11,42 4,2,24 b glow tilt=45 row=2:0,0,18
  cairn stone: ["rock 22,0,0 42,32 around=5", "rock 12,0,26 36,28 b around=3", "rock 0,0,50 38,26", "rock 0,0,74 24,26 b+"]
  gravestone stone earth:
    - dome 0,40,0 62,110,14 b rough
    - arch 0,-16,0 62,16,100 rough
    - box 0,-8,44 36,1,4 a-- row=3:0,0,13
  cross stone earth: ["dome 0,34,0 44,76,10 b rough", "box 0,-10,0 13,11,100", "box 0,-10,62 54,11,13"]
  ring_cross stone earth: ["cross 0,0,0 100", "wheel 0,-10,48 42,8,42 hole=70"]
  market_cross stone:
    - box 0,0,0 56,56,7 masonry
    - box 0,0,7 40,40,7 masonry
    - box 0,0,14 10,10,86 top=70
    - box 0,0,76 32,7,8
    - wheel 0,0,68 24,5,24 b hole=66
  skull_post oldwood bone:
    - rod 0,0,0 0,0,86 thick=6
    - skull 0,2,80 21 b/dark
    - rod -18,0,64 18,0,68
    - box 14,0,44 7,1,22 wine mirror=x
  brazier iron flame: ["rod 22,0,0 6,0,46 thick=5 around=3", "bowl 0,0,42 56,20", "fire 0,0,54 66,46 b/light"]
  pylon slate fey:
    - cylinder 0,0,0 36,10 sides=6
    - cylinder 0,0,10 24,44 sides=6 top=60
    - cone 0,0,76 20,24 b+ sides=5
    - cone 0,0,76 20,16 b sides=5 tilt=180
  wisp fey:
    - ball 0,0,78 20 glow
    - ball 4,0,62 9 a+ glow row=4:-5,3,-13
  orrery brass stone:
    - cylinder 0,0,0 30,40 b top=50
    - wheel 0,0,40 60,4,60 hole=86 around=3
    - cylinder 0,0,68 66,4 hole=86
    - ball 0,0,62 16 light glow
  telescope brass wood: ["rod 26,0,0 0,0,60 b thick=5 around=3", "rod -26,8,48 36,-10,96 thick=10 top=160"]
  sundial stone brass: ["cylinder 0,0,0 56,10", "cylinder 0,0,10 26,62", "cylinder 0,0,72 70,8", "roof 0,0,80 4,40,20 b"]
by_footprint:
  boulder stone:
    - rock -3,-3,0 100,90,100 top=62 capped
    - rock 40,0,0 26,24,28 capped scatter=1:4,4,0
  rock stone: rock 0,0,0 96,90,100 capped
  rocks stone: ["rock -14,-12,0 52,48,100 capped", "rock 24,4,0 36,34,62 capped", "rock -4,28,0 30,28,46 capped"]
  wet_rock stone snow: ["patch 4,4,0 150,130,2 b stain", "rock -8,-6,0 84,66,100 top=70", "rock 40,20,0 36,30,50 a- scatter=1:6,6,0"]
  slab stone: ["rock 0,0,0 98,92,60 top=90 capped", "rock -10,-8,40 66,60,60 top=88 capped"]
  outcrop stone: ["rock -10,-12,0 62,58,100 top=40 tilt=6 capped", "rock 0,0,0 44,42,56 capped scatter=5:34,34,0"]
  crag stone:
    - rock -14,-16,0 140,130,100 top=78 strata
    - rock 0,0,0 84,80,70 top=84 strata scatter=4:56,56,0
  spire stone:
    - rock -4,-4,0 74,70,100 top=34 capped
    - rock 24,0,0 44,42,48 top=36 capped scatter=4:6,6,0
  peak stone:
    - rock -8,-8,0 170,160,100 top=8 strata
    - rock 0,0,0 120,110,60 top=24 strata scatter=4:62,62,0
  shards ice: ["crystal 0,0,0 110,100", "crystal 12,0,0 90,60 b tilt=22 scatter=6:8,8,0"]
  vein stone brass: ["rock 0,0,0 88,84,94 rough", "rock 0,0,32 17,20 b crown=14:39,38,54"]
  geode stone plum: ["rock 0,-6,0 86,74,56 rough", "shards 4,8,24 66,66,76 b/b+"]
  mound earth: dome 0,0,0 100,100,100 capped
  drift snow:
    - dome -8,-4,0 96,70,100 a rough
    - dome 0,0,0 52,40,56 b rough scatter=4:30,30,0
  heap earth: ["cone 0,0,0 90,90,96 rough", "rock 0,0,22 17,22 b crown=14:34,34,54"]
  vent stone snow:
    - cylinder 0,0,0 84,84,28 top=44 sides=8 rough
    - cylinder 0,0,28 26,26,1 dark
    - ball 0,0,30 18,20 b glow row=2:3,-3,18
    - ball 9,-9,68 30,32 b glow
  cracks dark flame: ["patch 0,0,0 150,150,10 stain", "patch 0,0,0 80,80,40 b glow", "rock 0,0,0 30,28,100 top=90 scatter=14:42,42,0"]
  rock_pool stone water: ["patch 0,0,0 90,90,20 b glow", "rock 40,0,0 26,30,90 around=9"]
  blocks stone: ["box -22,0,0 40,64,50 rough row=2:44,4,0", "box -4,0,50 56,40,50 b+ rough turn=12"]
  rubble stone moss: ["dome 0,0,0 70,66,44 a- rough", "box 0,0,0 24,16,44 tilt=16 capped scatter=10:36,36,44"]
  paving stone moss: ["box -25,-25,0 47,47,100 rough row=2:50,0,0 row=2:0,50,0", "patch 0,0,0 24,18,104 b scatter=2:34,34,0"]
  flagstones stone: rock 0,0,0 36,32,100 top=96 scatter=6:38,38,0
  setts stone: ["patch 0,0,0 230,230,20 a- stain", "rock -33,-33,0 36,36,100 top=90 row=3:33,0,0 row=3:0,33,0"]
  cobbles stone: ["patch 0,0,0 250,250,20 a- stain", "rock 0,0,0 21,19,100 top=84 scatter=22:58,58,0"]
  mosaic marble royal: ["box 0,0,0 96,96,80 masonry", "cylinder 0,0,0 80,80,90 b hole=80", "box 0,0,0 30,30,100 b turn=45"]
  sigil fey stone:
    - patch 0,0,0 130,130,6 b- stain
    - rock 0,0,0 66,52,84 b top=88
    - box 0,0,70 4,30,30 glow turn=14
    - box 6,-5,70 14,4,30 glow turn=40
  circle fey stone:
    - patch 0,0,0 150,150,6 b-- stain
    - rock 40,0,0 17,22,84 b top=88 around=11
    - box 40,0,70 7,1.4,30 glow turn=25 around=11
    - rock 0,0,0 30,28,70 b- top=90
    - rock 0,0,0 8,7,40 b scatter=7:28,28,0
    - ball 0,0,50 8,8,50 glow
  dais stone: ["cylinder 0,0,0 100,100,50 masonry", "cylinder 0,0,50 80,80,50 b+ masonry"]
  steps stone:
    - box 0,0,0 90,90,33 masonry
    - box 0,-15,33 90,60,33 masonry
    - box 0,-30,66 90,30,34 masonry
  bones bone: ["rod -14,0,30 14,0,30 thick=4.5 scatter=6:30,30,20", "skull 8,10,0 14,100 a/dark"]
  bone_pile bone earth:
    - dome 0,0,0 80,80,50 b rough
    - rod -14,0,0 14,0,24 thick=4 scatter=20:34,34,50
    - skull 0,0,36 14,36 a/dark scatter=4:20,20,24
  skulls bone: ["skull 15,0,0 20,55 a/dark around=5", "skull 0,0,45 20,55 a/dark"]
  skeleton bone:
    - skull -36,0,0 17,100 a/dark
    - rod -28,0,30 8,0,30 thick=4
    - rod -20,-10,45 -20,10,45 thick=3.4 row=4:6,0,0
    - rod 8,5,20 44,13,20 thick=4 mirror=y
    - rod -24,12,20 -2,26,20 thick=3.4 mirror=y
  ribcage bone wine:
    - patch 0,0,0 76,70,2 b rough
    - rod -34,0,90 34,0,76 thick=6
    - arch -22,0,0 26,5,96 hole=84 turn=90 row=5:11,0,-4
    - ball -40,0,0 20,24,48
    - rod 32,0,70 48,16,4 thick=4
  nest oldwood bone:
    - cylinder 0,0,0 92,92,60 hole=60 top=86 rough
    - patch 0,0,0 70,70,6 a--
    - rod 40,-18,30 36,18,84 thick=3 scatter=22:3,3,0
    - ball 0,0,0 16,84 b scatter=3:13,13,0
  bone_nest oldwood bone:
    - cylinder 0,0,0 92,92,56 hole=60 top=86 rough
    - patch 0,0,0 70,70,6 a--
    - rod 40,-18,30 36,18,74 thick=2.4 scatter=18:3,3,0
    - rod 42,-6,50 36,8,80 b thick=2 scatter=12:3,3,0
    - skull 38,0,50 50 b/dark around=3
  web canvas bark:
    - patch 0,0,0 150,130,1 a- stain
    - rod -44,16,0 -38,10,96 b thick=5 top=40
    - rod -41,13,50 -22,20,84 b thick=3 top=40
    - rod 40,-22,0 46,-14,78 b thick=5 top=40
    - rod 43,-18,40 30,-30,66 b thick=3 top=40
    - rod -38,10,92 -4,0,48 a+ thick=0.9
    - rod -4,0,48 46,-14,74 a+ thick=0.9
    - rod -42,14,34 -4,0,48 a+ thick=0.9
    - rod -4,0,48 42,-20,24 a+ thick=0.9
    - rod -4,0,48 -26,22,0 a+ thick=0.9
    - rod -4,0,48 20,14,0 a+ thick=0.9
    - rod -38,10,92 2,-2,72 a+ thick=0.9
    - rod 2,-2,72 46,-14,74 a+ thick=0.9
    - rod -14,3,60 10,-4,56 a+ thick=0.7 row=3:-1,0,5
    - rod -12,2,58 -14,4,42 a+ thick=0.7 row=4:-7,2,1
    - rod 9,-4,55 8,-4,41 a+ thick=0.7 row=4:8,-3,0
    - rod -12,6,36 6,4,32 a+ thick=0.7 row=3:0,3,-9
    - ball 4,16,0 22,13,13 a streaks scatter=3:30,18,0
  crevasse ice: ["patch 0,0,0 150,60,20 a+ stain", "patch -22,-4,0 56,12,60 glow turn=14", "patch 20,0,0 60,16,90 a- glow turn=-10"]
  scratches dark: box -18,0,0 5,70,100 turn=20 row=4:12,0,0
  grave earth stone: ["dome 0,0,0 52,88,70 rough", "rock 0,-40,0 24,14,100 b"]
  pit earth dark: ["box -8,0,0 58,90,16 rough", "box -8,0,16 44,76,1 b", "dome 32,0,0 36,80,100 rough"]
  tomb stone moss: ["box 0,0,0 90,70,14", "box 0,0,14 78,56,62 rough", "box 0,0,76 88,66,24 a+ top=80 capped"]
  coffin oldwood: ["box 0,0,0 86,40,80 planks", "box 0,0,80 90,44,20 a+ top=86"]
  altar stone wine:
    - box 0,0,0 100,100,10 marble- masonry
    - box 0,0,0 70,52,62 masonry
    - box 0,0,62 88,66,12 a+
    - box 0,0,34 28,68,41 b
    - candle 32,0,74 26 plaster/light mirror=x
  candles plaster light: candle 0,0,0 26,86 scatter=7:30,30,0
  waystone stone fey: ["box 0,0,0 100,100,3 a+ masonry", "obelisk 0,0,3 97"]
  shrine marble royal:
    - box 0,0,0 100,100,2 masonry
    - dais 0,0,0 100,100,10 a/a
    - column 26,26,10 54 a/a mirror=xy
    - box 0,0,64 68,68,5
    - pyramid 0,0,69 76,76,24 b shingles
    - ball 0,0,91 9 brass
    - box 0,0,10 20,20,18 a-
    - ball 0,0,30 15 b+ glow
  mausoleum stone slate:
    - box 0,0,0 98,98,8
    - box 0,-6,8 78,74,56 masonry
    - column 34,40,8 56 a+/a+ mirror=x
    - roof 0,0,64 94,94,34 b turn=90 shingles
    - roof 0,0,64 95,78,27 a+ turn=90
    - door 0,31,8 48 dark/a+
  trilithon stone moss: ["box 30,0,0 26,56,80 top=84 rough mirror=x", "box 0,0,78 96,58,22 top=94 capped"]
  archway stone moss: ["arch 0,0,0 94,44,94 hole=64 masonry", "rock -20,0,86 30,40,14 capped", "rubble 34,26,0 30,40,10"]
  gatehouse wood pale:
    - cylinder 52,50,0 28,28,90 streaks mirror=x
    - cone 52,50,90 28,28,10 b mirror=x
    - box 0,50,72 150,22,9 a- planks
    - rod 44,50,56 18,50,74 a- thick=8 mirror=x
    - box 56,88,3 7,56,56 a+ planks turn=-20 mirror=x
  bone_gate bone oldwood:
    - rod 52,50,0 58,50,44 thick=20 top=80 mirror=x
    - rod 58,50,42 4,50,86 thick=16 top=35 mirror=x
    - rod -60,50,66 60,50,66 b thick=7
    - skull 0,56,74 46,46,26 a/dark
  gateway marble brass:
    - box 35,0,0 28,70,70 masonry mirror=x
    - arch 0,0,0 58,68,72 hole=74 masonry
    - box 0,0,66 100,76,18 masonry
    - column 28,42,0 66 a+/a+ row=2:14,0,0 mirror=x
    - figure 0,0,84 22 b/b row=2:36,0,0 mirror=x
  fallen_column marble: ["log -22,0,0 50,40,100 streaks", "log 28,8,0 34,40,100 streaks turn=22"]
  fallen_statue marble moss:
    - box -34,0,0 26,60,100 capped
    - log 6,0,0 46,42,70 top=120 capped
    - ball 40,8,0 24,66
    - rod 20,14,30 8,42,14 thick=12
  stone_head stone moss:
    - ball 0,0,-14 84,84,114 capped
    - box 0,40,26 14,14,28 top=50
    - ball 17,35,52 16,8,9 a-- mirror=x
    - box 0,38,14 28,4,4 a--
  ruined_tower stone moss:
    - cylinder 0,0,0 92,92,58 hole=72 masonry
    - box -38,0,56 15,30,44 masonry
    - box -27,-27,56 15,30,32 masonry turn=45
    - box 0,-38,56 30,15,20 masonry
    - door 0,44,0 34 dark/a
    - rubble 30,30,0 44,44,10
  cave stone dark:
    - rock 0,-12,0 96,72,100 rough top=60
    - rock 36,18,0 32,48,62 rough mirror=x
    - arch 0,20,0 50,30,62 rough hole=76
    - arch 0,18,0 44,28,56 b glow
  adit stone wood:
    - rock 0,-30,0 124,104,100 rough top=80
    - rock 40,14,0 34,50,60 rough mirror=x
    - box 0,16,0 40,34,54 dark glow
    - box 21,32,0 7,8,56 b mirror=x
    - box 0,18,54 56,38,8 b planks
  barrow grass stone: ["dome 0,-4,0 100,92,100 rough", "box 0,32,0 24,24,52 dark glow", "trilithon 0,42,0 42,24,68 b/b"]
  portal_tree bark fey:
    - cylinder 0,0,0 76,76,84 top=66 streaks
    - rod 48,0,0 20,0,28 thick=14 around=7
    - arch 0,30,0 30,16,46 b glow
    - ball 0,0,72 42,30 leaf foliage crown=12:34,34,14
on_edge:
  cliff stone:
    - cylinder 0,-52,0 190,160,100 sides=7 top=80 turn=40 strata
    - cylinder -18,-4,0 104,90,62 sides=5 top=66 turn=10 strata
    - rock 22,22,0 60,48,24 rough
  wall stone: ["box 0,0,0 100,22,90 masonry", "box 0,0,90 100,28,10 b+"]
  ruined_wall stone moss:
    - box 0,0,0 100,28,62 masonry
    - box -12,0,62 76,28,20 masonry
    - box -20,0,82 40,28,18 masonry
    - rock 36,0,60 26,26,12 capped
    - dome 0,10,0 30,20,18 b foliage scatter=1:40,0,0
  low_ruined_wall stone moss:
    - box 0,0,0 100,28,70 masonry
    - rock 0,0,66 36,28,34 capped row=2:-30,0,-8
    - rock 20,22,0 22,18,26 capped
  drystone stone: ["box 0,0,0 100,24,76 top=90 masonry", "rock -40,0,70 24,24,30 b row=5:20,0,0"]
  railing iron:
    - rod -40,0,0 -40,0,92 thick=2.6 row=5:20,0,0
    - cone -40,0,88 6,12 b row=5:20,0,0
    - box 0,0,20 100,3,4 row=2:0,0,52
  balustrade marble: ["box 0,0,0 100,16,14 row=2:0,0,86", "ball -38,0,8 13,84 b row=4:25,0,0"]
