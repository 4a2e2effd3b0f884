package project

import (
	"errors"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/usage"
)

func (p *Project) gateBakes(wanted bool) ([]usage.Bake, diag.List, error) {
	if !wanted {
		return nil, nil, nil
	}
	return nil, nil, errors.New("there is no bake: run propmaster bake")
}
