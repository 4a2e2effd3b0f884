package project

// UsageSettings are the usage's keys in propmaster.yaml.
type UsageSettings struct{}
