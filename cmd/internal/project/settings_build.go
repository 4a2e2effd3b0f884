package project

// BuildSettings are the build's keys in propmaster.yaml.
type BuildSettings struct {
	Build struct {
		// KeepGoing runs the later steps after one has found faults.
		KeepGoing bool `yaml:"keep_going"`
	} `yaml:"build"`
}
