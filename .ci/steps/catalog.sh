# Installs the engines that load our exports, and checks the scripts that drive them.
cd .ci/catalog
npm ci --ignore-scripts --no-audit --no-fund
npx eslint .
npx tsc
