package tiled

import (
	"cmp"
	"maps"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// classes has the default properties of each class of a project.
type classes map[string]tilemap.Properties

// readClasses reads a .tiled-project file.
func readClasses(open tilemap.Opener, name string) (classes, error) {
	text, err := open(name)
	if err != nil {
		return nil, tilemap.Fault(diag.Pos{File: name}, "%s", diag.Cause(err))
	}
	f, err := parse(name, text)
	if err != nil {
		return nil, err
	}
	all := classes{}
	for _, class := range f.root.all("propertytype") {
		all[class.attrs["name"]] = all.propertiesOf(class)
	}
	return all, nil
}

// properties returns a node's own custom properties.
func (n *node) properties() tilemap.Properties { return classes(nil).propertiesOf(n) }

// propertiesOf returns a node's own custom properties. The members of one whose type is a class count as properties too,
// unless the node has one of the same name.
func (c classes) propertiesOf(n *node) tilemap.Properties {
	list := n.child("properties")
	if len(list.attrs)+len(list.children) == 0 {
		return nil
	}
	p := tilemap.Properties{}
	for _, property := range list.children {
		maps.Copy(p, c[cmp.Or(property.attrs["propertytype"], property.attrs["propertyType"])])
		maps.Copy(p, c.propertiesOf(property))
		copyMembers(p, property.child("value"))
	}
	maps.Copy(p, list.attrs) // before Tiled 1.2, JSON had them as one object
	for _, property := range list.children {
		p[property.attrs["name"]] = cmp.Or(property.attrs["value"], property.text)
	}
	return p
}

// copyMembers copies the members of a class from JSON, which has them as an object.
func copyMembers(to tilemap.Properties, value *node) {
	for _, inner := range value.children {
		copyMembers(to, inner)
	}
	maps.Copy(to, value.attrs)
}

// layered lays sets of properties over each other. The last one wins.
func layered(sets ...tilemap.Properties) tilemap.Properties {
	all := tilemap.Properties{}
	for _, p := range sets {
		maps.Copy(all, p)
	}
	return all
}
