# Lints and type-checks the JavaScript of the site.
npm ci --prefix .ci/reports --no-audit --no-fund
.ci/reports/node_modules/.bin/eslint --config .ci/reports/eslint.config.js --max-warnings 0 reports
.ci/reports/node_modules/.bin/tsc --project .ci/reports
