package source

import "strings"

// In some engines a sprite is named by a word of the program, and not by a string.

// androidResource reads R.drawable.oak.
func androidResource(ts tokens, i int) string {
	if ts.at(i-1).is(".") && ts.at(i-2).isAny("drawable", "mipmap") && ts.at(i-3).is(".") {
		return ts[i].text
	}
	return ""
}

// haxeResource reads HaxeFlixel's AssetPaths.oak__png, and Heaps' Res.trees.oak.toTile().
func haxeResource(ts tokens, i int) string {
	if ts.spell(i-2, "AssetPaths", ".") {
		return strings.Replace(ts[i].text, "__", ".", 1)
	}
	if !ts.spell(i, "Res", ".") {
		return ""
	}
	var parts []string
	for i += 2; ts.at(i).kind == word && ts.at(i-1).is(".") && !ts.at(i+1).is("("); i += 2 {
		parts = append(parts, ts[i].text)
	}
	return strings.Join(parts, "/")
}

// swiftResource reads Image(.oak), UIImage(resource: .oak) and ImageResource.oak.
func swiftResource(ts tokens, i int) string {
	if ts.spell(i-3, "Image", "(", ".") || ts.spell(i-3, "resource", ":", ".") || ts.spell(i-2, "ImageResource", ".") {
		return ts[i].text
	}
	return ""
}

// gameMakerAsset takes every word that could be an asset's name: one that is not called, declared, assigned to or part of something else.
func gameMakerAsset(ts tokens, i int) string {
	isAssigned := ts.at(i+1).is("=") && !ts.at(i+2).is("=")
	if isAssigned || ts.at(i+1).isAny("(", ".") || ts.at(i-1).isAny(".", "var", "globalvar", "macro", "enum") {
		return ""
	}
	return ts[i].text
}
