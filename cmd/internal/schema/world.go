package schema

import (
	"github.com/propmaster/propmaster/internal/grammar"
	"github.com/propmaster/propmaster/internal/livemap"
)

const maxSide = 65536

func tile() node { return pair(whole(-maxSide, 2*maxSide)) }

func worldFile() node {
	own := keys{
		"seed":     node{Type: []string{"integer"}}.is("Seeds the jitter and the bake."),
		"scale":    whole(1, 4096).is("Multiplies the images' scales, all positions and all radii."),
		"terrain":  layer("image", "legend").is("The image that gives the world its size and its terrain."),
		"layers":   named(layer("image")).is("More images by name. Each is a condition in rules, and a named one is a {placeholder}."),
		"declares": named(oneOrMore(text())).is("Names that rules may use although this world has none, by key: marker, role, path, settlement, quarter, or a feature's own."),
		"include":  oneOrMore(text()).is("Files that hold more of the lists."),
	}
	for _, format := range livemap.Formats {
		own[format.Name()] = object(keys{
			"map":     text().is("The map's file, from this folder."),
			"mapping": text().is("The file that says what its tiles and objects mean."),
			"level":   text().is("For LDtk: the iid or the name of the level."),
			"project": text().is("The .tiled-project file, which has the default properties of classes."),
			"origin":  pair(whole(-1<<28, 1<<28)).is("The map's cell that is the world's tile 0,0."),
		}, "map").is("In place of terrain: " + format.Title() + ", read again each time.")
	}
	for name, features := range featureLists() {
		own[name] = either(list(*features.Items), node{Type: []string{"string"}}).is(features.Description + " It may be a file's name.")
	}
	return file("A world for Propmaster to dress. x runs east and y south.", own)
}

func featuresFile() node {
	return object(featureLists()).is("Features that a Propmaster world includes.")
}

func legend() node {
	colour := either(matching(`^(#?([0-9a-fA-F]{3}){1,2}|transparent)$`, "#7fb24a"), node{Type: []string{"integer"}, Examples: []string{"888888"}})
	class := object(keys{
		"color": colour.is("Its colour, in quotes."), "colour": colour.is("The same as color."),
		"ground": oneOf("land", "water", "rock").is("What can stand on it."),
	})
	return named(either(colour, class))
}

func layer(required ...string) node {
	return object(keys{
		"image":  text().is("A PNG, from this folder."),
		"scale":  whole(1, 4096).is("Tiles to a pixel; 1 by default."),
		"jitter": whole(0, 127).is("Up to this many tiles displace each look-up, so that coarse borders are not square."),
		"levels": whole(1, 256).is("For elevation: how many height levels it is cut into; 16 by default."),
		"legend": legend().is("Each name and its colour, in quotes. With none, the layer is a number from 0 (black) to 1 (white)."),
	}, required...)
}

func featureLists() keys {
	at := keys{"at": tile().is("Its tile: [x, y].")}
	kind := keys{"kind": text().is("What rules call it.")}
	disc := at.with(keys{"name": text().is("Its name."), "radius": whole(0, maxSide).is("In tiles.")})
	free := text().is("Any other key is a condition in rules, and a {placeholder}.")
	spot := open(at.with(kind, keys{
		"facing": oneOf("s", "e", "n", "w", "south", "east", "north", "west").is("The way that it faces."),
	}), free, "kind", "at")
	return keys{
		"paths": list(open(kind.with(keys{
			"width": whole(1, 64).is("In tiles; 1 by default."), "points": list(tile()).is("The tiles that it runs through."),
		}), free, "kind", "points")).is("Nothing blocks or crosses a path."),
		"settlements": list(open(disc.with(kind, keys{
			"squares":  list(object(disc, "at", "radius")).is("Nothing is scattered on a square unless a rule asks."),
			"quarters": list(object(disc, "name", "at", "radius")).is("Parts that rules can ask about."),
		}), free, "kind", "at", "radius")).is("Towns and villages."),
		"buildings": list(open(keys{
			"role": text().is("What rules call it."), "at": tile().is("Its lowest corner."), "size": pair(whole(1, 1024)).is("Its width and height, in tiles."),
			"door": tile().is("The free tile in front of the door."), "windows": list(tile()).is("The free tiles in front of the windows."),
			"quarter": text().is("The quarter that it counts as in."),
		}, free, "role", "at", "size")).is("Ground that nobody walks through."),
		"keep_clear": list(spot).is("Gates, stair feet and talk spots. No blocker stands on or beside one."),
		"markers":    list(spot).is("Where at rules put sites."),
		"clearings":  list(object(disc, "at", "radius")).is("Nothing is scattered here."),
		"areas": list(object(disc.with(keys{
			"at":     tile().is("The centre of a disc, or the lowest corner of a rectangle."),
			"size":   pair(whole(1, maxSide)).is("The width and height of a rectangle."),
			"points": list(tile()).is("The corners of a polygon."),
		}), "name")).is("Named shapes for where: {area: NAME}. They change nothing else."),
		"reserved": list(object(keys{
			"prop": text().is("What the game has there, for near: {prop: NAME}."),
			"at":   tile().is("Its lowest corner."), "size": pair(whole(1, maxSide)).is("Its width and height; one tile by default."),
			"solid": truth().is("Nobody can walk there; true by default."),
		}, "at")).is("Nothing is placed here."),
	}
}

func overridesFile() node {
	root := file("Hand edits to a Propmaster world, which are kept by every bake.", keys{
		"pin": list(object(keys{
			"prop": text().is("What stands there."), "at": tile().is("Its footprint's lowest corner."),
			"offset": pair(whole(-8, 7)).is("Shifts the sprite, in sixteenths of a tile."),
			"data":   named(ref("value")).is("Your own keys and values, which the bake and its exports give to the game."),
		}, "prop", "at")).is("Props that stand where they are put, before any rule has its turn."),
		"remove": list(object(keys{
			"at": tile().is("The tile to clear."), "prop": text().is("Only this prop; whatever stands there by default."),
		}, "at")).is("Tiles on which rules place nothing."),
	})
	root.Definitions = keys{"value": fromForm(grammar.Definitions()["value"])}
	return root
}
