package project

// BakeSettings are the bake's keys in propmaster.yaml.
type BakeSettings struct{}
