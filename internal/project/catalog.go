package project

// CatalogSettings are the catalog's keys in propmaster.yaml.
type CatalogSettings struct{}
