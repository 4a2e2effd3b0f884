package godot

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/color"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/tilemap"
)

// Value is a value as a scene's text spells it.
type Value string

// Godot 3 misreads \u escapes past ASCII, so all other characters are written as they are. Neither version can hold a NUL.
var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`, "\x00", "\ufffd")

// String spells any text.
func String(text string) Value { return Value(`"` + escapes.Replace(text) + `"`) }

// Bool spells true or false.
func Bool(b bool) Value { return Value(strconv.FormatBool(b)) }

// Number spells a number to five decimals. A whole one is an int to Godot, which converts it where it needs a float.
func Number(n float64) Value {
	const unit = 1e5
	rounded := math.Round(n*unit) / unit
	if rounded == 0 {
		return "0" // and never -0
	}
	return Value(strconv.FormatFloat(rounded, 'f', -1, 64))
}

// Call spells a value that is made of numbers, such as a Rect2.
func Call(kind string, numbers ...float64) Value {
	return Value(kind) + "(" + join(numbers, Number) + ")"
}

// Vector spells a Vector2.
func Vector(v tilemap.Vec) Value { return Call("Vector2", v.X, v.Y) }

// Colour spells an opaque Color.
func Colour(c color.NRGBA) Value {
	return Call("Color", float64(c.R)/255, float64(c.G)/255, float64(c.B)/255, 1)
}

// Points spells a packed array of Vector2.
func (v Version) Points(points []tilemap.Vec) Value {
	var numbers []float64
	for _, p := range points {
		numbers = append(numbers, p.X, p.Y)
	}
	if v == V3 {
		return Call("PoolVector2Array", numbers...)
	}
	return Call("PackedVector2Array", numbers...)
}

// Strings spells an Array of texts.
func Strings(texts []string) Value { return "[" + join(texts, String) + "]" }

// Dictionary spells a Dictionary whose keys are texts.
func Dictionary(entries Properties) Value {
	return "{" + join(entries, func(p Property) Value { return String(p.Name) + ": " + p.Value }) + "}"
}

// FromJSON spells a JSON value as the same dictionaries, arrays, texts and numbers.
func FromJSON(text []byte) (Value, error) {
	var decoded any
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	err := decoder.Decode(&decoded)
	return fromDecoded(decoded), err
}

func fromDecoded(decoded any) Value {
	switch v := decoded.(type) {
	case nil:
		return "null"
	case string:
		return String(v)
	case []any:
		return "[" + join(v, fromDecoded) + "]"
	case map[string]any:
		var entries Properties
		for _, key := range slices.Sorted(maps.Keys(v)) {
			entries.Set(key, fromDecoded(v[key]))
		}
		return Dictionary(entries)
	}
	return Value(strings.ToLower(fmt.Sprint(decoded))) // a truth value or a number, whose exponent Godot wants as e
}

func join[T any](items []T, spell func(T) Value) Value {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = string(spell(item))
	}
	return Value(strings.Join(texts, ", "))
}
