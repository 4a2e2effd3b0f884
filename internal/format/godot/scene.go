// Package godot writes scenes in Godot's text format, TSCN, for Godot 3 and Godot 4.
//
// Callers use the names of Godot 4, and a scene for Godot 3 translates them.
package godot

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// Version is a major version of Godot.
type Version int

// The versions.
const (
	V3 Version = 3
	V4 Version = 4
)

// YSort is the type of a node that draws its children in the order of their y. In Godot 4 it is a Node2D with a flag.
const YSort = "YSort"

// inGodot3 has the types and properties that had another name in Godot 3.
var inGodot3 = map[string]string{
	"Sprite2D":         "Sprite",
	"AnimatedSprite2D": "AnimatedSprite",
	"Marker2D":         "Position2D",
	"Texture2D":        "Texture",
	"sprite_frames":    "frames",
}

// Property is a name and a value.
type Property struct {
	Name  string
	Value Value
}

// Properties are written in their order.
type Properties []Property

// Set adds a property.
func (p *Properties) Set(name string, value Value) { *p = append(*p, Property{name, value}) }

// Node is one node of a scene. It has either a Type or, as an Instance, a scene from [Scene.External].
type Node struct {
	Name, Type string
	Instance   Value
	Properties Properties
	Meta       Properties
}

// Path leads from a scene's root to a node. The root's parent is "".
type Path string

// Scene collects the text of one scene.
type Scene struct {
	Version Version
	// Comment is one line that follows the header.
	Comment string

	externals, inner, nodes bytes.Buffer
	// known has the reference to each resource, by its text.
	known map[string]Value
}

func (s *Scene) name(name string) string {
	if s.Version == V3 {
		return cmp.Or(inGodot3[name], name)
	}
	return name
}

// resource returns the reference to a resource. For a new one it also returns its id, and otherwise "".
func (s *Scene) resource(function, text string) (reference Value, newID string) {
	if reference, ok := s.known[text]; ok {
		return reference, ""
	}
	if s.known == nil {
		s.known = map[string]Value{}
	}
	newID = strconv.Itoa(len(s.known) + 1)
	if s.Version == V4 {
		newID = `"` + newID + `"`
	}
	s.known[text] = Value(function + "(" + newID + ")")
	return s.known[text], newID
}

// External returns a reference to a file. Its path starts with res://, or else from the scene's own folder.
func (s *Scene) External(kind, path string) Value {
	reference, id := s.resource("ExtResource", path)
	if id != "" {
		fmt.Fprintf(&s.externals, "[ext_resource type=%q path=%s id=%s]\n", s.name(kind), String(path), id)
	}
	return reference
}

// Inner returns a reference to a resource that lies in the scene. Equal ones are written once.
func (s *Scene) Inner(kind string, p Property) Value {
	body := fmt.Sprintf("%s = %s\n", p.Name, p.Value)
	reference, id := s.resource("SubResource", kind+"\n"+body)
	if id != "" {
		fmt.Fprintf(&s.inner, "\n[sub_resource type=%q id=%s]\n%s", kind, id, body)
	}
	return reference
}

// Add adds a node under one that was added before, and returns its path. Its name must be valid in a path.
func (s *Scene) Add(parent Path, n Node) Path {
	if n.Type == YSort && s.Version == V4 {
		n.Type = "Node2D"
		n.Properties = append(Properties{{"y_sort_enabled", Bool(true)}}, n.Properties...)
	}
	s.writeHeading(parent, n)
	for _, p := range n.Properties {
		fmt.Fprintf(&s.nodes, "%s = %s\n", s.name(p.Name), p.Value)
	}
	s.writeMeta(n.Meta)
	switch parent {
	case "":
		return "."
	case ".":
		return Path(n.Name)
	}
	return parent + "/" + Path(n.Name)
}

func (s *Scene) writeHeading(parent Path, n Node) {
	fmt.Fprintf(&s.nodes, "\n[node name=%s", String(n.Name))
	if n.Instance == "" {
		fmt.Fprintf(&s.nodes, " type=%q", s.name(n.Type))
	}
	if parent != "" {
		fmt.Fprintf(&s.nodes, " parent=%s", String(string(parent)))
	}
	if n.Instance != "" {
		fmt.Fprintf(&s.nodes, " instance=%s", n.Instance)
	}
	s.nodes.WriteString("]\n")
}

func (s *Scene) writeMeta(meta Properties) {
	if s.Version == V3 && len(meta) > 0 {
		fmt.Fprintf(&s.nodes, "__meta__ = %s\n", Dictionary(meta))
		return
	}
	for _, p := range meta {
		fmt.Fprintf(&s.nodes, "metadata/%s = %s\n", p.Name, p.Value)
	}
}

// Bytes returns the scene's file.
func (s *Scene) Bytes() []byte {
	format := map[Version]int{V3: 2, V4: 3}[s.Version]
	text := fmt.Appendf(nil, "[gd_scene load_steps=%d format=%d]\n; %s\n\n", len(s.known)+1, format, s.Comment)
	return bytes.Join([][]byte{text, s.externals.Bytes(), s.inner.Bytes(), s.nodes.Bytes()}, nil)
}

// Script translates a script for Godot 4 that keeps to what both versions have, apart from these few words.
// A script that extends Node2D is taken to be for a [YSort].
func (v Version) Script(text string) string {
	if v == V4 {
		return text
	}
	return strings.NewReplacer("extends Node2D", "extends YSort", "@export", "export", ".instantiate()", ".instance()").Replace(text)
}
