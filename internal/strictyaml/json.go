package yaml

import (
	"encoding/json"
	"strings"

	"github.com/propmaster/propmaster/internal/lazy"
)

// plainNumber matches the numbers that JSON writes in the same way, so that 007, 1e3 and 0x10 stay text.
var plainNumber = lazy.Regexp(`^-?(0|[1-9]\d*)(\.\d+)?$`)

// JSON returns a map of a user's own keys and values as a JSON object, with its keys in the file's order.
// It returns "" for an empty map.
//
// A value is text, unless it has no quotes and is true, false or a plain number of up to 15 digits.
// A longer number stays text, because JavaScript and Godot would round it.
func (n *Node) JSON() string {
	if len(n.Entries()) == 0 {
		return ""
	}
	return string(n.appendJSON(nil))
}

func (n *Node) appendJSON(b []byte) []byte {
	switch n.Kind {
	case Map:
		b = append(b, '{')
		for i, e := range n.entries {
			b = appendText(appendComma(b, i), e.Name)
			b = e.Value.appendJSON(append(b, ':'))
		}
		return append(b, '}')
	case List:
		b = append(b, '[')
		for i, item := range n.items {
			b = item.appendJSON(appendComma(b, i))
		}
		return append(b, ']')
	}
	if n.typed && isLiteral(n.value) {
		return append(b, n.value...)
	}
	return appendText(b, n.Text())
}

func isLiteral(value string) bool {
	const mostDigits = 15
	digits := len(value) - strings.Count(value, "-") - strings.Count(value, ".")
	return value == "true" || value == "false" || digits <= mostDigits && plainNumber().MatchString(value)
}

func appendComma(b []byte, index int) []byte {
	if index > 0 {
		return append(b, ',')
	}
	return b
}

func appendText(b []byte, text string) []byte {
	quoted, _ := json.Marshal(text) // text always has a JSON form
	return append(b, quoted...)
}
