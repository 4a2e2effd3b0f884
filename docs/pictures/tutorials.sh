#!/bin/sh
# Makes the pictures of the README, the glossary and the tutorials. It needs Go, Chromium, LibreOffice, pdftoppm and pngquant.
set -eu
cd "$(dirname "$0")/../.."
. docs/pictures/tools.sh
cp -r docs/tutorials/files "$work/files"
game=$work/files/lakeside
run() { propmaster -C "$game" "$@" >"$work/printed" 2>"$work/log" || { cat "$work/log" >&2; exit 1; }; }
run init
run catalog merge "$game/sprites"

run catalog list oak_1 --json
number() { tr -d ' \n' <"$work/printed" | sed -E "s/.*\"$1\":\{[^}]*\"$2\":([0-9]+).*/\1/"; }
sed -e "s/@W@/$(number source w)/g; s/@H@/$(number source h)/g; s/@AX@/$(number anchor x)/g; s/@AY@/$(number anchor y)/g" \
	-e "s/@TX@/$(number offset x)/g; s/@TY@/$(number offset y)/g; s/@TW@/$(number frame w)/g; s/@TH@/$(number frame h)/g" \
	docs/pictures/source/parts.svg >"$work/parts.svg"
cp "$game/sprites/oak_1.png" "$work"
screenshot "file://$work/parts.svg" 720,400 "$work/parts.png"
keep "$work/parts.png" parts

run review approve group:Plants
run sheet export "$work/tracker.xlsx"
soffice "-env:UserInstallation=file://$work/office" --headless --convert-to 'pdf:calc_pdf_Export:{"SinglePageSheets":{"type":"boolean","value":"true"}}' \
	--outdir "$work" "$work/tracker.xlsx" >/dev/null
pdftoppm -png -singlefile -r 64 -W 888 "$work/tracker.pdf" "$work/workbook"
keep "$work/workbook.png" workbook

run catalog merge "$work/files/deliveries/round-1"
serve "$game" --review --by art-lead
screenshot "$address/review.html#prop=barrel" 1240,620 "$work/desk.png"
kill "$server"
keep "$work/desk.png" desk

run catalog export --format love --out "$work/atlas" --tight
keep "$work/atlas/atlas-0.png" atlas

run catalog merge "$work/files/deliveries/round-2"
run world import "$game/maps/lake.tmx"
# dress FILE PICTURE saves a file of rules as the tutorial has it, and draws the map.
dress() {
	sed -n "\|^# assets/rules/$1|,/^\`\`\`/p" docs/tutorials/level-designer.md | sed '$d' >"$game/assets/rules/$1"
	run bake
	run bake render --out "$work/$2.png"
	keep "$work/$2.png" "$2"
}
dress woods.yaml lake-woods
dress small.yaml lake-dressed
