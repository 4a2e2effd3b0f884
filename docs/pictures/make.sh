#!/bin/sh
# Makes every picture in this folder. Those of the reference project need Go, Chromium and pngquant. The scripts at the end say what else they need.
set -eu
cd "$(dirname "$0")/../.."
. docs/pictures/tools.sh
propmaster demo "$work/demo" >/dev/null

# draw NAME FLAGS...
draw() {
	name=$1
	shift
	propmaster -C "$work/demo" bake render --out "$work/$name.png" "$@" >/dev/null
	keep "$work/$name.png" "$name"
}
view() { draw "$@" --size 640x400 --time 12:00; }
verb() { draw "$@" --size 560x320; }

draw hero --near 1778,1157 --zoom 0.45 --size 1100x480 --time 12:00

view meadow --site poppy_drifts --zoom 0.5
view forest-edge --site forest_hem:4 --zoom 0.5
view bridge --site stone_bridges:2 --zoom 0.5
view farmland --site fields --zoom 0.4
view square --site town:3 --zoom 0.6
view harbour --site harbour --zoom 0.5
view cliff --site cliff_foot:5 --zoom 0.5
view graveyard --site graveyard:3 --zoom 0.6
view ruin --site ruin:4 --zoom 0.6
view battlefield --site battlefield --zoom 0.45
view watchtower --site watchtower:2 --zoom 0.4
view mine --site abandoned_mine:2 --zoom 0.7
draw overview --overview --size 640x480

verb verb-scatter --site poppy_drifts:3 --zoom 0.5
verb verb-at --site graveyard:2 --zoom 0.5
verb verb-border --site cliff_foot:2 --zoom 0.5
verb verb-plots --site fields:2 --zoom 0.4
verb verb-along --site stone_bridges:4 --zoom 0.5
verb verb-against --near 604,483 --zoom 0.9
verb verb-compose --near 1326,705 --zoom 1
verb compose-facade --near 812,366 --zoom 1
verb compose-terrace --near 1733,1089 --zoom 0.7
verb verb-ambient --near 1210,362 --zoom 1 --time 12:00
verb verb-detail --site wayside_shrines --zoom 1 --time 12:00

serve "$work/demo"
go run ./cmd/internal/dev/drive/shot "$address" "at=614,462&zoom=0.6&tile=616,458&time=12:00" 1100 620 "$work/viewer.png"
kill "$server"
keep "$work/viewer.png" viewer

view town-with-life --near 1159,282 --zoom 0.55
rm "$work"/demo/assets/rules/life-*.yaml
propmaster -C "$work/demo" bake >/dev/null
view town-without-life --near 1159,282 --zoom 0.55

go run ./cmd/internal/dev/gallery
pngquant 256 --nofs --strip --force --ext .png docs/pictures/blockouts.png

docs/pictures/statics.sh
docs/pictures/web.sh
docs/pictures/surroundings.sh
docs/pictures/tutorials.sh
