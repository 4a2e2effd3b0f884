package mapping

import (
	"cmp"
	"slices"

	"github.com/propmaster/propmaster/internal/tilemap"
)

// The words by which layers and objects are guessed.
const (
	collisionWords  = "collision collider collide collidable blocked blocker blocking obstacle solid wall impassable"
	groundWords     = "ground terrain floor background base"
	buildingWords   = "building house cottage hut inn tavern shop smithy barn temple church tower mill warehouse stable"
	settlementWords = "settlement capital city town village hamlet"
	overWords       = "over overhead above top roof canopy foreground front"
	hauntWords      = "spawn spawner respawn monster mob enemy enemies enemygroup encounter"
	areaWords       = "area zone region"
	playerWords     = "player hero start"
	passageWords    = "spawn start door gate entrance exit portal teleport warp stair npc"
)

// Role returns what a layer is for.
func (m *Mapping) Role(in *tilemap.Map, l *tilemap.Layer) Role {
	if l.Ours != "" || l.Kind == tilemap.ImageLayer || l.Sense == tilemap.OnlyLooks || l.Is(tilemap.Pinned) || l.Is(tilemap.Removed) {
		return IgnoredLayer
	}
	// A layer's own line wins over its group's.
	for _, matches := range []func(layerRule) bool{
		func(r layerRule) bool { return r.matches(l.Path) }, func(r layerRule) bool { return r.matches(l.Name) }, func(r layerRule) bool { return r.layer(l) },
	} {
		i := slices.IndexFunc(m.layers, matches)
		if i >= 0 && m.layers[i].role == GuessedLayer {
			break
		}
		if i >= 0 {
			return m.layers[i].role
		}
	}
	_, isFamiliar := Familiar(l.Name)
	switch {
	case l.Sense == tilemap.Values:
		return GroundLayer
	case l.Sense == tilemap.Markers:
		return ObjectsLayer
	case hasValues(in) && (isFamiliar || mentions(l.Path, groundWords)):
		return IgnoredLayer // the values say what the ground is
	case hasValues(in):
		return PropsLayer
	case mentions(l.Path, collisionWords):
		return CollisionLayer
	case l.Kind == tilemap.ObjectLayer:
		return ObjectsLayer
	case isFamiliar || m.mostlyGround(in, l):
		return GroundLayer
	}
	return PropsLayer
}

// mostlyGround reports whether a layer is the lowest, or has tiles that are mostly known to be terrain.
func (m *Mapping) mostlyGround(in *tilemap.Map, l *tilemap.Layer) bool {
	if all := words(l.Name); lowestLayer(in) == l || len(all) == 1 && among(all[0], groundWords) {
		return true
	}
	counts := map[tilemap.GID]int{}
	balance := 0
	for _, gid := range l.Cells() {
		counts[gid.Plain()]++
	}
	for gid, n := range counts {
		t := in.Tile(gid)
		if t == nil {
			continue
		}
		_, classIsTerrain := Familiar(t.Class)
		if t.Wang != [8]string{} || t.Properties.Get("terrain") != "" || classIsTerrain || m.rule(l, t, "") != nil && !m.rule(l, t, "").asProp {
			n = -n
		}
		balance -= n
	}
	return balance > 0
}

// guessUse returns what an object stands for. Its layer's role decides first, and then its shape and its names.
func guessUse(g tilemap.Grid, o *tilemap.Object, role Role) Use {
	switch {
	case o.Shape == tilemap.Text:
		return AsNothing
	case role == AreaLayer:
		return AsArea
	case o.Layer.Sense == tilemap.Markers && role == ObjectsLayer && (o.Tile == nil || !o.Tile.Set.Ours):
		return AsMarker
	case role == CollisionLayer || mentions(o.Class, collisionWords):
		return AsCollision
	case role == PropsLayer || o.Shape == tilemap.Picture:
		return AsProp
	case role == GroundLayer || o.Properties.Get("terrain") != "":
		return AsTerrain
	case o.Shape == tilemap.Polyline:
		return guessLine(o)
	case o.Shape == tilemap.Point:
		return guessPoint(o)
	}
	return guessArea(g, o)
}

// guessLine takes a line for a path, unless it is called after water or rock, as a river is.
func guessLine(o *tilemap.Object) Use {
	if terrain, ok := Familiar(kindOf(o, "")); ok && terrain.Ground != land {
		return AsTerrain
	}
	return AsPath
}

func guessPoint(o *tilemap.Object) Use {
	if mentions(o.Class+" "+o.Name, passageWords) {
		return AsKeepClear
	}
	return AsMarker
}

func guessArea(g tilemap.Grid, o *tilemap.Object) Use {
	_, isTerrain := Familiar(kindOf(o, ""))
	switch {
	case isHaunt(g, o):
		return AsNothing
	case mentions(o.Class, passageWords):
		return AsKeepClear
	case len(words(o.Class)) == 1 && mentions(o.Class, settlementWords):
		return AsSettlement
	case looksLikeBuilding(o):
		return AsBuilding
	case isTerrain && o.Class != "":
		return AsTerrain
	}
	return AsClearing
}

func looksLikeArea(o *tilemap.Object) bool {
	called := words(cmp.Or(o.Class, o.Layer.Name))
	return len(called) == 1 && among(called[0], areaWords)
}

func looksLikeBuilding(o *tilemap.Object) bool {
	called := mentions(o.Class+" "+o.Name+" "+o.Layer.Name, buildingWords)
	described := o.Properties.Get("door") != "" || o.Properties.Get("role") != ""
	return o.Shape == tilemap.Rectangle && (called || described)
}

// isHaunt reports whether an area is one where monsters appear. They need no bare ground, as the spot where a player arrives does.
func isHaunt(g tilemap.Grid, o *tilemap.Object) bool {
	const largestSpot = 4 // tiles
	size := tilemap.BoxOf(g.Outline(o)...).Size()
	called := cmp.Or(o.Class, o.Name+" "+o.Layer.Name)
	return mentions(called, hauntWords) && size.X*size.Y > largestSpot && !mentions(o.Class+" "+o.Name, playerWords)
}

// lowestLayer returns the designer's lowest layer of tiles that is not for collision, or nil.
func lowestLayer(in *tilemap.Map) *tilemap.Layer {
	for _, l := range in.Layers {
		if l.Kind == tilemap.TileLayer && l.Ours == "" && l.Sense != tilemap.OnlyLooks && !mentions(l.Path, collisionWords) {
			return l
		}
	}
	return nil
}

// seemsOver reports whether a layer is one that the game draws over its characters, by its name. A line of the mapping
// from before there was such a role calls it props, so that does not say otherwise.
func (r *reader) seemsOver(l *tilemap.Layer) bool {
	drawn := l.Kind == tilemap.TileLayer || slices.ContainsFunc(l.Objects, func(o *tilemap.Object) bool { return o.Tile != nil })
	return drawn && l.Sense != tilemap.Markers && l.Ours == "" && r.Roles[l] != CollisionLayer && !r.Roles[l].IsMarking() && l != lowestLayer(r.Map) && mentions(l.Path, overWords)
}

// IsOnlyCollision reports whether a layer of collision is a marking for the game, by its name. One called Walls also shows them.
func IsOnlyCollision(l *tilemap.Layer) bool { return !mentions(l.Name, "wall obstacle") }

// hasValues reports whether a map says what its cells mean apart from how they look.
func hasValues(in *tilemap.Map) bool {
	return slices.ContainsFunc(in.Layers, func(l *tilemap.Layer) bool { return l.Sense == tilemap.Values && l.Ours == "" })
}

// seemsSolid reports whether a value of a grid blocks, by its name. In a layer of collision, any that is not a known terrain does.
func seemsSolid(l *tilemap.Layer, t *tilemap.Tile) bool {
	_, isTerrain := Familiar(t.Class)
	return l.Sense == tilemap.Values && (mentions(t.Class, collisionWords) || mentions(l.Path, collisionWords) && !isTerrain)
}
