#!/bin/sh
# Makes the pictures of reference/surroundings.md. Each is the bake of the example under it, with the demo's sprites on a small map.
set -eu
cd "$(dirname "$0")/../.."
. docs/pictures/tools.sh
project=$work/demo
propmaster demo "$project" >/dev/null
rm -r "$project"/assets/rules/* "$project"/assets/worlds/*
world=$project/assets/worlds/main
mkdir "$world"

# shape TERRAIN X Y WIDTH HEIGHT [XML] is a rectangle, unless the XML says otherwise. A tile is 10 pixels.
shape() { printf '<object type="%s" x="%s0" y="%s0" width="%s0" height="%s0">%s</object>' "$@"; }
value() { printf '<properties><property name="value" value="%s"/></properties>' "$1"; }

# scene NAME SIDE ZOOM TERRAIN_SHAPES [DANGER_SHAPES]
scene() {
	cat >"$world/map.tmx" <<-MAP
		<map orientation="orthogonal" width="$2" height="$2" tilewidth="10" tileheight="10">
		<objectgroup name="Ground" visible="0">$(shape grass 0 0 "$2" "$2" '')$4</objectgroup>
		<objectgroup name="Danger">${5:-}</objectgroup>
		</map>
	MAP
	awk -v picture="$1.png" 'index($0, picture) { found = 1 } on && /^```/ { exit } on { print } found && /^```yaml/ { on = 1 }' \
		docs/reference/surroundings.md >"$project/assets/rules/example.yaml"
	propmaster -C "$project" bake >/dev/null
	propmaster -C "$project" bake render --near "$(($2 / 2)),$(($2 / 2))" --size 560x300 --zoom "$3" --out "$work/$1.png" >/dev/null 2>"$work/log" ||
		{ cat "$work/log" && exit 1; } # it always warns that the ground is drawn in flat colours
	keep "$work/$1.png" "$1"
}

echo 'layers: {Ground: terrain, Danger: number}' >"$world/mapping.yaml"
cat >"$world/world.yaml" <<'WORLD'
tiled: {map: map.tmx, mapping: mapping.yaml}
areas: [{name: old_heath, points: [[13, 15], [21, 12], [27, 19], [22, 27], [19, 21], [14, 24]]}]
WORLD

scene rule-near-prop 40 0.55 ''
scene rule-side 40 0.6 "$(shape cliff 14 13 9 5 '')$(shape cliff 19 15 7 5 '')"
scene rule-distance 110 0.2 "$(shape forest 23 23 64 64 '<ellipse/>')"
scene rule-area 40 0.5 ''
scene rule-number 50 0.4 '' "$(shape '' 14 0 22 50 "$(value 0.15)")$(shape '' 21 0 8 50 "$(value 1)")"
scene rule-at-most 12 0.7 ''
room="$(shape cliff 0 0 40 40 '')$(shape dirt 15 16 7 7 '')$(shape dirt 22 19 6 1 '')$(shape dirt 18 11 2 5 '')"
scene rule-corners 40 0.65 "$room"
scene rule-painted-road 40 0.55 "$(shape dirt 0 18 40 3 '')$(shape dirt 19 21 3 8 '')"
