package importer

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// azgaar is what is read of a Full JSON export.
type azgaar struct {
	Info struct {
		Width, Height float64
		Seed          json.RawMessage
	}
	Pack struct {
		Cells    []azgaarCell
		Vertices []struct{ P [2]float64 }
		Features []entry[struct{ Type string }]
		Biomes   []struct{ Name string }
		Burgs    []entry[burg]
		States   []entry[struct{ Name, Type string }]
		Rivers   []entry[struct {
			Cells     []int
			Discharge float64
		}]
		Routes []entry[struct {
			Group  string
			Points [][]float64
		}]
		Markers []entry[struct {
			Type string
			X, Y float64
		}]
		Zones []entry[struct {
			Type  string
			Cells []int
		}]
	}
	Grid struct{ Cells []struct{ Temp float64 } }
	// BiomesData has the biomes' names in older exports.
	BiomesData struct{ Name []string }
}

type azgaarCell struct {
	// V are its vertices, P its middle, G its cell in the grid, and F its feature.
	V                  []int
	P                  [2]float64
	G, F, Biome, State int
	// H is its height, from 0 to 100, and Fl the water that flows through it.
	H, Fl float64
}

const seaLevel = 20

func (c *azgaarCell) land() bool { return c.H >= seaLevel }

type burg struct {
	Name             string
	X, Y, Population float64
	Cell             int
	Capital, Port    flag
}

// flag is set by true, or by any number but 0.
type flag bool

func (f *flag) UnmarshalJSON(data []byte) error {
	*f = flag(!slices.Contains([]string{"0", "false", "null", `""`, `"0"`}, string(data)))
	return nil
}

// entry is an item of a list. Its value is nil for the number that starts some lists, and for what the user has deleted.
type entry[T any] struct{ value *T }

func (e *entry[T]) UnmarshalJSON(data []byte) error {
	var head struct{ Removed flag }
	if !bytes.HasPrefix(data, []byte("{")) {
		return nil
	} else if err := json.Unmarshal(data, &head); err != nil || head.Removed {
		return err
	}
	e.value = new(T)
	return json.Unmarshal(data, e.value)
}

// live returns the entries that are there.
func live[T any](entries []entry[T]) (values []*T) {
	for _, e := range entries {
		if e.value != nil {
			values = append(values, e.value)
		}
	}
	return values
}

// item returns an item of a list, or the zero value if there is none there.
func item[T any](list []T, i int) (value T) {
	if i >= 0 && i < len(list) {
		return list[i]
	}
	return value
}

func parseAzgaar(data []byte) (*azgaar, error) {
	a := &azgaar{}
	err := json.Unmarshal(withoutMark(data), a)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("this is not Azgaar's Full JSON as it is known here: %s is %s", wrong.Field, wrong.Value)
	} else if err != nil {
		return nil, fmt.Errorf("it is not valid JSON: %w", err)
	}
	switch info := a.Info; {
	case len(a.Pack.Cells) == 0 || len(a.Pack.Vertices) == 0:
		return nil, errors.New("this export has no cells or no vertices: in Azgaar's generator, export the JSON that is called full")
	case !(min(info.Width, info.Height) >= 1 && max(info.Width, info.Height) <= 1<<16):
		return nil, fmt.Errorf("the map's size is %gx%g: load it in a newer Azgaar's generator, and export it again", info.Width, info.Height)
	case !slices.ContainsFunc(a.Pack.Cells, func(c azgaarCell) bool { return c.land() }):
		return nil, errors.New("the map has no land")
	}
	for i, c := range a.Pack.Cells {
		if k := slices.IndexFunc(c.V, func(v int) bool { return v < 0 || v >= len(a.Pack.Vertices) }); k >= 0 {
			return nil, fmt.Errorf("the export is damaged: cell %d has the vertex %d, and there are %d", i, c.V[k], len(a.Pack.Vertices))
		}
	}
	return a, nil
}

func (a *azgaar) biomeName(i int) string {
	if len(a.Pack.Biomes) > 0 {
		return item(a.Pack.Biomes, i).Name
	}
	return item(a.BiomesData.Name, i)
}
