# The start of a script that makes pictures. It is read from the repository's top folder.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -o "$work/bin/propmaster" ./cmd/propmaster
PATH=$work/bin:$PATH

# keep FILE NAME stores a picture as docs/pictures/NAME.png, with few colours so that it is small.
keep() { pngquant 128 --nofs --speed 1 --strip --force --output "docs/pictures/$2.png" "$1"; }

# screenshot URL WIDTH,HEIGHT FILE [FLAG]
screenshot() {
	as_root=$([ "$(id -u)" != 0 ] || echo --no-sandbox) # Chromium does not start as root without it
	chromium --headless $as_root --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update \
		--disable-sync --hide-scrollbars --user-data-dir="$work/browser" --timeout=8000 --window-size="$2" --screenshot="$3" ${4:-} "$1" >/dev/null 2>&1
}

# serve PROJECT FLAGS... starts a server, and sets $address and $server, which is its process.
serve() {
	served=$1
	shift
	: >"$work/address"
	propmaster -C "$served" serve --port 0 "$@" >"$work/address" 2>&1 &
	server=$!
	until address=$(grep -om1 'http://[^/ ]*' "$work/address"); do
		kill -0 "$server"
		sleep 1
	done
}
