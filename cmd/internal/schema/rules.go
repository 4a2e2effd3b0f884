package schema

const (
	maxExtent = 128
	pickHelp  = `Write an id, a family, a glob such as "oak_*", tag:NAME, a $set or $vignette, a list, or names with weights. A name may hold {placeholders}.`
)

func rulesFile() node {
	return file("Propmaster's placement rules. The order of rules and files means nothing.", keys{
		"sets":      named(pick()).is("Named choices of props, used as $name. " + pickHelp),
		"vignettes": named(vignette()).is("Named groups that stand whole or not at all, used as $name."),
		"rules":     named(rule()).is("Rules by name. A name seeds its rule, so renaming it reshuffles it."),
	}, keys{"pick": pickForms(), "where": whereForms(), "part": part()})
}

func pick() node   { return ref("pick") }
func where() node  { return ref("where") }
func chance() node { return number(0, 1) }
func words() node  { return oneOrMore(text()) }

func span(lo, hi float64) node {
	return either(whole(lo, hi), matching(`^-?\d+ *\.\. *-?\d+$`, "3..6"))
}

func facing() node {
	return oneOf("s", "e", "n", "w", "any", "in", "out").is("The way that it faces: south is +y and east +x; in and out are from its part's centre.")
}

func following(most float64) node {
	return object(keys{
		"layer":   text().is("A number layer, such as danger."),
		"from":    number(0, most).is("The amount where the layer is 0."),
		"to":      number(0, most).is("The amount where the layer is 1."),
		"between": pair(number(0, 1)).is("Climb over this stretch of the layer only."),
	}, "layer", "from", "to")
}

func amount(most float64) node { return either(number(0, most), following(most)) }

func options() keys {
	return keys{
		"weight":   amount(1e6).is("How likely it is among the choices; 1 by default."),
		"where":    where().is("It is a choice only where this holds."),
		"chance":   chance().is("When this fails, the spot stays empty."),
		"facing":   facing(),
		"optional": truth().is("In a vignette: if it cannot stand, the rest still does."),
	}
}

func pickForms() node {
	weight := when("layer", following(1e6), either(number(0, 1e6), object(options())))
	return when("prop",
		object(options().with(keys{"prop": pick().is("What to place. " + pickHelp)}), "prop"),
		either(text(), list(pick()), named(weight)))
}

func whereForms() node {
	limits := object(keys{"min": node{Type: []string{"number"}}.is("The least."), "max": node{Type: []string{"number"}}.is("The most.")})
	value := either(text(), list(text()), limits)
	near := object(keys{
		"within":     whole(0, 256).is("How many tiles to look; 1 by default."),
		"terrain":    words().is("Terrains."),
		"ground":     words().is("land, water or rock."),
		"path":       words().is("Kinds of path, or any."),
		"settlement": words().is("Kinds of settlement, or any. The distance is to its edge."),
		"building":   words().is("Roles of buildings, or any."),
		"marker":     words().is("Kinds of marker."),
		"site":       words().is("Kinds of marker, or names of rules, that an at rule has made sites of."),
	})
	return open(keys{
		"terrain":    value.is("The terrain is one of these."),
		"ground":     value.is("The ground is land, water or rock."),
		"slope":      value.is("How much elevation (0 to 1) changes over 16 tiles, as {min, max}."),
		"settlement": value.is("The tile is in a settlement of these kinds, or any."),
		"quarter":    value.is("The tile is in one of these quarters, or any."),
		"path":       value.is("The tile is on a path of these kinds, or any."),
		"rise":       truth().is("The tile is higher than the mean of the ground 24 tiles away."),
		"square":     truth().is("The tile is on a square."),
		"near":       oneOrMore(near).is("Something is within some tiles. A list must all hold."),
		"not":        oneOrMore(where()).is("These conditions do not all hold. Of a list, none holds."),
		"any":        oneOrMore(where()).is("At least one of these holds."),
	}, value.is("A layer, or a key of the feature being dressed: names, or {min, max}."))
}

func rule() node {
	common := keys{
		"where":    where().is("The conditions that its spots must meet."),
		"priority": whole(-1e6, 1e6).is("Higher goes first; 0 by default."),
		"at_least": whole(0, 100_000).is("Find this many spots whatever the chance or density."),
	}
	some := common.with(keys{"chance": chance().is("The share of its spots that are used.")})
	placing := some.with(keys{"place": pick().is("What to put there. " + pickHelp)})
	return byKey(
		object(common.with(scatter()), "scatter", "density"),
		object(placing.with(at()), "at", "place"),
		object(placing.with(border()), "border", "place"),
		object(some.with(plots()), "plots"),
		object(placing.with(along()), "along", "place"),
		object(placing.with(against()), "against", "place"),
		object(some.with(compose()), "compose", "anchor", "pieces"),
		object(some.with(ambient()), "ambient", "routine"),
		object(common.with(detail()), "detail"),
	)
}

func drift() node {
	return object(keys{
		"size":  whole(2, 4096).is("About how many tiles a patch is across."),
		"cover": chance().is("The share of the ground that patches cover."),
		"name":  text().is("Rules that give the same name and size share their patches."),
	}, "size", "cover").is("Grow in patches that thin outward.")
}

func spread() keys {
	return keys{
		"density": amount(1).is("The chance for each tile that qualifies. It may follow a number layer."),
		"drift":   drift(),
		"spacing": whole(0, 256).is("No two of this rule's spots lie closer than this."),
	}
}

func turning() keys {
	return keys{
		"face":  oneOf("drawn", "camera", "any", "rock", "water", "path").is("How a vignette is turned: as drawn, to the camera, any way, or to the nearest rock, water or path."),
		"glade": whole(0, maxExtent).is("A radius kept free of scattered blockers, tall things and plots."),
	}
}

func scatter() keys {
	return spread().with(turning(), keys{
		"scatter": pick().is("Scatter these over an area. " + pickHelp),
		"each":    truth().is("at_least counts for each prop and vignette."),
	})
}

func at() keys {
	site := object(keys{"marker": words().is("Kinds of marker."), "settlement": words().is("Kinds of settlement.")})
	return turning().with(keys{
		"at":        either(text(), list(text()), site).is("Make a site at each marker of these kinds, or by {settlement: KINDS}."),
		"reach":     whole(0, maxExtent).is("How far to look for a fit; 16 by default."),
		"distance":  span(0, 1024).is("For a settlement: the distances from its centre to search."),
		"sightline": whole(0, maxExtent).is("Stretches the glade this many tiles towards the camera."),
		"bare":      whole(0, maxExtent).is("A radius kept free of all scatter."),
		"trample":   truth().is("Plots may reach into the glade, and lose their crops and fences there."),
		"back_to":   oneOf("rock", "water", "path").is("In place of face: turn away from the nearest of these."),
		"approach": object(keys{
			"length": whole(1, maxExtent).is("In tiles."), "width": whole(1, 16).is("In tiles; 1 by default."), "prop": pick().is("What covers it."),
		}, "length").is("A strip kept bare in front."),
	})
}

func border() keys {
	side := either(text(), list(text()), where())
	return keys{
		"border": side.is("Line the edge of these terrains, or of a whole where."),
		"meets":  side.is("Only where it meets this; everything else by default."),
		"corner": pick().is("Takes the place of two pieces on one tile's south and east sides."),
	}
}

func fence() keys {
	return keys{
		"corner": pick().is("The piece for a corner."),
		"gate":   pick().is("What stands in a gap, or beside it if it blocks."),
		"gaps":   span(1, 64).is("How many gaps; 1 by default."),
	}
}

func plots() keys {
	cover := keys{
		"prop": pick().is("What covers it."), "extra": pick().is("What stands here and there on it."), "density": chance().is("The share of its tiles that get an extra."),
	}
	fenced := object(fence().with(keys{"prop": pick().is("The fence's pieces."), "chance": chance().is("The share of plots that are fenced.")}), "prop")
	return keys{
		"plots":     pick().is("Cut the ground into fields, each with one of these crops."),
		"size":      pair(span(2, 64)).is("Ranges for the width and the height; [8..16, 6..12] by default."),
		"step":      pair(whole(1, 64)).is("Tiles between plants along a row, and between rows."),
		"stages":    words().is("The values of {stage}, youngest first."),
		"extra":     pick().is("One more thing somewhere in the plot."),
		"harvested": object(cover.with(keys{"chance": chance().is("The share of plots that are harvested.")}), "chance").is("Plots with something else in place of their crop."),
		"track":     object(cover.with(keys{"width": whole(1, 8).is("In tiles; 1 by default.")})).is("The ground between plots."),
		"fence":     when("prop", fenced, pick()).is("A fence around each plot."),
	}
}

func along() keys {
	return keys{
		"along":    words().is("Place things by paths of these kinds, or any."),
		"every":    span(1, 1<<20).is("A spot every so many tiles."),
		"spot":     oneOf("junction", "end", "ford").is("In place of every: a spot at each of these."),
		"crossing": text().is("In place of every: wherever the terrain or this named layer changes."),
		"side":     oneOf("either", "both", "left", "right", "on").is("Which side of the path; either by default."),
		"offset":   whole(0, 64).is("Free tiles between the path and the prop."),
		"span":     whole(1, 1024).is("Longer fords are left alone; 48 by default."),
		"parapet":  pick().is("Lines a bridge's open sides."),
		"pier":     pick().is("Stands in the water beside every third tile of a bridge."),
	}
}

func against() keys {
	spot := open(keys{"square": words().is("The squares of these kinds of settlement.")}, words().is("Kept-clear spots of this kind, by role."))
	return keys{
		"against": either(text(), list(text()), spot).is("Dress buildings of these roles, or any; {square: KINDS}; or kept-clear spots, as in {npc: merchant}."),
		"wall":    oneOrMore(oneOf("front", "side", "back", "door", "window", "between", "street", "body", "any")).is("Where by the building. body is its own sprite."),
		"count":   span(0, 1024).is("How many spots each gets."),
		"rows":    whole(0, 16).is("On a square: how many arcs; 0 is its middle."),
		"arc":     whole(1, 360).is("On a square: the degrees of each arc; 240 by default."),
		"every":   span(1, 256).is("On a square: tiles between spots; 3 by default."),
	}
}
