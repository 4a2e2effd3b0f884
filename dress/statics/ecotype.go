package statics

// Ecotype is a `detail` rule: small things that a game grows around its camera with package detail.
type Ecotype struct {
	Name string `json:"name"`
	// Terrains are those that it can lie on. A region's Ground says on which tiles it does.
	Terrains []string `json:"terrains"`
	Footstep string   `json:"footstep,omitempty"`
	// Density is objects to a tile, and Blend how many tiles its borders are smeared over, each way.
	Density float64 `json:"density"`
	Blend   float64 `json:"blend"`
	// Sway is how much the wind moves its objects, from 0 to 1.
	Sway  float64  `json:"sway"`
	Drift *Drift   `json:"drift,omitempty"`
	Props []Weight `json:"props"`
}

// Drift gathers an ecotype into patches about Size tiles across, on the share Cover of its ground.
type Drift struct {
	Name  string  `json:"name"`
	Size  int     `json:"size"`
	Cover float64 `json:"cover"`
}

// Weight is how likely one of the manifest's props is among an ecotype's.
type Weight struct {
	Prop   uint32 `json:"prop"`
	Weight uint32 `json:"weight"`
}

// Surface is what a tile offers to detail.
type Surface struct {
	// Ecotypes has bit i set if the manifest's ecotype i lies on the tile.
	Ecotypes uint64
	// Ground is 0 for land, 1 for water and 2 for rock.
	Ground uint8
	// Bare is set on paths, squares, clearings, buildings, decks, plots and reserved ground, where nothing grows.
	Bare bool
}

// Ground is the surface of each tile of a region, row by row.
type Ground [RegionSize * RegionSize]Surface
