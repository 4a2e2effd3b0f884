package schema

func vignette() node {
	layout := keys{
		"map":      text().is("Rows of letters, drawn facing south. A dot is open ground."),
		"key":      named(pick()).is("What each letter of the map stands for."),
		"landmark": text().is("The letter that is the origin; the map's centre by default."),
		"parts":    oneOrMore(ref("part")).is("Shapes that lay out props."),
	}
	variant := object(layout.with(keys{"weight": number(0, 1e6).is("How likely this variant is; 1 by default.")}))
	return object(layout.with(keys{"variants": named(variant).is("One of these is added to the rest, by weight.")}))
}

func part() node {
	shape := func(name, description string, own keys, required ...string) node {
		return object(keys{
			name:       pick().is(description),
			"at":       pair(span(-maxExtent, maxExtent)).is("Its centre, from the origin."),
			"chance":   chance().is("The chance that it is there at all."),
			"where":    where().is("It is there only if this holds at the site."),
			"facing":   facing(),
			"optional": truth().is("Pieces that cannot stand are left out, and the rest stays."),
			"same":     truth().is("All its pieces are one choice."),
		}.with(own), append([]string{name}, required...)...)
	}
	size := keys{"size": pair(span(1, maxExtent)).is("The width and height, in tiles.")}
	fill := keys{"fill": chance().is("The share of its pieces that are there.")}
	floor := keys{"floor": pick().is("What covers the ground inside.")}
	round := keys{"radius": span(0, maxExtent).is("In tiles."), "count": span(0, 1024).is("How many pieces.")}
	bearing := whole(-360, 720)
	return byKey(
		shape("prop", "One prop or vignette.", nil),
		shape("building", "One prop, with the tiles before its door kept bare.", nil),
		shape("ring", "These, evenly around a circle.", round.with(fill), "radius", "count"),
		shape("arc", "These, evenly between two bearings.", round.with(fill, keys{
			"from": bearing.is("0 is south, 90 east and 180 north; 90 by default."), "to": bearing.is("The last bearing; 270 by default."),
		}), "radius", "count"),
		shape("rows", "These, in a grid.", size.with(fill, keys{"step": pair(whole(1, 64)).is("Tiles from one to the next; [2, 2] by default.")}), "size"),
		shape("yard", "This fence, around a rectangle.", size.with(floor, fence()), "size"),
		shape("rooms", "These walls, cut into rooms.", size.with(floor, keys{
			"broken": chance().is("The share of wall that is gone; 0.25 by default."), "rubble": pick().is("What lies where wall is gone."), "corner": fence()["corner"],
		}), "size"),
		shape("loose", "These, at random, wherever they fit.", size.with(round), "count"),
	)
}
