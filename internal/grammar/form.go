package grammar

import "slices"

// Kind is a kind of value.
type Kind int

// The kinds of value. The comments say which fields of a [Form] each one uses.
const (
	Text     Kind = iota // any single value
	Bool                 // true or false
	Whole                // a whole number from Min to Max
	Number               // a number from Min to Max, or any number if they are equal
	Span                 // a whole number or a range such as 3..6, from Min to Max
	Choice               // one of the Words; messages call it Name
	Matching             // text that matches Pattern, as Example does
	List                 // a list of Of[0]
	Pair                 // a list of two Of[0]
	Either               // any form in Of
	Object               // a map with Keys, and with more keys if it has Others
	When                 // Of[0] for a map that has the key Name, and otherwise Of[1]
	ByKey                // the Object in Of whose first key the map has
	Ref                  // the form that [Definitions] has under Name
)

// Form says what a value may look like.
type Form struct {
	Kind             Kind
	Name             string
	Min, Max         float64
	Words            []string
	Pattern, Example string
	Keys             []Key
	Of               []Form
	// Others stands for the keys of an Object that users name themselves. It is nil if they may not.
	Others *Key
}

// Key is one key of a map.
type Key struct {
	Name string
	Form Form
	// Help is what an editor shows for the key.
	Help     string
	Required bool
}

// Key returns one of an Object's keys.
func (f Form) Key(name string) (Key, bool) {
	for _, k := range f.Keys {
		if k.Name == name {
			return k, true
		}
	}
	return Key{}, false
}

// Names returns the names of an Object's keys.
func (f Form) Names() (names []string) {
	for _, k := range f.Keys {
		names = append(names, k.Name)
	}
	return names
}

// Required returns the names of the keys that an Object must have.
func (f Form) Required() (names []string) {
	for _, k := range f.Keys {
		if k.Required {
			names = append(names, k.Name)
		}
	}
	return names
}

// Leads returns the key that selects each form of a ByKey.
func (f Form) Leads() (names []string) {
	for _, form := range f.Of {
		names = append(names, form.Keys[0].Name)
	}
	return names
}

// As returns the form itself if it is of a kind, and otherwise the first such form among those in Of.
// So the parser can ask "a choice or a list of choices" for its Choice. It panics if there is none.
func (f Form) As(kind Kind) Form {
	if f.Kind == kind {
		return f
	}
	i := slices.IndexFunc(f.Of, func(inner Form) bool { return inner.Kind == kind })
	if i < 0 {
		panic("grammar: a value is read as a kind that it is not declared to be")
	}
	return f.Of[i]
}

// key makes an optional key whose value has the form.
func (f Form) key(name, help string) Key { return Key{Name: name, Form: f, Help: help} }

// required makes a key that must be there.
func (f Form) required(name, help string) Key {
	return Key{Name: name, Form: f, Help: help, Required: true}
}

// with returns an Object that has more keys.
func (f Form) with(keys ...Key) Form {
	f.Keys = slices.Concat(f.Keys, keys)
	return f
}

var (
	text   = Form{Kind: Text}
	truth  = Form{Kind: Bool}
	words  = oneOrMore(text)
	chance = number(0, 1)
)

func whole(lo, hi float64) Form  { return Form{Kind: Whole, Min: lo, Max: hi} }
func number(lo, hi float64) Form { return Form{Kind: Number, Min: lo, Max: hi} }
func span(lo, hi float64) Form   { return Form{Kind: Span, Min: lo, Max: hi} }
func list(item Form) Form        { return Form{Kind: List, Of: []Form{item}} }
func pair(item Form) Form        { return Form{Kind: Pair, Of: []Form{item}} }
func either(forms ...Form) Form  { return Form{Kind: Either, Of: forms} }
func oneOrMore(item Form) Form   { return either(item, list(item)) }
func object(keys ...Key) Form    { return Form{Kind: Object, Keys: keys} }

// named is a map whose keys are the user's own names.
func named(value Form) Form { return open(value, "") }

// open is like named, with a description for those keys.
func open(value Form, help string) Form {
	return Form{Kind: Object, Others: &Key{Form: value, Help: help}}
}

func choice(name string, words ...string) Form {
	return Form{Kind: Choice, Name: name, Words: words}
}

func matching(pattern, example string) Form {
	return Form{Kind: Matching, Pattern: pattern, Example: example}
}

func when(key string, then, otherwise Form) Form {
	return Form{Kind: When, Name: key, Of: []Form{then, otherwise}}
}
