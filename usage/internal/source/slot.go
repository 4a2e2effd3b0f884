package source

// slotStack has an entry for each bracket that is open: the slot of the values that stand directly in it.
type slotStack []Slot

// follow takes in the token at i. It must be given every token in turn.
func (s *slotStack) follow(ts tokens, i int) {
	if ts[i].kind != mark {
		return
	}
	last := len(*s) - 1
	switch ts[i].text[0] {
	case '(':
		*s = append(*s, callBefore(ts, i))
	case '[':
		*s = append(*s, Slot{Key: s.at(ts, i).Key}) // the items of a list go to the same key or function
	case '{':
		*s = append(*s, Slot{})
	case ')', ']', '}':
		*s = (*s)[:max(last, 0)]
	case ',':
		if last >= 0 && (*s)[last].Arg > 0 {
			(*s)[last].Arg++
		}
	}
}

func callBefore(ts tokens, bracket int) Slot {
	if name := ts.at(bracket - 1); name.kind == word {
		return Slot{Key: name.text, Arg: 1}
	}
	return Slot{}
}

// at returns the slot of the value that starts at i.
func (s slotStack) at(ts tokens, i int) Slot {
	isGiven := ts.at(i-1).is("=") || ts.at(i-1).is(":") && !ts.at(i-3).is("?")
	if key := ts.at(i - 2); isGiven && key.kind != mark {
		return Slot{Key: key.text}
	}
	if len(s) == 0 {
		return Slot{}
	}
	return s[len(s)-1]
}
