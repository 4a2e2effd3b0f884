#!/bin/sh
# Makes the pictures of looks and of Godot, from the manual's own examples. It needs Go, pngquant, godot3 and xvfb-run.
set -eu
cd "$(dirname "$0")/../.."
. docs/pictures/tools.sh
game=$work/game
run() { propmaster -C "$game" "$@" >/dev/null 2>"$work/log" || { cat "$work/log" >&2; exit 1; }; }
mkdir "$game"
run init
run order blockout
run build

run bake export --format godot3 --out "$work/godot/world"
cp docs/pictures/source/godot/* "$work/godot"
XDG_DATA_HOME=$work XDG_CONFIG_HOME=$work xvfb-run -a godot3 --path "$work/godot" --audio-driver Dummy -s picture.gd >"$work/log" 2>&1 || true
keep "$work/godot/picture.png" godot

# The examples stand on a plain meadow.
sed -i -e '/^paths:/,$d' "$game/assets/worlds/main/world.yaml"

# example RULES EDIT PICTURE ZOOM draws one example of the manual alone, after an edit by sed.
example() {
	rm -f "$game"/assets/rules/*.yaml "$game"/assets/worlds/main/overrides.yaml
	sed -n "/^# assets\/rules\/$1.yaml/,/^\`\`\`/p" docs/reference/statics.md | sed -e '$d' -e "$2" >"$game/assets/rules/example.yaml"
	run bake
	run bake render --near 44,31 --zoom "$4" --size 400x260 --out "$work/$3.png"
	keep "$work/$3.png" "$3"
}
example wood '/vary:/d' vary-without 0.45
example wood '' vary 0.45
example mushrooms '' jitter-0 1
example mushrooms 's/jitter: 0/jitter: 0.4/' jitter 1
example loot '' data 0.8
