package schema

func idStyle() node {
	return oneOf("stem", "path").is("What a sprite's id is: its file's stem, or its path in the batch.")
}

func batchFile() node {
	return file("A batch of sprites for Propmaster. Every key is optional.", batchSettings())
}

func batchSettings() keys {
	measure := either(node{Type: []string{"number"}, Examples: []string{"32"}}, matching(`^-?[\d.]+ *(%|px)$`, "50%"))
	name := matching(`^((top|bottom)[-_ ](left|right|cent(re|er))|cent(re|er)([-_ ](left|right))?|visible[-_ ]bottom[-_ ]cent(re|er))$`, "bottom-centre")
	name.Examples = append(name.Examples, "visible-bottom-centre", "bottom-left", "bottom-right", "centre", "centre-left", "centre-right", "top-left", "top-centre", "top-right")
	anchor := either(name, pair(measure), object(keys{"x": measure.is("From the left: pixels, or a percentage."), "y": measure.is("From the top: pixels, or a percentage.")}, "x", "y"))
	animation := object(keys{
		"frames":    whole(1, 10_000).is("How many frames the sheet holds."),
		"grid":      pair(whole(1, 16384)).is("The sheet's columns and rows."),
		"size":      pair(whole(1, 16384)).is("In place of grid: a frame's width and height."),
		"fps":       number(0.001, 1000).is("Frames a second; 10 by default."),
		"durations": list(number(1, 1e6)).is("In place of fps: each frame's milliseconds."),
		"sprites":   words().is("The frames' ids in turn, if they are not numbered after the animation."),
		"loop":      truth().is("It starts again at its end; true by default."),
		"stack":     number(0.01, 256).is("The frames are slices of one model, from the lowest up. Each is drawn this many pixels above the one before."),
	})
	rectangle := pair(whole(-1<<24, 1<<24))
	rectangle.MinItems = 4
	rectangle.MaxItems = 4
	borders := pair(whole(0, 16384))
	borders.MinItems = 4
	borders.MaxItems = 4
	slice := object(keys{
		"name":   text().is("Its name."),
		"bounds": rectangle.is("Its x, y, width and height on the canvas."),
		"center": rectangle.is("The part that stretches, from the corner of its bounds."),
		"pivot":  pair(whole(-1<<24, 1<<24)).is("A point, from the corner of its bounds."),
	}, "name", "bounds")
	return keys{
		"stills":     words().is("Numbered sprites, or their folders, that are no frames of an animation."),
		"borders":    named(borders).is("Nine-patches by id or pattern: left, top, right and bottom, in pixels."),
		"slices":     named(oneOrMore(slice)).is("Named rectangles of a canvas, by id or pattern."),
		"scale":      number(0.0625, 100).is("The art is this many times the project's size, and is resized. It wins over an atlas's own scale."),
		"name":       text().is("The batch's name; its folder's by default."),
		"author":     text().is("Who made it. They may deliver its sprites again."),
		"prefix":     text().is("Goes before every id."),
		"ids":        idStyle(),
		"anchor":     anchor.is("The point that stands on the ground: a name, or [x, y] from the top left in pixels or percentages."),
		"anchors":    named(anchor).is("Anchors by id or pattern. An id wins over a pattern, and a longer pattern over a shorter."),
		"canvases":   named(pair(whole(1, 16384))).is("The width and height that a brief asked for, by id or pattern."),
		"animations": named(animation).is("Animations by id or pattern."),
		"intake":     intake(),
		"blockouts":  named(text()).is("The hash of each stand-in, as order blockout writes it."),
	}
}

func intake() node {
	return object(keys{
		"suffixes": words().is("Version marks besides the usual ones, such as _fix. A number may follow one."),
		"ignore":   words().is("Patterns of files and folders that are no part of a batch, such as previews."),
	}).is("How the delivered files are named.")
}

func trackingFile() node {
	cell := node{Type: append(text().Type, "null")}
	entry := object(keys{
		"status":   cell.is("The state that the team has stated, such as in_progress, on_hold or cut."),
		"owner":    cell.is("Who makes it."),
		"due":      cell.is("A date such as 2027-03-04."),
		"priority": cell.is("In your own words."),
		"notes":    cell.is("For the team."),
		"verdict":  oneOf("approved", "retake").is("The art lead's verdict, as review writes it."),
		"hash":     text().is("The pixels that the verdict was given to."),
		"review":   text().is("The note that went with the verdict."),
		"retakes":  whole(0, 1<<20).is("How often it has been sent back."),
		"aliases":  words().is("The ids that it had before it was renamed."),
		"columns":  named(cell).is("Values for your own columns."),
	})
	return object(keys{
		"version": whole(1, 2).is("The format's version. From 2 on, a log folder goes with the file."),
		"props":   named(entry).is("An entry for each prop, by id."),
	}).is("Owners, due dates and verdicts that Propmaster's order has no column for.")
}
