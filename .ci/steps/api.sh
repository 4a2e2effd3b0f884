# Fails if a program that was written against a release would no longer compile.
module=$(go list -m)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
apidiff=$(go tool -modfile=.ci/api/go.mod -n apidiff)
"$apidiff" -m -w "$scratch/now" "$module"
while read -r commit; do
  mkdir "$scratch/$commit"
  git archive "$commit" | tar -x -C "$scratch/$commit"
  (cd "$scratch/$commit" && "$apidiff" -m -w api "$module")
  # The tool exits with 0 whatever it finds, and names each internal package that it skips on standard error.
  "$apidiff" -m -incompatible "$scratch/$commit/api" "$scratch/now" >"$scratch/breaks" 2>"$scratch/log" || { cat "$scratch/log" >&2; exit 1; }
  if [ -s "$scratch/breaks" ]; then
    echo "these changes break programs written against $commit:" >&2
    cat "$scratch/breaks" >&2
    exit 1
  fi
done <.ci/api/releases
