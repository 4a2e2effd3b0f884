package mapping

import (
	"image"
	"slices"

	"github.com/propmaster/propmaster/internal/diag"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// Part is where a tile of a stamp belongs among a map's layers.
type Part string

// The parts of a stamp, from the bottom up.
const (
	GroundPart    Part = "ground"
	PropsPart     Part = "props"
	OverPart      Part = "over"
	CollisionPart Part = "collision"
)

// Parts lists them all.
var Parts = []Part{GroundPart, PropsPart, OverPart, CollisionPart}

func (m *Mapping) readStampLayers(n *yaml.Node) {
	m.stampLayers = map[Part][]selector{}
	read := func(part Part) func(*yaml.Node) {
		return func(n *yaml.Node) {
			for _, item := range n.OneOrMore() {
				m.stampLayers[part] = append(m.stampLayers[part], selector{item.Text(), item.Pos})
			}
		}
	}
	n.Read(yaml.Keys{"ground": read(GroundPart), "props": read(PropsPart), "over": read(OverPart), "collision": read(CollisionPart)})
}

// IsOver reports whether a layer is drawn over the game's characters.
func (r *Reading) IsOver(l *tilemap.Layer) bool {
	return r.Over != nil && slices.Index(r.Map.Layers, l) >= slices.Index(r.Map.Layers, r.Over)
}

// GroundAt returns the ground of one of the map's tiles, and whether it is solid. Off the map there is none.
func (r *Reading) GroundAt(tile image.Point) (ground string, solid bool) {
	at := tile.Sub(r.Origin)
	if !at.In(image.Rectangle{Max: r.Size}) {
		return "", true
	}
	i := at.Y*r.Size.X + at.X
	return r.Legend[r.Terrain[i]].Ground, r.Marks[i]&Solid != 0
}

// TopGround returns the highest layer of terrain that is under the characters, or else the lowest layer of all.
func (r *Reading) TopGround() *tilemap.Layer {
	top := r.Map.Layers[0]
	for _, l := range r.Map.Layers {
		showsGround := hasValues(r.Map) && r.Roles[l] == IgnoredLayer && l.Ours == "" && l.Sense != tilemap.Markers
		if (r.Roles[l] == GroundLayer || showsGround) && !r.IsOver(l) {
			top = l
		}
	}
	return top
}

// PartOf returns the part of a stamp that a layer's tiles would be. It is empty for a layer that holds no props, such as the lowest.
func (r *Reading) PartOf(l *tilemap.Layer) Part {
	switch role := r.Roles[l]; {
	case l.Kind != tilemap.TileLayer || role == IgnoredLayer || role.IsMarking() || l.Sense == tilemap.Values:
		return ""
	case role == CollisionLayer:
		return CollisionPart
	case r.IsOver(l):
		return OverPart
	case role != GroundLayer:
		return PropsPart
	case l != lowestLayer(r.Map):
		return GroundPart
	}
	return ""
}

// StampLayers returns the layers that a part of a stamp may be written to, the first choice first. If the mapping names none
// that this map has, they go by their roles, and what has no layer of its own goes with the props.
func (r *Reading) StampLayers(part Part, diags *diag.List) (layers []*tilemap.Layer) {
	for _, name := range r.mapping.stampLayers[part] {
		i := slices.IndexFunc(r.Map.Layers, func(l *tilemap.Layer) bool {
			return l.Kind == tilemap.TileLayer && l.Ours == "" && name.matches(l.Name, l.Path)
		})
		if i >= 0 {
			layers = append(layers, r.Map.Layers[i])
		} else {
			diags.Warnf(name.pos, "%s has no layer of tiles %q", r.Map.Start.File, name.name)
		}
	}
	if len(layers) > 0 {
		return layers
	}
	for _, l := range r.Map.Layers {
		if r.PartOf(l) == part && (part != GroundPart || l == r.TopGround()) {
			layers = append(layers, l)
		}
	}
	if part == GroundPart || part == OverPart && len(layers) == 0 {
		layers = append(layers, r.StampLayers(PropsPart, new(diag.List))...)
	}
	return layers
}

// IsCalled reports whether a name is that of a layer, its path, or a group around it.
func IsCalled(l *tilemap.Layer, name string) bool { return selector{name, l.Pos}.layer(l) }
