# The engines that load our exports, and the checks on the scripts that drive them.
packages=(godot3-server tiled)
if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
  sudo=$([ "$(id -u)" = 0 ] || echo sudo)
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
fi
cd .ci/catalog
npm ci --ignore-scripts --no-audit --no-fund
npx eslint .
npx tsc
