# Animals and people, and the small flora that grows around the camera. All face +y.
by_height:
  cat flame plaster:
    - ball 0,0,26 32,84,34
    - rod 9,26,0 9,26,40 thick=9 mirror=xy
    - ball 9,28,0 11,13,9 b mirror=xy
    - ball 0,32,28 22,18,26 b
    - ball 0,46,46 32,30,28
    - ball 0,58,50 14,10,11 b
    - cone 10,44,68 13,18 a- mirror=x
    - rod 0,-38,48 0,-56,70 thick=8
    - rod 0,-56,68 0,-50,100 a- thick=8
  dog hide plaster:
    - ball 0,0,34 32,92,36
    - rod 10,28,0 10,28,48 thick=10 mirror=xy
    - ball 0,36,38 24,22,32 b
    - rod 0,30,58 0,44,82 thick=21
    - ball 0,47,72 26,30,26
    - box 0,66,75 13,22,12 b
    - ball 0,78,81 8 dark
    - ball 14,43,70 7,14,26 a-- mirror=x
    - rod 0,-42,58 0,-62,84 b thick=8 top=50
  sheep snow dark:
    - rod 13,28,0 13,28,44 b thick=8 mirror=xy
    - ball 0,0,28 58,104,64 foliage
    - ball 0,0,44 26 foliage crown=18:20,40,28
    - ball 0,58,62 22,34,26 b
    - ball 15,50,76 16,7,7 b mirror=x
  hen clay wine:
    - rod 8,2,0 8,2,26 brass thick=4 mirror=x
    - ball 0,0,18 52,72,48
    - ball 0,-34,42 14,34,46 a-- roll=-20
    - ball 0,24,48 26,28,40 a+
    - ball 0,27,84 7,20,16 b
    - ball 0,38,60 7,8,13 b
    - cone 0,36,74 10,14 brass roll=90
  duck oldwood needle:
    - ball 0,0,-16 74,130,66
    - cone 0,-48,26 34,40 plaster roll=-60
    - ball 0,36,-4 54,50,50 bark
    - cylinder 0,42,40 24,20 plaster
    - ball 0,44,56 40,44,42 b
    - ball 0,74,66 22,36,11 brass
  goose snow flame:
    - rod 7,0,0 7,0,22 b thick=4 mirror=x
    - ball 0,0,16 42,70,38
    - cone 0,-28,38 22,22 roll=-65
    - rod 0,22,40 0,28,90 thick=11
    - ball 0,30,84 15,20,16
    - cone 0,38,91 9,14 b roll=90
  gull snow steel:
    - rod 7,4,0 7,4,30 brass thick=4 mirror=x
    - ball 0,0,24 44,92,44
    - ball 14,-12,38 24,88,30 b mirror=x
    - cone 0,-50,52 18,30 dark roll=-84
    - ball 0,34,56 28,30,42
    - cone 0,46,84 10,24 brass roll=95
  crow dark iron:
    - rod 7,4,0 7,4,30 thick=4 mirror=x
    - ball 0,0,24 44,88,46 a+
    - cone 0,-34,46 26,50 roll=-100
    - ball 0,32,58 30,34,40 a+
    - cone 0,44,82 13,28 b roll=95
  # The first colour is the clothes', and the second the hair's or the hat's.
  torso royal bark:
    - cylinder 0,0,44 25,17,20 top=84
    - cylinder 0,0,62 21,15,19 top=128
    - cylinder 0,0,58 24,17,3 bark
    - rod 14,0,78 18,2,56 thick=7.5 mirror=x
    - ball 18,3,49 7 tan mirror=x
    - ball 0,1,81 15,17 tan
    - ball 0,-2,86 16,14 b
  man royal bark: ["rod 5.5,0,2 5.5,0,48 oldwood- thick=9 mirror=x", "ball 5.5,2,0 9,14,7 dark mirror=x", "torso 0,0,0 100"]
  woman wine plaster: ["cylinder 0,0,0 38,32,58 top=56 streaks", "box 0,14,16 15,1,42 plaster roll=-7", "torso 0,0,0 100"]
  farmhand moss straw: ["man 0,0,0 92 a/bark", "cone 0,0,88 32,12 b", "rod 18,6,0 18,6,96 wood thick=2.4"]
  guard royal steel:
    - man 0,0,0 80 a/b
    - dome 0,0,74 15,9 b
    - cylinder 0,0,74 20,1.5 b
    - spear 16,4,0 100 wood/steel
    - shield -15,7,32 26 a/b
by_footprint:
  sprig grass: blades 0,0,0 26,26,100 sides=7
  sprigs grass: blades 0,0,0 18,18,90 sides=5 scatter=3:13,13,0
  floret light: ["blades 0,0,0 16,16,60 grass- sides=4", "flower 0,0,0 24,90 scatter=2:7,7,0"]
  grit stone: rock 0,0,0 8,7,90 scatter=3:12,12,0
  fallen_leaves earth straw: ["patch 0,0,0 12,8,60 scatter=3:16,16,30", "patch 6,6,0 10,7,90 b"]
