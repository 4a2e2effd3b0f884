# Cross-compiles every release archive, unoptimised to save time, then unpacks and runs the one for this machine.
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
go run ./cmd/internal/dev/release -quick -version v0.0.0 -out "$out"
here=propmaster_v0.0.0-quick_linux_$(go env GOARCH)
PROPMASTER_ARCHIVE="file://$out/$here.tar.gz" go test -tags consumers -run '^TestConsumerSnippetsForCI$/archive' ./cmd/internal/gate
cd "$out"
sha256sum --quiet --check SHA256SUMS
tar -xzf "$here.tar.gz"
grep -q 'spf13/cobra' "$here/THIRD-PARTY.txt"
test "$("$here/propmaster" --version)" = "propmaster v0.0.0-quick"
"$here/propmaster" init valley >/dev/null
"$here/propmaster" -C valley build >/dev/null
