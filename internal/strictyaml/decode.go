package yaml

import (
	"reflect"
	"strings"
)

// Unmarshaler is a type that reads itself, reporting faults through the node.
type Unmarshaler interface {
	UnmarshalStrict(*Node)
}

// Decode fills what the pointer points at, leaving what the file does not mention as it was.
//
// Struct fields are named by `yaml` tags; ",inline" lifts a struct's fields into its parent, and
// ",required" makes a key compulsory. A single value is accepted for a slice, as a list of one.
// A field of type *Node keeps the node.
func (n *Node) Decode(pointer any) { n.decode(reflect.ValueOf(pointer).Elem()) }

func (n *Node) decode(v reflect.Value) {
	switch target := v.Addr().Interface().(type) {
	case Unmarshaler:
		target.UnmarshalStrict(n)
		return
	case **Node:
		*target = n
		return
	}
	switch v.Kind() {
	case reflect.String:
		v.SetString(n.Text())
	case reflect.Bool:
		v.SetBool(n.Bool())
	case reflect.Int, reflect.Int64:
		v.SetInt(int64(n.Int()))
	case reflect.Float64:
		v.SetFloat(n.Float())
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		n.decode(v.Elem())
	case reflect.Array:
		n.decodeArray(v)
	case reflect.Slice:
		n.decodeSlice(v)
	case reflect.Map:
		n.decodeMap(v)
	case reflect.Struct:
		keys := Keys{}
		required := structKeys(v, keys)
		n.Read(keys)
		n.Require(required...)
	default:
		panic("yaml: cannot decode into " + v.Type().String())
	}
}

func (n *Node) decodeArray(v reflect.Value) {
	if len(n.Items()) != v.Len() {
		n.Errorf("expected a list of %d values", v.Len())
		return
	}
	for i, item := range n.items {
		item.decode(v.Index(i))
	}
}

func (n *Node) decodeSlice(v reflect.Value) {
	var items []*Node
	if n.Kind != Empty {
		items = n.OneOrMore()
	}
	v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
	for i, item := range items {
		if item.Kind == Empty {
			item.Errorf("an empty list item").Hintf("a value that starts with # must be quoted")
		}
		item.decode(v.Index(i))
	}
}

func (n *Node) decodeMap(v reflect.Value) {
	v.Set(reflect.MakeMapWithSize(v.Type(), len(n.Entries())))
	for _, e := range n.entries {
		value := reflect.New(v.Type().Elem()).Elem()
		e.Value.decode(value)
		v.SetMapIndex(reflect.ValueOf(e.Name).Convert(v.Type().Key()), value)
	}
}

// structKeys adds a reader for each tagged field, and returns the required keys.
func structKeys(v reflect.Value, keys Keys) (required []string) {
	for i := range v.NumField() {
		name, options, _ := strings.Cut(v.Type().Field(i).Tag.Get("yaml"), ",")
		field := v.Field(i)
		switch {
		case options == "inline":
			required = append(required, structKeys(field, keys)...)
		case name != "" && name != "-":
			keys[name] = func(n *Node) { n.decode(field) }
			if strings.Contains(options, "required") {
				required = append(required, name)
			}
		}
	}
	return required
}

// CheckVersion reads a file's optional "version" key, and reports whether this release can open the file.
func (n *Node) CheckVersion(newest int) bool {
	v := n.Get("version")
	if v == nil || v.IntIn(1, 1<<30) <= newest {
		return true
	}
	v.Errorf("format version %s is newer than this Propmaster, which reads up to %d", v.value, newest).Hintf("upgrade Propmaster")
	return false
}
