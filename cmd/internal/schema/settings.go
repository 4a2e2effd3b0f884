package schema

import (
	"strings"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/catalog/export"
)

func settingsFile() node {
	return file("A Propmaster project's settings. Each has a default.", keys{
		"paths": object(keys{
			"requests": text().is("The order's folder, or its one file."), "tracking": text().is("The file of owners, due dates and verdicts."),
			"batches": text().is("The folder of deliveries."), "catalog": text().is("The packed catalog's folder."),
			"rules": text().is("The folder of placement rules."), "worlds": text().is("The folder that has a folder for each world."),
			"build": text().is("The folder for bakes and reports."),
		}).is("Where the project's parts are."),
		"tile": object(keys{
			"size":       pair(whole(1, 4096)).is("A tile's width and height in pixels."),
			"projection": oneOf("isometric", "top-down", "topdown", "orthogonal").is("Isometric, or else top-down by any of its names."),
			"metres":     number(0.01, 1000).is("The length of a tile's side."),
		}).is("Ties pixels, tiles and heights together."),
		"twins": either(list(suffixes()), suffixes()).is("Sets of facing suffixes, each for south, east, north and west."),
		"order": orderSettings(),
		"usage": usageSettings(),
		"build": object(keys{
			"keep_going": truth().is("Run the later steps after one has found faults. The build still fails."),
		}).is("How propmaster build runs."),
		"bake": object(keys{
			"budget":            whole(0, 1<<20).is("The most statics that a region should hold; no limit by default."),
			"day_minutes":       number(1, 1440).is("The length of the game's day; 36 by default."),
			"leash_metres":      number(1, 1000).is("How far a creature may be from whoever deals with it; 18 by default."),
			"square_memory_mib": whole(1, 1<<20).is("The video memory that the busiest square may need; 64 by default."),
		}).is("The bake's limits."),
		"godot": object(keys{
			"scenes":            named(matching(`^res://.*\.t?scn$`, "res://props/chest.tscn")).is("Your own scenes, by a prop's id, a family, a glob or tag:NAME."),
			"terrain_collision": truth().is("Give water, rock and buildings their collision; true by default."),
		}).is("How a bake is exported to Godot."),
	}.with(catalogSettings()))
}

func suffixes() node {
	n := pair(text())
	n.MaxItems = 4
	return n
}

func orderSettings() node {
	columns := keys{}
	for field := range strings.FieldsSeq("id group description footprint height blocks on tags size frames look status done owner due priority notes facings anchor") {
		columns[field] = text().is("Your header for the field " + field + `, or "" if the order has none.`)
	}
	return object(keys{
		"columns":  object(columns).is("Your headers, where they are not understood."),
		"statuses": named(oneOf("ordered", "blockout", "in_progress", "delivered", "retake", "approved", "on_hold", "cut")).is("Your words for states."),
		"dates":    oneOf("dmy", "mdy").is("How to read a date such as 3/4/2027."),
		"due":      matching(`^\d{4}-\d\d-\d\d$`, "2027-06-30").is("When the whole order is due, for the burn-down."),
		"facings":  either(words(), named(words())).is("The facings that a row orders, such as [NE, NW, SE, SW]: for every group, or by group."),
		"track":    oneOf("props", "models").is("With models, the facings of a prop share one row, one owner and one verdict."),
		"totals": object(keys{
			"by":  words().is("Columns to group by, such as Milestone."),
			"sum": words().is("Columns to add up, such as Cost."),
		}).is("What status and the workbook's Summary group by and add up."),
		"private":  words().is("Columns that reach no vendor's workbook, brief or site: your own, Notes or Priority."),
		"readonly": words().is("Order files that are never written: names or globs, or true for all."),
	}).is("How the order is read.")
}

func usageSettings() node {
	waiver := object(keys{
		"prop": text().is("An id or a pattern."), "id": text().is("The same as prop."), "reason": text().is("Why it is let through."),
		"for": oneOf("unused", "strict", "baked", "missing", "unapproved", "broken").is("The check that it is excused from; unused by default."),
	}, "reason")
	return object(keys{
		"sources":  words().is("Globs of the game's own files that place props. One that starts with ! leaves files out."),
		"named_in": words().is("Keys and functions whose strings always name a sprite, such as icon, findRegion or image:4 for a fourth argument."),
		"suffixes": words().is("What the game adds to a sprite's name at run time, such as _hover. A prop with one is used if its stem is."),
		"loaded":   words().is("Folders and globs of sprites that the game loads whole. One that starts with ! names those that it does not, although a pattern fits them."),
		"allow":    when("reason", waiver, either(list(waiver), named(text()))).is("Props that the gate lets through, each with a reason."),
		"baseline": text().is("The file of known faults, which do not fail the gate."),
	}).is("The gate.")
}

func catalogSettings() keys {
	packing := keys{
		"max_size": whole(0, 16384).is("The most that a page measures, in pixels; 0 leaves it to the catalog."),
		"padding":  whole(0, 256).is("The gap between sprites, in pixels."),
	}
	selection := keys{"group": words().is("Only these groups."), "tag": words().is("Only props with one of these tags."), "sprites": words().is("Only sprites that match these patterns.")}
	art := object(selection.with(keys{
		"palette":         either(text(), list(matching(`^#?[0-9a-fA-F]{6}([0-9a-fA-F]{2})?$`, "#6f7a66"))).is("Only these colours: a list, or a palette's file."),
		"max_colors":      whole(1, 1<<24).is("The most colours in one sprite."),
		"never_brightest": oneOf("red", "green", "blue").is("In no pixel does this exceed both others by more than the tolerance."),
		"tolerance":       whole(0, 255).is("For never_brightest; 0 by default."),
		"allow":           oneOrMore(oneOf(catalog.Flaws()...)).is("The merge's checks of the art that are turned off for these sprites."),
		"max_memory":      matching(`^\d+(\.\d+)? *([KkMmGg][Ii]?)?[Bb]$`, "64 MiB").is("The most video memory, at four bytes a pixel."),
	}))
	exportKeys := packing.with(selection, keys{
		"format": oneOf(export.Formats()...).is("The engine's format."), "out": text().is("The folder to write to."),
		"name":         text().is("What the files' names start with; atlas by default."),
		"approved":     truth().is("Export each prop's last approved version, and no other art."),
		"template":     text().is("A Go text/template that describes the pages, for any other engine."),
		"constants":    oneOrMore(text()).is("Write the ids as names, in the language of this file's extension."),
		"texture":      oneOf(export.Textures()...).is("The kind of file that a page is; png by default."),
		"quality":      whole(1, 100).is("Makes WebP lossy in its colours."),
		"by_place":     truth().is("Pack what is seen together onto the same small pages."),
		"used":         truth().is("Leave out what the gate finds unplaced."),
		"strict":       truth().is("Fail if the export would lack a placed prop."),
		"tight":        truth().is("Pack the sprites again, and do not keep the catalog's layout."),
		"extrude":      whole(0, 256).is("Repeat each frame's edge outward by this many pixels."),
		"bleed":        truth().is("Fill transparent pixels with the nearest colour."),
		"premultiply":  truth().is("Multiply colours by alpha."),
		"power_of_two": truth().is("Round pages up to powers of two."),
		"scales":       oneOrMore(number(0.01, 16)).is("Write a set of files at each of these scales."),
		"nearest":      truth().is("Scale without smoothing, for pixel art."),
	})
	exported := when("template", object(exportKeys, "template", "out"), object(exportKeys, "format", "out"))
	anchorDefault := object(keys{
		"group":  selection["group"],
		"tag":    selection["tag"],
		"canvas": pair(whole(1, 16384)).is("Only sprites of this width and height."),
		"anchor": batchSettings()["anchor"],
	}, "anchor")
	elsewhere := object(batchSettings().with(keys{"path": text().is("Its folder or zip. It may hold environment variables, as in $ART/trees.")}), "path")
	return keys{
		"ids":             idStyle(),
		"default_anchors": oneOrMore(anchorDefault).is("Anchors for the sprites that get none from their batch or the order. The first that fits is used."),
		"intake":          intake(),
		"pages":           object(packing).is("The catalog's pages."),
		"companions":      words().is("Suffixes of maps that go with a sprite, such as _normal."),
		"batches":         oneOrMore(either(text(), elsewhere)).is("Batches that lie elsewhere: each a path, or a path with any key of batch.yaml."),
		"art":             oneOrMore(art).is("Limits on colours and video memory. A broken one refuses the merge."),
		"exports":         oneOrMore(exported).is("Atlases that build keeps fresh."),
	}
}
