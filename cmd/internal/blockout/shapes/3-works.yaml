# What people make and leave about: goods, tools, carts, boats, camps and engines of war.
by_height:
  post wood: ["box 0,0,0 14,14,92", "pyramid 0,0,92 17,17,8 b"]
  milestone stone wine: ["arch 0,0,0 56,32,100 rough", "box 0,16,50 30,2,22 b"]
  signpost wood pale:
    - rod 0,0,0 0,0,100 thick=6
    - box 14,0,80 44,4,11 b
    - box 0,14,64 4,44,11 b
    - box -14,0,50 44,4,11 b-
  lamp_post iron light: ["cylinder 0,0,0 11,12 top=50", "rod 0,0,0 0,0,78 thick=4", "lantern 0,0,76 25"]
  hanging_lamp wood light:
    - rod 0,0,0 0,0,100 thick=5
    - rod 0,-4,94 0,26,94 thick=4
    - rod 0,0,76 0,16,94
    - lantern 0,23,68 24 iron/b
  torch wood flame: ["rod 0,0,0 0,0,76 thick=5", "fire 0,0,72 28 b/light"]
  banner wine brass:
    - rod 0,0,0 0,0,96 wood
    - ball 0,0,94 6 b
    - rod -15,2,90 15,2,90 wood thick=2
    - box 0,3,46 26,1,44
    - roof 0,3,46 1,26,10 turn=90 tilt=180
    - wheel 0,4,62 13,1,13 b
  torn_banner wine oldwood:
    - rod 0,0,0 16,0,100 b
    - rod 0,2,92 30,2,88 b thick=2
    - box 6,3,50 9,1,41
    - box 15,3,66 9,1,24 a-
    - box 24,3,56 8,1,33
  flag wine plaster:
    - rod 0,0,0 0,0,100 wood
    - box 11,1,72 21,1,25 turn=6
    - box 30,0,70 18,1,25 a- turn=-14
    - wheel 17,3,78 12,2,12 b
  wall_flag wine brass: ["rod -16,-14,98 16,-14,98 wood", "box 0,-14,46 26,1,52", "wheel 0,-13,66 14,1,14 b"]
  shop_sign wood brass:
    - rod 0,-24,0 0,-24,100 bark thick=4
    - rod 0,-24,96 0,14,96 iron
    - box 0,-3,62 3,32,28
    - log 0,-3,67 5,18,18 b
  wayside_shrine wood slate:
    - box 0,0,0 26,26,10 stone
    - box 0,0,10 12,12,42
    - box 0,0,50 32,22,32
    - arch 0,11,53 20,2,26 light glow
    - roof 0,0,80 34,46,20 b turn=90
  scarecrow wine straw:
    - rod 0,0,0 0,0,80 wood thick=4
    - rod -34,0,66 34,0,66 b thick=6
    - box 0,0,61 52,9,11
    - box 0,0,34 28,11,36 top=76
    - ball 0,0,72 17 canvas
    - cone 0,0,86 32,14 b
  dummy straw wood:
    - box 0,0,0 36,36,5 b
    - rod 0,0,0 0,0,60 b thick=6
    - ball 0,0,36 30,46 streaks
    - ball 0,0,80 20
    - rod -30,0,68 30,0,68 b thick=5
    - shield -28,4,48 28 wine/iron
  target straw wine:
    - rod 26,4,0 8,-4,90 wood thick=5 mirror=x
    - wheel 0,4,28 72,10,72
    - wheel 0,5,40 48,10,48 b hole=60
    - wheel 0,5,57 14,11,14 b
  totem wood wine:
    - cylinder 0,0,0 18,84 streaks
    - box 0,0,22 21,21,12 b row=2:0,0,24
    - box 0,0,68 56,4,9 b-
    - horned_skull 0,3,78 26 bone/bone
  chimes wood steel: ["rod -14,0,0 -14,0,100 thick=4", "rod -16,0,96 26,0,96", "rod -2,0,62 -2,0,94 b row=4:8,0,1"]
  gallows oldwood rope:
    - box 0,0,0 50,40,12 planks
    - box -16,0,12 6,6,88
    - box 4,0,94 46,6,6
    - rod -16,0,74 4,0,95 thick=4
    - rod 20,0,94 20,0,66 b thick=2
    - wheel 20,0,56 9,2,11 b hole=60
  churn steel: ["cylinder 0,0,0 50,62", "cylinder 0,0,62 50,20 top=56", "cylinder 0,0,82 32,18 b"]
  skep straw wood: ["table 0,0,0 90,110,30 b", "dome 0,0,30 68,70 courses", "ball 0,31,32 13 dark"]
  cauldron iron grass:
    - fire 24,0,0 36 flame/light around=5
    - ball 0,0,14 104,86
    - cylinder 0,0,82 84,14 hole=84
    - cylinder 0,0,98 70,2 b glow
  anvil iron bark:
    - stump 0,0,0 50 b/pale
    - box 0,0,50 34,24,28 top=60
    - box 0,0,78 66,28,22
    - cone 32,0,88 22,36 tilt=90
  chopping_block bark steel: ["stump 0,0,0 52 a/pale", "axe 0,0,48 52 b/wood", "log 0,0,0 36,14,14 pale scatter=4:60,60,0"]
  grindstone stone wood:
    - box 0,16,0 60,8,56 b top=30 mirror=y
    - wheel 0,0,24 76,18,76 rough
    - rod 0,-24,60 0,36,60 iron thick=6
  shovel wood steel: ["dome 0,0,0 60,16 earth rough", "rod 0,0,20 14,0,100 thick=5", "box 0,0,4 20,3,26 b tilt=10"]
  ladder wood: ["rod 9,16,0 7,-12,100 mirror=x", "rod -9,13,12 9,13,12 thick=2.4 row=7:0,-3.6,13"]
  anchor iron:
    - rod 0,0,6 0,0,86 thick=9
    - arch 0,0,42 76,9,42 hole=76 tilt=180
    - rod -24,0,72 24,0,72 b thick=8
    - wheel 0,0,82 18,6,18 hole=50
  bollard wood rope: ["cylinder 0,0,0 36,92 streaks", "cylinder 0,0,46 44,20 b courses", "dome 0,0,92 40,8"]
  buoy wine plaster: ["dome 0,0,0 70,30", "cone 0,0,20 44,56 b", "ball 0,0,76 24"]
  drum hide wine:
    - cylinder 0,0,0 84,90 b top=124 streaks
    - cylinder 0,0,88 108,10 a+
    - rod 0,0,102 60,30,100 bone thick=7
  throne oldwood bone:
    - box 0,0,0 70,66,10 stone
    - box 0,2,10 44,40,24
    - box 0,-16,10 46,9,66 planks
    - box 24,2,10 8,42,38 a- mirror=x
    - horned_skull 0,-14,72 28 b/b
  stool wood: ["rod 36,0,0 22,0,86 a- thick=12 around=3", "cylinder 0,0,84 88,16"]
  helmet steel wine: ["dome 0,0,0 110,80", "cylinder 0,0,0 140,8 a-", "box 0,0,70 12,70,30 b"]
  stuck_sword steel brass: ["sword 0,0,-6 106 tilt=14", "dome 0,0,0 40,7 earth"]
  shell bone bloom: ["dome 0,0,0 190,150,100 streaks", "cone 70,0,30 70,110 b tilt=90"]
  pump iron stone:
    - box 0,8,0 44,56,20 b
    - box 0,14,20 32,34,1 water
    - cylinder 0,-10,20 15,68
    - rod 0,-10,66 0,14,62 thick=7
    - rod 0,-10,96 26,-14,62 thick=4
  dovecote plaster clay:
    - rod 0,0,0 0,0,54 wood thick=7
    - cylinder 0,0,52 34,26 sides=6
    - ball 15,0,60 7 dark around=6
    - cone 0,0,78 48,22 b shingles
by_footprint:
  barrels wood iron: ["barrel -20,-18,0 44,100", "barrel 22,-8,0 44,100 a-", "barrel -6,22,0 40,86 a+"]
  cask wood iron: ["box 22,0,0 8,56,26 a- mirror=x", "log 0,0,12 72,56,88 courses", "log 22,0,10 5,59,92 b mirror=x"]
  crates wood: ["crate -21,-8,0 42,52", "crate 23,10,0 40,48 b turn=14", "crate -12,-6,52 36,46 a+ turn=-12"]
  sacks canvas rope: sack 0,0,0 52,92 scatter=4:26,26,0
  pots clay dark: pot 0,0,0 40,90 scatter=4:28,28,0
  baskets straw wine: basket 0,0,0 30,90 scatter=3:28,28,0
  produce wine wood: ["box 0,0,0 70,52,66 b courses", "ball 0,0,56 14,34 scatter=14:28,19,10"]
  bales canvas rope:
    - box -21,0,0 40,66,50 rough row=2:42,0,0
    - box 0,0,50 66,42,49 a+ rough
    - box 14,0,50 3,44,50 b- mirror=x
  bundle hide rope: ["ball 0,0,0 44,34,90 rough", "log 0,0,62 50,16,38 b", "box 10,0,0 3,35,70 a-- mirror=x"]
  chest wood brass:
    - box 0,0,0 60,38,60 courses
    - log 0,0,24 60,38,76
    - log 20,0,22 5,40,80 b mirror=x
    - box 0,20,42 9,3,22 b
  hoard brass wine:
    - dome 0,0,0 74,70,56 foliage
    - chest -12,-14,20 70,70,80 wood/a
    - rock 0,0,22 8,14 b scatter=6:28,28,18
  bottles moss: ["pot 0,0,0 16,95 a/b scatter=4:24,24,0", "log 0,0,0 20,8,36 scatter=2:34,34,0"]
  coil rope: ["cylinder 0,0,0 50,50,100 hole=46 courses", "rod 22,8,14 44,32,14 thick=5"]
  net_heap rope flame:
    - dome 0,0,0 50,44,90 foliage scatter=3:16,16,0
    - ball 0,0,40 8,40 b scatter=6:30,30,10
  woodpile bark pale:
    - wheel -34,0,0 17,56,35 row=5:17,0,0 row=2:0,0,32
    - wheel -25,0,63 17,56,35 row=4:17,0,0
    - wheel -34,0,4 13,57,27 b row=5:17,0,0 row=2:0,0,32
    - wheel -25,0,67 13,57,27 b row=4:17,0,0
  logs bark pale:
    - log 0,-26,0 94,26,52 row=3:0,26,0
    - log 0,-13,46 88,26,52 row=2:0,26,0
    - log 0,-26,6 95,20,40 b row=3:0,26,0
    - log 0,-13,52 89,20,40 b row=2:0,26,0
  planks pale:
    - box 30,0,0 6,64,20 a-- mirror=x
    - box 0,-18,20 94,16,48 courses row=3:0,18,0
    - box 2,-6,68 90,30,32 a+ courses
  wreckage oldwood: box 0,0,10 56,9,12 tilt=-14 scatter=8:26,26,36
  haystack straw wood:
    - cylinder 0,0,0 76,76,36 top=116 streaks
    - dome 0,0,35 92,92,54 streaks
    - rod 0,0,80 0,0,100 b thick=2
  stook straw: ["sheaf 20,0,0 70,100 a/rope tilt=-12 around=4"]
  bench wood:
    - box 0,4,42 90,28,9 planks
    - box 36,4,0 7,24,42 b- mirror=x
    - box 36,-11,42 6,4,56 b- mirror=x
    - box 0,-9,68 90,4,30
  stone_bench stone: ["box 0,0,72 90,36,28 a+", "box 30,0,0 16,28,72 b mirror=x"]
  laid_table wood plaster:
    - table 0,0,0 94,74,78
    - box 0,38,38 84,16,8 a- mirror=y
    - box 34,38,0 5,12,38 a-- mirror=xy
    - cylinder -24,6,78 16,4 b row=3:24,-6,0
    - pot 10,-10,78 22 clay/dark
  wares wood wine: ["table 0,0,0 100,100,70", "box 0,0,56 92,62,15 canvas", "ball 0,0,70 16,26 b scatter=9:36,20,0"]
  workbench wood steel: ["table 0,0,0 100,90,76", "box -14,0,76 44,16,10 pale turn=12", "box 30,8,76 12,20,24 b"]
  trough wood water: ["box 0,0,0 88,40,96 top=108 courses", "box 0,0,96 84,32,2 b"]
  tub wood water: ["cylinder 0,0,0 58,58,98 top=114 planks", "cylinder 0,0,98 57,57,1 b", "cylinder 0,0,30 63,63,10 iron"]
  rack wood: ["rod 42,14,0 42,0,100 thick=5 mirror=xy", "rod -46,0,94 46,0,94 thick=4.5"]
  fish_rack steel wood: ["rack 0,0,0 100,100,100 b", "fish -30,0,50 42 row=6:12,0,0"]
  herb_rack moss wood: ["rack 0,0,0 100,100,100 b", "cone -28,0,54 18,40 foliage row=4:19,0,0"]
  hide_rack hide wood: ["rack 0,0,0 100,100,100 b", "wheel 0,2,18 68,3,72 sides=7 rough"]
  net_rack rope wood:
    - rack 0,0,0 100,100,100 b
    - rod -36,0,94 -34,12,14 thick=1.6 row=10:7.6,0,0
    - rod -36,11,20 36,11,20 thick=1.6 row=7:0,-1.6,11
    - ball -30,12,10 8,9 flame row=4:20,0,0
  weapon_rack wood steel:
    - rack 0,0,0 90,90,64
    - spear -26,8,0 100 roll=-6 row=3:16,0,0
    - shield 26,12,0 36 wine/b roll=-10
  laundry plaster royal:
    - rod 47,0,0 47,0,100 wood thick=5 mirror=x
    - rod -47,0,94 47,0,94 rope thick=1.6
    - box -29,0,48 22,2,46
    - box -2,0,62 20,2,32 b
    - box 26,0,52 24,2,42 a-
  bunting wine light:
    - rod 47,0,0 47,0,100 wood thick=4 mirror=x
    - rod -47,0,94 47,0,94 rope thick=1.4
    - box -36,0,76 9,1,18 row=3:30,0,0
    - box -21,0,75 9,1,19 b row=3:30,0,0
  hitching_rail wood: ["box 40,0,0 7,12,100 mirror=x", "log 0,0,74 96,10,16 b+"]
  barrier wood wine:
    - box -38,0,0 10,22,46
    - rod -46,0,30 10,0,98 plaster/b stripes thick=9
    - box -44,0,22 12,24,14 stone
  notice_board wood plaster:
    - box 36,0,0 7,7,90 a- mirror=x
    - box 0,0,40 72,5,44 planks
    - box -20,3,52 15,2,22 b row=3:20,0,-3
    - roof 0,0,86 92,30,14 a-
  window_box bloom wood:
    - box 0,-44,56 62,18,20 b
    - ball -24,-44,72 16,18 leaf row=4:16,0,0
    - ball -26,-40,84 11,14 row=5:13,0,0
  wall_lantern iron light:
    - box 0,-49,78 8,3,22
    - rod 0,-48,96 0,-24,96 thick=3
    - rod 0,-48,82 0,-32,96 thick=2
    - pyramid 0,-26,88 18,18,8
    - box 0,-26,76 13,13,12 b glow
  ivy leaf:
    - ball -24,-48,0 30,10,26 foliage row=3:24,0,4
    - ball -30,-47,22 30,10,26 a+ foliage row=3:22,0,7
    - ball -26,-48,44 30,10,26 foliage row=2:26,0,10
    - ball -18,-47,70 34,10,30 a+ foliage
  campfire flame stone:
    - patch 0,0,0 66,66,2 dark
    - rock 30,0,0 17,17,24 b around=9
    - rod -18,0,6 14,0,22 bark thick=7 around=3
    - fire 0,0,10 60,90 a/light
  ashes dark stone:
    - patch 0,0,0 70,70,20 rough
    - rock 30,0,0 16,16,100 b around=8
    - rod -16,0,30 14,0,50 a+ thick=6 around=3
  spit clay wood: ["campfire 0,0,0 90,90,54 flame/stone", "rack 0,0,0 100,100,100 b", "ball 0,0,66 46,22,32"]
  beacon wood flame: ["rod 30,0,0 16,0,62 thick=8 around=4", "bowl 0,0,58 74,14 iron", "fire 0,0,66 90,34 b/light"]
  forge stone flame:
    - box 0,0,0 84,76,34 masonry
    - box 0,8,34 56,44,2 b glow
    - box 0,-22,34 60,32,66 top=56 masonry
    - fire 0,10,34 22 b/light
  kiln clay flame:
    - dome 0,0,0 94,94,76 masonry
    - cylinder 0,0,68 20,20,32 a-
    - arch 0,40,0 30,16,34 dark
    - fire 0,48,0 22 b/light
  well stone clay:
    - cylinder 0,0,0 70,70,30 hole=72 masonry
    - cylinder 0,0,0 52,52,20 water-
    - box 31,0,28 6,7,48 wood mirror=x
    - log 0,0,56 62,8,7 wood
    - bucket 0,0,36 16 wood/water
    - roof 0,0,74 84,72,26 b shingles
  well_sweep wood stone:
    - cylinder 28,0,0 56,20 b hole=70 masonry
    - rod -16,0,0 -16,0,58 thick=9
    - rod -48,0,30 28,0,100 thick=5
    - rod 28,0,100 28,0,32 rope thick=2
    - rock -46,0,22 18,14 b
  dry_fountain marble moss:
    - cylinder 0,0,0 96,96,24 sides=8 hole=86
    - cylinder 0,0,0 84,84,12 b sides=8 foliage
    - cylinder 0,0,12 12,12,70 streaks
    - bowl 0,0,76 44,44,16 tilt=14
  fountain marble water:
    - cylinder 0,0,0 96,96,20 sides=8 hole=86
    - cylinder 0,0,0 84,84,15 b sides=8
    - cylinder 0,0,14 12,12,44
    - bowl 0,0,50 44,44,12
    - cylinder 0,0,60 37,37,1 b
    - ball 0,0,60 6,40 ice glow
    - leaf 0,0,62 26,3,30 ice glow top=-120 around=6
  stall wine plaster:
    - box 43,30,0 4,5,78 wood mirror=xy
    - box 0,26,0 86,42,30 wood planks
    - ball 0,30,29 13,10 a+ row=3:17,0,0
    - ball -17,30,29 13,10 a row=2:-17,0,0
    - ball -30,41,29 11,8 b- row=5:15,0,0
    - roof 0,-4,78 100,76,22 stripes
    - box 0,34,72 100,1,7 stripes
  stocks oldwood:
    - box 0,0,0 80,60,12 planks
    - box 30,0,12 8,8,88 mirror=x
    - box 0,0,64 70,6,28 a+
    - wheel -18,0,72 9,7,12 dark row=3:18,0,0
  cage iron wood:
    - box 0,0,0 80,80,8 b row=2:0,0,92
    - rod -36,36,8 -36,36,92 thick=2.6 row=6:14.4,0,0 around=4
    - bones 0,0,8 70,70,10 bone
  coop wood straw:
    - box 30,22,0 6,6,30 a- mirror=xy
    - box 0,0,26 70,54,42 planks
    - roof 0,0,66 86,74,34 b streaks
    - arch 0,27,28 18,2,26 dark
    - rod 0,28,28 0,50,0 a+ thick=10
  plough wood steel:
    - rod -46,0,40 22,0,46 thick=9
    - rod 10,4,14 46,16,100 thick=6 mirror=y
    - pyramid 14,0,14 26,30,60 b tilt=-100
    - cartwheel -34,10,0 56 a/iron
  harrow wood iron:
    - box 0,-30,60 84,7,30 row=4:0,20,0
    - box -34,0,70 7,76,30 a- row=3:34,0,0
    - rod -34,34,0 -34,34,60 b row=5:17,0,0
  barrow_cart wood earth:
    - box 0,0,40 40,34,50 top=135 courses
    - dome 0,0,84 44,36,16 b rough
    - cartwheel -30,0,0 60 a/iron
    - rod -28,8,34 48,17,66 thick=4 mirror=y
    - rod 18,13,0 18,13,50 thick=4 mirror=y
  cart wood canvas:
    - box -12,0,36 58,58,34 top=108 courses
    - ball -12,0,56 30,38 b rough scatter=5:18,14,4
    - cartwheel -12,35,0 72 a/iron mirror=y
    - rod 14,22,42 50,18,10 thick=5 mirror=y
  wagon wood straw:
    - box -4,0,24 78,56,28 top=106 courses
    - dome -4,0,50 80,62,50 b streaks
    - cartwheel -26,34,0 46 a/iron row=2:46,0,0 mirror=y
    - rod 34,0,26 50,0,8 thick=5
  covered_wagon canvas wood:
    - box -4,0,22 78,56,24 b top=106 courses
    - cartwheel -26,34,0 42 b/iron row=2:46,0,0 mirror=y
    - rod 34,0,24 50,0,8 b thick=5
    - arch -4,0,44 40,116,56 turn=90 rough
    - arch -4,0,46 26,117,42 dark turn=90
  broken_cart oldwood:
    - box -6,0,14 62,56,36 tilt=14 roll=10 courses
    - cartwheel -20,32,0 90 a/iron roll=-14
    - cartwheel 30,0,6 70 a/iron roll=84
    - wreckage 10,14,0 70,80,40
  mine_cart iron dark:
    - box 0,0,22 56,40,56 top=125 rough
    - heap 0,0,70 68,48,30 b/b+
    - wheel 18,22,0 20,5,36 a- mirror=xy
  rails iron oldwood: ["box -38,0,0 10,66,50 b row=4:25,0,0", "box 0,20,50 100,5,50 mirror=y"]
  timber_frame wood: ["box 38,0,0 10,12,90 mirror=x", "box 0,0,86 96,14,12 tilt=5", "rod 38,0,60 16,0,88 thick=6 mirror=x"]
  scaffold pale stone:
    - box 0,-14,0 76,30,56 b masonry
    - rod -44,34,0 -44,34,100 thick=4 row=3:44,0,0 mirror=y
    - box 0,22,42 96,28,3 planks row=2:0,0,38
    - rod -44,35,4 0,35,80 thick=3 mirror=x
  crane wood stone:
    - box 0,0,0 70,70,6 planks
    - rod -14,0,0 -14,0,86 thick=9
    - rod -30,0,62 48,0,100 thick=6
    - cartwheel -14,18,6 42 a/iron
    - rod 44,0,96 44,0,46 rope thick=1.6
    - crate 44,0,32 15 b
  sawhorse wood bark: ["rod 26,20,0 26,-12,90 thick=6 mirror=xy", "log 0,0,62 96,22,38 b", "log 0,0,67 97,16,28 pale"]
  tent canvas wood:
    - roof 0,0,0 92,88,92 turn=90 rough
    - roof 0,0,0 92.6,36,66 dark turn=90
    - rod 0,47,0 0,47,100 b thick=2.4 mirror=y
  pavilion plaster wine:
    - cylinder 0,0,0 88,88,46 top=92 stripes
    - cone 0,0,44 98,98,42 b
    - roof 0,36,0 16,26,42 dark turn=90
    - flag 0,0,62 38 b/a
  lean_to hide wood:
    - rod 42,30,0 42,30,96 b thick=4 mirror=x
    - box 0,6,0 66,44,6 straw rough
    - roof 0,-10,0 92,76,30 rough
    - box 0,8,74 96,76,5 roll=-22 streaks
    - box 0,-30,0 92,6,62 streaks
  bedroll wine canvas: ["box 4,0,0 76,40,50 rough", "wheel -34,0,0 18,42,100 b"]
  rug wine brass: ["box 0,0,0 88,70,70 b", "box 0,0,0 78,58,90 rough", "box 0,0,0 24,24,100 b turn=45"]
  stakes wood:
    - log 0,0,34 98,14,18 a-
    - rod -38,-30,0 -38,38,100 thick=13 top=15 row=4:25,0,0 mirror=y
  arrows wood plaster:
    - arrow 0,0,0 90 tilt=18 scatter=6:38,38,0
  dropped_arms steel wine:
    - shield -12,-30,20 44,44,250 b/a roll=88
    - rod -30,30,40 34,6,40 thick=4
    - rod 22,2,40 26,20,40 brass thick=4
  fallen_shield wine steel: ["cylinder 0,0,0 50,50,50 b", "cylinder 0,0,0 42,42,60", "dome 0,0,56 13,13,44 b"]
  cannon iron wood: ["box -8,0,12 50,36,34 b", "rod -34,0,56 46,0,84 thick=26 top=70", "cartwheel -2,24,0 64 b/a mirror=y"]
  shot iron: ["ball 9,9,0 18,58 mirror=xy", "ball 0,0,42 18,58"]
  catapult wood stone:
    - box 0,28,10 88,9,9 mirror=y
    - box -38,0,10 7,60,9 row=3:38,0,0
    - rod 14,28,14 14,22,64 thick=7 mirror=y
    - rod 40,28,14 14,22,60 thick=5 mirror=y
    - rod 14,-26,62 14,26,62 thick=8
    - rod 10,0,16 -40,0,88 a+ thick=7
    - rock -40,0,84 18,16 b
    - cartwheel 30,36,0 32 a/iron mirror=xy
  ballista wood rope:
    - rod 30,0,0 0,0,56 thick=7 around=3
    - rod -42,0,54 42,0,84 thick=9
    - rod 26,0,80 10,46,76 a- thick=6 mirror=y
    - rod 10,46,76 -30,0,64 b thick=2 mirror=y
  ram oldwood hide:
    - roof 0,0,36 78,76,64 b planks
    - box 32,30,10 6,7,36 mirror=xy
    - log 4,0,24 98,18,18
    - cartwheel 26,38,0 34 a/iron mirror=xy
  boat wood pale:
    - bowl 0,0,0 98,66,86 courses
    - cone 42,0,96 14,20,90 a- tilt=180
    - box -18,0,62 8,54,8 b row=2:32,0,0
    - rod -30,-10,86 24,40,100 b thick=4
  sailboat wood canvas:
    - bowl 0,0,0 98,70,14 courses
    - cylinder 0,0,9 80,54,2 pale- planks
    - cone 42,0,17 14,20,16 a- tilt=180
    - crate -26,0,10 9 pale
    - rod 8,0,4 8,0,72 thick=5
    - rod 46,3,24 -26,3,100 thick=3
    - sail 10,4,22 72,2,78 b
    - box -30,0,95 8,1,5 wine
  upturned_boat oldwood: ["dome 0,0,0 96,62,92 courses", "box 0,0,70 84,4,30 b-"]
  hull oldwood sand:
    - patch 0,0,0 130,130,1 b stain
    - box 0,0,0 96,7,9 a-
    - box 0,0,1 78,40,4 planks
    - rod -36,0,4 -36,34,22 a- thick=5 row=9:9,0,0 mirror=y
    - rod -36,-34,22 -36,-46,86 a- thick=5 row=9:9,0,0
    - rod -36,34,22 -36,44,52 a- thick=5 row=6:9,0,0
    - box -6,-32,16 70,3,46 courses roll=-14
    - box -22,34,14 34,3,22 courses roll=14
    - rod 46,0,4 56,0,100 thick=7
    - wreckage 20,40,0 40,50,20
  prow oldwood:
    - rod 20,0,0 50,0,100 a- thick=9
    - box 2,20,0 84,4,56 courses turn=-24 top=112 mirror=y
    - rod -34,38,0 -36,46,84 a- thick=6 row=3:20,-12,0 mirror=y
    - wreckage -40,0,0 50,70,24
  stern oldwood light:
    - box 0,0,0 70,56,70 courses top=124 tilt=-8
    - box -6,0,70 84,70,4 a+ planks tilt=-8
    - rod -46,32,70 -46,32,100 a- thick=4 row=4:22,0,4 mirror=y
    - box -14,33,42 10,3,14 dark row=2:22,0,3
    - box 44,0,0 16,4,60 a- tilt=14
  mast oldwood canvas:
    - rod -46,0,6 46,0,90 thick=11 top=60
    - rod 14,-44,40 22,44,70 thick=6
    - patch 6,6,0 54,84,34 b rough tilt=-8
  raft wood rope:
    - log 0,-36,0 96,18,26 row=5:0,18,0
    - box 34,0,24 5,92,6 b mirror=x
    - rod 40,40,20 40,40,100 thick=4 mirror=xy
  traps rope wood:
    - arch -20,0,0 34,50,54 planks row=2:40,4,0
    - arch 0,0,50 34,48,50 b planks turn=14
  star flame: rod 0,0,50 20,0,30 thick=9 top=20 around=5
  shells bone bloom: shell 0,0,0 7,90 scatter=5:34,34,0
  dam oldwood earth: ["dome 0,0,0 100,76,80 b rough", "rod -18,0,10 18,0,50 thick=4.5 scatter=26:40,26,46"]
  deck wood: ["box 0,0,-100 100,100,100 planks", "box 0,0,0 100,100,1 planks"]
  stone_deck stone: ["box 0,0,-100 100,100,100 masonry", "box 0,0,0 100,100,1 masonry"]
  piles oldwood rope: ["cylinder 0,0,0 18,18,92 streaks scatter=3:13,13,0", "cylinder 0,0,54 40,40,10 b"]
on_edge:
  fence wood: ["box 48,0,0 8,8,100 a- mirror=x", "box 0,0,34 100,5,13 b row=2:0,0,38"]
  picket plaster: ["box -40,2,0 11,3,100 row=5:20,0,0", "box 0,0,28 100,4,9 b- row=2:0,0,38"]
  wattle wood: ["rod -48,0,0 -48,0,100 a- thick=5 row=4:32,0,0", "log 0,0,6 100,7,17 b streaks row=5:0,0,16"]
  hedge leaf:
    - box 0,0,0 100,30,76 a- foliage
    - ball -38,0,34 40,42,66 foliage row=4:25,0,0
    - ball -34,14,66 7,7,9 b row=3:31,0,6
  palisade wood pale:
    - cylinder -40,0,0 20,20,84 streaks row=5:20,0,0
    - cone -40,0,84 20,20,16 b row=5:20,0,0
    - box 0,10,50 100,4,5 a-
  bone_fence bone oldwood:
    - rod -38,0,0 -32,6,100 thick=13 top=25 row=4:24,0,0
    - rod -50,0,30 50,0,30 b thick=8 row=2:0,0,28
    - skull 0,8,42 28 a/dark
  gate wood: ["box 48,0,0 9,9,100 a- mirror=x", "box 0,0,16 90,4,10 b row=3:0,0,28", "rod -42,2,18 42,2,78 b thick=5"]
  stile wood:
    - box 40,0,0 8,8,100 a- mirror=x
    - box 0,0,52 84,5,10
    - box 0,0,28 22,66,8 b+
    - box 0,26,0 8,8,28 a- mirror=y
