version: "2"
run:
  build-tags: [consumers]
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, gocritic, intrange, nilerr, nolintlint, revive, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    errcheck:
      # Text goes to buffered writers, whose Flush reports the first failure.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
  exclusions:
    rules:
      # Closing what was only read cannot lose anything. Writes go through safefile, which checks.
      - linters: [errcheck]
        source: 'defer .*\.Close\(\)'
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
