package world

import (
	"image/color"

	"github.com/propmaster/propmaster/internal/mapping"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/requests"
)

const maxClasses = 255

// Class is one name in a legend.
type Class struct {
	Name  string
	Color color.NRGBA
	// Ground is land, water or rock.
	Ground requests.Ground
}

func readLegend(n *yaml.Node) []Class {
	var legend []Class
	for _, e := range n.Entries() {
		c := readClass(e)
		for _, earlier := range legend {
			if earlier.Color == c.Color {
				e.Value.Errorf("%s has the same colour as %s", c.Name, earlier.Name)
			} else if requests.Fold(earlier.Name) == requests.Fold(c.Name) {
				e.Key.Errorf("%q is the same name as %q", c.Name, earlier.Name)
			}
		}
		if len(legend) == maxClasses {
			e.Key.Errorf("past the limit of %d names in a legend", maxClasses)
			break
		}
		legend = append(legend, c)
	}
	return legend
}

func readClass(e yaml.Entry) Class {
	c := Class{Name: e.Name, Ground: requests.OnLand}
	if e.Value.Kind != yaml.Map {
		c.Color = mapping.ReadColour(e.Value)
		return c
	}
	colour := func(n *yaml.Node) { c.Color = mapping.ReadColour(n) }
	e.Value.Read(yaml.Keys{
		"color": colour, "colour": colour,
		"ground": func(n *yaml.Node) {
			grounds := []string{"land", "water", "rock"}
			c.Ground = requests.Ground(grounds[n.OneOf("ground", grounds...)])
		},
	})
	if e.Value.Get("colour") == nil {
		e.Value.Require("color")
	}
	return c
}
