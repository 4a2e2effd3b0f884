# The plain solids, and the small things that other shapes are made of.
by_footprint:
  box stone: box 0,0,0 100,100,100
  cylinder stone: cylinder 0,0,0 100,100,100
  cone stone: cone 0,0,0 100,100,100
  ball stone: ball 0,0,0 100,100,100
  dome stone: dome 0,0,0 100,100,100
  pyramid stone: pyramid 0,0,0 100,100,100
  roof clay: roof 0,0,0 100,100,100 shingles
  blades grass: blades 0,0,0 100,100,100 sides=16
  patch earth: patch 0,0,0 112,112,100 rough
  puddle water earth: ["patch 0,0,0 100,90,50 b rough", "patch 0,0,0 80,68,80 glow", "patch -10,-6,0 26,12,100 a+ glow"]
  litter earth straw: ["patch 0,0,0 8,6,60 scatter=50:62,62,30", "patch 0,0,0 7,5,70 b scatter=30:56,56,30"]
  spill straw: ["patch 0,0,0 170,170,20 b stain", "litter 0,0,0 110,110,100"]
  carpet moss: ["patch 0,0,0 190,190,30 stain", "dome 0,0,0 12,12,90 b+ scatter=14:50,50,0"]
  trodden earth: ["patch 0,0,0 250,250,50 stain", "patch 0,0,0 9,7,80 a- scatter=3:46,46,10"]
  mire earth water:
    - patch 0,0,0 290,290,30 stain
    - patch 0,0,0 16,7,50 a- scatter=7:46,46,10
    - patch 0,0,0 18,11,70 b glow scatter=1:30,30,0
  scorch dark earth: ["patch 0,0,0 150,150,40 stain", "patch 0,0,0 7,5,70 b scatter=9:30,30,20"]
  sticks bark: rod -18,0,30 18,4,50 thick=3.5 scatter=7:30,30,20
  pebbles stone: ["rock 0,0,0 17,14,100 scatter=5:36,36,0", "rock 0,0,0 10,9,60 b scatter=8:44,44,0"]
  shingle stone: ["patch 0,0,0 220,220,4 stain", "rock 0,0,0 20,17,100 scatter=7:56,56,0", "rock 0,0,0 12,10,60 b scatter=16:66,66,0"]
  table wood: ["box 0,0,88 90,60,12 planks", "box 38,22,0 6,7,88 a- mirror=xy"]
by_height:
  fire flame light:
    - cone 0,0,0 44,70 glow scatter=4:14,14,0
    - cone 0,0,0 46,100 glow
    - cone 13,13,0 30,58 b glow
  barrel wood iron:
    - cylinder 0,0,0 64,50 top=122 streaks
    - cylinder 0,0,50 78,50 top=82 streaks
    - cylinder 0,0,20 74,7 b row=2:0,0,54
    - cylinder 0,0,99 54,1.5 a+
  crate wood:
    - box 0,0,0 96,96,98 planks
    - box 45,45,0 12,12,100 a- mirror=xy
    - box 0,45,0 100,11,12 a- mirror=y row=2:0,0,88
    - box 45,0,0 11,100,12 a- mirror=x row=2:0,0,88
  sack canvas rope: ["ball 0,0,-8 72,66,94 rough", "cylinder 0,0,80 18,20 b top=180"]
  pot clay dark: ["ball 0,0,-4 74,88", "cylinder 0,0,76 32,23 top=135", "cylinder 0,0,99 32,1 b"]
  bucket wood water: ["cylinder 0,0,0 62,70 top=125 streaks", "cylinder 0,0,70 64,1 b", "arch 0,0,66 76,5,38 iron hole=86"]
  basket straw wine: ["bowl 0,0,0 130,70 rough", "ball 0,0,50 36 b scatter=8:38,38,12"]
  cartwheel wood iron:
    - wheel 0,0,0 100,9,100 a- hole=80
    - rod -44,0,50 44,0,50 thick=7
    - rod -22,0,12 22,0,88 thick=7 mirror=x
    - wheel 0,0,40 20,16,20 b
  skull bone dark:
    - ball 0,0,14 90,104,86
    - box 0,28,0 50,44,36
    - ball 19,44,38 25 b mirror=x
  horned_skull bone:
    - skull 0,0,0 66 a/dark
    - rod 24,0,48 70,0,58 b thick=15 mirror=x
    - rod 68,0,56 76,8,100 b thick=14 top=0 mirror=x
  candle plaster light: ["cylinder 0,0,0 26,66", "ball 0,0,66 24,34 b glow"]
  lantern iron light: ["box 0,0,0 48,48,8", "box 0,0,8 40,40,56 b glow top=125", "pyramid 0,0,64 66,66,36"]
  crystal fey: ["cylinder 0,0,0 22,72 sides=5 top=135", "cone 0,0,72 30,28 a+ sides=5"]
  spear wood steel: ["rod 0,0,0 0,0,84 thick=3.5", "cone 0,0,80 9,20 b sides=4"]
  arrow wood plaster:
    - rod 0,0,0 0,0,96 a- thick=5
    - box 0,0,72 14,3,28 b top=130
  sword steel brass: ["box 0,0,0 6,2,74 top=150", "box 0,0,72 32,5,5 b", "rod 0,0,76 0,0,100 bark thick=6"]
  axe steel wood: ["rod 0,0,10 60,0,100 b thick=8", "box 4,0,0 38,6,30 tilt=30 top=60"]
  shield wine steel: ["wheel 0,0,0 100,7,100 b", "wheel 0,0,8 84,9,84", "ball 0,2,38 24 b"]
  figure marble:
    - cylinder 0,0,0 30,22,56 top=70
    - cylinder 0,0,54 21,16,26 top=135
    - ball 0,0,82 16,18
    - rod -15,0,78 -18,4,50 thick=8
    - rod 15,0,78 26,10,66 thick=8
    - rod 27,11,0 27,11,100 b thick=3
  fish steel: ["ball 0,0,0 30,12,76", "cone 0,0,100 30,6,34 a- tilt=180"]
  book wine plaster:
    - box -32,0,0 64,84,10 tilt=16 mirror=x
    - box -29,0,10 56,76,12 b tilt=16 mirror=x
  floating_book plum plaster:
    - book 0,0,84 36
    - ball 0,0,30 4 fey glow scatter=4:12,12,40
  window dark wood: ["box 0,0,0 84,8,100 b", "box -18,0,10 30,12,36 mirror=x row=2:0,0,44"]
  door wood stone: ["arch 0,0,0 62,6,100 b", "arch 0,0,0 48,9,92 planks"]
