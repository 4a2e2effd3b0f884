#!/bin/sh
# Makes the pictures of the guide to the web export. It needs Go, Chromium and pngquant.
set -eu
cd "$(dirname "$0")/../.."
. docs/pictures/tools.sh

screenshot "file://$PWD/docs/pictures/source/boulder.svg" 576,48 "$work/boulder.png" --default-background-color=00000000
keep "$work/boulder.png" boulder

# walk PROJECT LINK WIDTH HEIGHT NAME
walk() {
	propmaster -C "$1" bake export --format web --out "$1/web" >/dev/null
	go run ./cmd/internal/dev/drive/shot "$1/web" "$2" "$3" "$4" "$work/$5.png"
	keep "$work/$5.png" "$5"
}

# The ridge is made from the guide's own files.
ridge=$work/ridge
propmaster init "$ridge" >/dev/null
echo 'tile: {size: [32, 32], projection: top-down}' >"$ridge/propmaster.yaml"
propmaster -C "$ridge" order blockout >/dev/null
mkdir "$ridge/assets/batches/boulders"
cp docs/pictures/boulder.png "$ridge/assets/batches/boulders"
awk -v root="$ridge" '/^```/ { file = "" } /^# assets\// { file = root "/" $2 } file { print >file }' docs/guides/web.md
propmaster -C "$ridge" build >/dev/null
walk "$ridge" 'at=12,28&zoom=1' 720 400 ridge

propmaster demo "$work/demo" >/dev/null
walk "$work/demo" 'time=12:00' 720 420 walk
