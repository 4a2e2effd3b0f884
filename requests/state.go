package requests

import (
	"strings"
	"unicode"
)

// State is how far a prop has come.
type State string

// The states. A team states Ordered, InProgress, Delivered (as "done"), OnHold and Cut.
const (
	Ordered    State = "ordered"
	Blockout   State = "blockout"
	InProgress State = "in_progress"
	Delivered  State = "delivered"
	Retake     State = "retake"
	Approved   State = "approved"
	OnHold     State = "on_hold"
	Cut        State = "cut"
)

// Review is the art lead's verdict on a prop.
type Review struct {
	// Verdict is Approved, Retake or "".
	Verdict State `json:"verdict,omitempty"`
	// Hash is that of the pixels which the verdict was given to.
	Hash string `json:"hash,omitempty"`
	Note string `json:"note,omitempty"`
	// Retakes counts the deliveries that were sent back.
	Retakes int `json:"retakes,omitempty"`
}

// State works out the prop's state from the hash of its art (catalog.ArtHash), which is "" if the catalog has none,
// and from whether that sprite is a blockout.
func (p *Prop) State(hash string, blockout bool) State {
	delivered := hash != "" && !blockout
	switch {
	case p.Cut:
		return Cut
	case p.Status == OnHold:
		return OnHold
	case delivered && p.verdictOn(hash) != "":
		return p.verdictOn(hash)
	case delivered:
		return Delivered
	case p.Status == InProgress:
		return InProgress
	case blockout:
		return Blockout
	}
	return Ordered
}

// statusWords are the words that teams use, by the state that they stand for.
var statusWords = wordIndex(map[State]string{
	Ordered: "ordered, todo, open, new, not started, not done, pending, planned, needed, missing, backlog, requested, queued, " +
		"assigned, no, n, false, 0, 0%, ❌, ✗, ✘, ☐, ⬜, 🔲, 🔴, [ ], :x:",
	Blockout: "blockout, placeholder, greybox, graybox, temp, stub",
	InProgress: "in progress, wip, doing, started, ongoing, working, active, draft, sketch, partial, " +
		"modelling, modeling, texturing, 🚧, ⏳, 🟡, 🟨, 🔄, 🔨, 🛠, ~, /, [~], :construction:",
	Delivered: "delivered, done, complete, completed, finished, final, ready, in game, shipped, submitted, review, in review, " +
		"needs review, for review, ok, yes, y, x, true, 1, 100%, ✅, ✓, ✔, ☑, ☒, 🟢, 🟩, [x], :white_check_mark:, :heavy_check_mark:",
	Retake:   "retake, redo, rework, revise, revision, rejected, needs work, needs fixes, needs changes, changes requested",
	Approved: "approved, approve, accepted, signed off",
	OnHold:   "on hold, hold, blocked, paused, waiting, deferred, postponed, later, parked, ⏸",
	Cut:      "cut, cancelled, canceled, dropped, removed, obsolete, omit, omitted, not needed, won't do, wontfix, scrapped, 🚫",
})

func wordIndex[T comparable](lists map[T]string) map[string]T {
	index := map[string]T{}
	for value, list := range lists {
		for word := range strings.SplitSeq(list, ",") {
			index[wordKey(word)] = value
		}
	}
	return index
}

// wordKey is the form in which words are looked up: "In-Progress" and "in_progress" are one.
func wordKey(word string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("_-.'’", r) || unicode.Is(unicode.Variation_Selector, r) {
			return -1
		}
		return r
	}, Fold(narrow(word)))
}

// lookUp finds a word, also with a sign before it or a remark after it, as in "✅ Done (v2)".
func lookUp[T any](index map[string]T, text string) (T, bool) {
	value, ok := index[wordKey(text)]
	if ok {
		return value, true
	}
	withoutRemark, _, _ := strings.Cut(text, "(")
	words := strings.TrimFunc(withoutRemark, func(r rune) bool { return !unicode.IsLetter(r) })
	value, ok = index[wordKey(words)]
	if ok || words == "" {
		return value, ok
	}
	if sign, _, _ := strings.Cut(withoutRemark, words); !strings.ContainsAny(sign, "01") {
		value, ok = index[wordKey(sign)]
	}
	return value, ok
}

// state returns the state that a word stands for, the team's own words first.
func (o *Options) state(word string) (State, bool) {
	for own, state := range o.Statuses {
		if wordKey(own) == wordKey(word) {
			return state, true
		}
	}
	if percent, ok := strings.CutSuffix(word, "%"); ok {
		if n, err := number(percent); err == nil && n > 0 && n < 100 {
			return InProgress, true
		}
	}
	return lookUp(statusWords, word)
}

// stated is what the order can claim of a state. A verdict counts only with the hash of its pixels, in the tracking file.
func stated(s State) State {
	switch s {
	case Approved:
		return Delivered
	case Retake:
		return InProgress
	case Blockout:
		return Ordered
	}
	return s
}
