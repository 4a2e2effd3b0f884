package schema

import (
	"fmt"

	"github.com/propmaster/propmaster/internal/grammar"
)

// rulesFile is derived from the grammar, which states all the keys of rules and their descriptions.
func rulesFile() node {
	root := fromForm(grammar.File()).is("Propmaster's placement rules. The order of rules and files means nothing.")
	root.Definitions = keys{}
	for name, form := range grammar.Definitions() {
		root.Definitions[name] = fromForm(form)
	}
	return root
}

func words() node { return oneOrMore(text()) }

func fromForm(f grammar.Form) node {
	var inner []node
	for _, form := range f.Of {
		inner = append(inner, fromForm(form))
	}
	switch f.Kind {
	case grammar.Text:
		return text()
	case grammar.Bool:
		return truth()
	case grammar.Whole:
		return whole(f.Min, f.Max)
	case grammar.Number:
		if f.Min == f.Max {
			return node{Type: []string{"number"}}
		}
		return number(f.Min, f.Max)
	case grammar.Span:
		return either(whole(f.Min, f.Max), matching(`^-?\d+ *\.\. *-?\d+$`, "3..6"))
	case grammar.Choice:
		return oneOf(f.Words...)
	case grammar.Matching:
		return matching(f.Pattern, f.Example)
	case grammar.List:
		return list(inner[0])
	case grammar.Pair:
		return pair(inner[0])
	case grammar.Either:
		return either(inner...)
	case grammar.Object:
		return fromObject(f)
	case grammar.When:
		return when(f.Name, inner[0], inner[1])
	case grammar.ByKey:
		return byKey(inner...)
	case grammar.Ref:
		return ref(f.Name)
	}
	panic(fmt.Sprintf("schema: the grammar's kind %d has no schema", f.Kind))
}

func fromObject(f grammar.Form) node {
	own := keys{}
	for _, k := range f.Keys {
		own[k.Name] = fromKey(k)
	}
	if f.Others != nil {
		return open(own, fromKey(*f.Others), f.Required()...)
	}
	return object(own, f.Required()...)
}

func fromKey(k grammar.Key) node {
	if k.Help == "" {
		return fromForm(k.Form)
	}
	return fromForm(k.Form).is(k.Help)
}
