#!/bin/sh
# Makes the workbook, the sprites and the tiles that the tutorials start from. It needs Go, Chromium and LibreOffice.
set -eu
cd "$(dirname "$0")/../.."
. docs/pictures/tools.sh
files=$PWD/docs/tutorials/files

soffice "-env:UserInstallation=file://$work/office" --headless --convert-to xlsx --outdir "$work" docs/pictures/source/lakeside.csv >/dev/null
cp "$work/lakeside.xlsx" "$files/lakeside/props.xlsx"
screenshot "file://$PWD/docs/pictures/source/ground.svg" 96,32 "$files/lakeside/maps/ground.png"

# The sprites are blockouts. Without the hashes in their batch.yaml, they count as real art.
mkdir -p "$work/art/assets/requests"
cp docs/pictures/source/lakeside.csv "$work/art/assets/requests"
echo 'tile: {size: [32, 32], projection: top-down}' >"$work/art/propmaster.yaml"

# deliver FOLDER AUTHOR ID...
deliver() {
	folder=$files/$1
	author=$2
	shift 2
	propmaster -C "$work/art" order blockout >/dev/null
	mkdir -p "$folder"
	printf 'author: %s\nanchors:\n' "$author" >"$folder/batch.yaml"
	for id; do
		cp "$work"/art/assets/batches/*/"$id.png" "$folder"
		grep -h "^  $id: \[" "$work"/art/assets/batches/*/batch.yaml >>"$folder/batch.yaml"
	done
}
deliver lakeside/sprites modeller-a oak_1 oak_2 fern reeds mushrooms
deliver deliveries/round-2 modeller-b barrel
propmaster -C "$work/art" order set barrel 'look=barrel #4f7fd0' >/dev/null
deliver deliveries/round-1 modeller-b pine barrel chest
