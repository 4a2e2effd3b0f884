package project

// OrderSettings are the order's keys in propmaster.yaml.
type OrderSettings struct{}
