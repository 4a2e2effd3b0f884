package schema

func mappingFile() node {
	numbers := oneOrMore(either(node{Type: []string{"integer"}}, matching(`^\d+ *(\.\.|-|–) *\d+$`, "16..31")))
	inLayer := text().is("It is in this layer or group.")
	tiles := object(keys{
		"terrain": text().is(`A terrain's name; "?" to keep the tile bare and warn; or ignore.`),
		"named":   text().is("Its property, wang colour or class is this."),
		"tileset": text().is("It is in this tileset."),
		"ids":     numbers.is("Its id in that tileset is among these numbers or ranges."),
		"gids":    numbers.is("The map numbers it so. Tiled changes these when a tileset grows, so prefer ids."),
		"layer":   inLayer,
		"kind":    text().is("With as: prop, what rules call that prop."),
		"solid":   truth().is("Whether nobody can walk there, whatever the tile and its name suggest."),
		"as":      oneOf("prop").is("In place of terrain: the tile is a hand-placed prop, though it is in a layer of terrain."),
	})
	objects := object(keys{
		"as":    oneOf("path", "marker", "keep_clear", "building", "settlement", "clearing", "area", "terrain", "prop", "collision", "ignore").is("What it stands for."),
		"layer": inLayer, "class": text().is("It has this class."), "name": text().is("It has this name."),
		"shape": oneOf("point", "polyline", "rectangle", "ellipse", "polygon", "tile", "text").is("It has this shape."),
		"kind":  text().is("What rules call it; its class or its name by default."),
		"width": whole(1, 64).is("For a line: its width in tiles."),
	}, "as")
	return file("What a Tiled or LDtk map means to Propmaster. Whatever is left out is guessed.", keys{
		"layers":  named(oneOf("terrain", "props", "over", "collision", "objects", "area", "number", "ignore", "guess")).is("What each layer or group is for."),
		"tiles":   list(tiles).is("The terrain of tiles. The first line that fits a tile wins."),
		"terrain": legend().is("Each terrain's ground, and its colour in pictures."),
		"stamps": object(keys{
			"ground":    oneOrMore(text()).is("For what lies on the ground, such as a lily."),
			"props":     oneOrMore(text()).is("For what stands among the characters, such as a trunk."),
			"over":      oneOrMore(text()).is("For what is drawn over them, such as a crown."),
			"collision": oneOrMore(text()).is("For what blocks."),
		}).is("The layers that bake export --tiles writes to. Of a list, the first that has the cell free is used."),
		"objects": list(objects).is("What objects stand for. The first line that fits an object wins."),
	})
}
