package grammar

import "slices"

// Verb is what a rule does. There is one value for each verb, so verbs are compared as pointers.
type Verb struct {
	// Name is also the key that gives a rule this verb.
	Name string
	// Form has all the keys of such a rule. The first is the verb's own.
	Form Form
	// NeedsAny lists keys of which every valid rule has at least one. It is for a verb that
	// requires no key but its own, and whose name is also common in a game's own data.
	NeedsAny []string

	// Rank orders the rules of one priority: the lower rank claims its ground first. No two verbs share one.
	Rank int
	// ClaimsNothing is set if the verb takes no ground and leaves no statics. Its rules are planned after all others.
	ClaimsNothing bool
	// SeesAllSites is set if the verb tests its spots after the sites stand, so that `near: {site: ...}` finds the
	// sites of later rules too.
	SeesAllSites bool
}

func (v *Verb) String() string { return v.Name }

var verbs []*Verb

// Verbs returns all the verbs, by rank. The caller must not change the list.
func Verbs() []*Verb { return verbs }

// VerbNamed returns a verb, or nil if there is none of that name.
func VerbNamed(name string) *Verb {
	for _, v := range verbs {
		if v.Name == name {
			return v
		}
	}
	return nil
}

// verb adds a verb to the language. It takes its name from its first key, and gets the keys that every rule has.
func verb(v Verb, keys ...Key) *Verb {
	v.Name = keys[0].Name
	v.Form = object(keys...).with(
		where.key("where", "The conditions that its spots must meet."),
		whole(-1e6, 1e6).key("priority", "Higher goes first; 0 by default."),
		whole(0, 100_000).key("at_least", "Find this many spots whatever the chance or density."),
		whole(1, 100_000).key("at_most", "Use no more than this many spots in a world."),
	)
	if !v.ClaimsNothing {
		v.Form = v.Form.with(staticKeys...)
	}
	i, taken := slices.BinarySearchFunc(verbs, v.Rank, func(other *Verb, rank int) int { return other.Rank - rank })
	if taken {
		panic("grammar: the verbs " + v.Name + " and " + verbs[i].Name + " have the same rank")
	}
	verbs = slices.Insert(verbs, i, &v)
	return &v
}

func rule() Form {
	form := Form{Kind: ByKey}
	for _, v := range verbs {
		form.Of = append(form.Of, v.Form)
	}
	return form
}
