package schema

func compose() keys {
	return keys{
		"compose":   oneOrMore(oneOf("courtyard", "lane")).is("Put a balanced group in these spaces among buildings."),
		"anchor":    pick().is("The group's main piece."),
		"pieces":    pick().is("What is packed around the anchor."),
		"count":     span(1, 24).is("How many pieces; 2..5 by default."),
		"beside":    words().is("Roles of buildings; any by default."),
		"activity":  oneOf("middle", "wall", "door", "street").is("Where the group is drawn to."),
		"tries":     whole(1, 1000).is("How many layouts are scored; 30 by default."),
		"imbalance": number(0, 1).is("What to aim at; 0.15 by default."),
	}
}

func ambient() keys {
	home := object(keys{
		"door": words().is("The doors of buildings of these roles."), "yard": words().is("The yards of buildings of these roles."),
		"square": words().is("The squares of these kinds of settlement."), "marker": words().is("Markers of these kinds."), "prop": words().is("Planned props of these names."),
	})
	stop := object(keys{
		"do":     text().is("The activity, which is yours to name."),
		"for":    span(1, 3600).is("Seconds; 5..15 by default."),
		"at":     either(oneOf("anywhere", "home", "door"), object(keys{"prop": words().is("Planned props of these names.")}, "prop")).is("Where, within range."),
		"where":  where().is("Conditions on the place."),
		"chance": chance().is("The share of creatures that make the stop."),
		"lines":  words().is("Makes it a talk: those of one home meet, and say these in turn."),
	}, "do")
	return spread().with(keys{
		"ambient": pick().is("Animals or townsfolk that follow a routine, and never block."),
		"home":    home.is("Where they live. Without one, give a density."),
		"count":   span(1, 64).is("How many share a home."),
		"flock":   truth().is("They make each stop together."),
		"range":   whole(0, 48).is("How many tiles they stray from home; 6 by default."),
		"speed":   number(0.01, 100).is("Metres a second; 1 by default."),
		"hours":   matching(`^\d+ *\.\. *\d+$`, "6..20").is("When they are out, such as 6..20, or 20..4 for the night."),
		"height":  either(number(0.1, 10), matching(`^[\d.]+ *\.\. *[\d.]+$`, "0.86..1.14")).is("A range that scales the sprite."),
		"names":   pick().is("Names, written as props are: a list, weights or placeholders."),
		"looks":   named(pick()).is("Traits that are yours to name, such as outfit or hat, each with its choices."),
		"routine": oneOrMore(stop).is("The loop of stops."),
	})
}

func detail() keys {
	return keys{
		"detail":   pick().is("Small things that a game grows around its camera; [] for a footstep alone."),
		"density":  number(0, 64).is("Objects to a tile."),
		"drift":    drift(),
		"blend":    number(0, 8).is("How many tiles its borders are softened over; 1.5 by default."),
		"sway":     number(0, 1).is("How much the wind moves it."),
		"footstep": text().is("A sound tag."),
	}
}
