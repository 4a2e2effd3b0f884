# Installs the SARIF validator for the tests behind the tag consumers.
npm ci --prefix .ci/gate --ignore-scripts --no-audit --no-fund
chmod u+x .ci/gate/node_modules/@microsoft/sarif-multitool-linux/Sarif.Multitool

# Runs the gate on the reference project: by the rules' reach, and then against a bake.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
go build -o "$scratch/propmaster" ./cmd/propmaster
cd "$scratch"
./propmaster init felucca --sample felucca
./propmaster -C felucca world generate
./propmaster -C felucca usage --fail-unused
./propmaster -C felucca bake
./propmaster -C felucca usage --fail-unused --baked
