package tracker

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/requests"
)

// Problem is something that the art lead should look at.
type Problem struct {
	// Kind is overdue, wrong_size, wrong_frames, facings, no_sprite, unplaced, changed, rival_verdicts, unordered or order.
	Kind string `json:"kind"`
	// ID is the prop's or the sprite's, if it is about one.
	ID      string `json:"id,omitempty"`
	Message string `json:"message"`
	requests.Pos
}

var kinds = []struct{ kind, title string }{
	{"overdue", "overdue"}, {"wrong_size", "wrong size"}, {"wrong_frames", "wrong number of frames"},
	{"facings", "facings missing or at odds"},
	{"no_sprite", "marked done, with no sprite"}, {"changed", "changed since approval"},
	{"rival_verdicts", "rival verdicts"},
	{"unplaced", "not used by any rule or game file"}, {"unordered", "sprite not ordered"}, {"order", "in the order's files"},
}

func (p Problem) rank() int {
	return slices.IndexFunc(kinds, func(k struct{ kind, title string }) bool { return k.kind == p.Kind })
}

// Title words the problem's kind.
func (p Problem) Title() string { return kinds[p.rank()].title }

// mismatchKinds gives the kind of problem for each kind of mismatch that is a fault of one prop's art.
var mismatchKinds = map[string]string{"canvas": "wrong_size", "height": "wrong_size", "frames": "wrong_frames"}

// IsProblem reports whether a mismatch is listed among its prop's problems.
func IsProblem(m catalog.Mismatch) bool { return mismatchKinds[m.Kind] != "" }

func (s *Status) findProblems() {
	for _, item := range s.Items {
		s.findFacingProblems(item)
		if item.Overdue {
			item.addProblem("overdue", "was due on "+item.Due)
		}
		if item.DoneWithoutSprite() {
			item.addProblem("no_sprite", "marked done, but the catalog has no sprite")
		}
		if text := item.dispute(); text != "" {
			item.addProblem("rival_verdicts", text)
		} else if item.State == requests.Delivered && item.Review.Verdict == requests.Approved {
			item.addProblem("changed", "delivered again since it was approved")
		}
		if s.Rules != nil && len(item.Rules) == 0 && (item.Hash != "" || !s.PlacedByCode) {
			item.addProblem("unplaced", "not used by any rule or game file")
		}
	}
	for _, m := range s.Mismatches {
		if m.Prop == nil {
			continue
		}
		if item := s.Find(m.Prop.ID); item != nil && IsProblem(m) {
			item.addProblem(mismatchKinds[m.Kind], strings.TrimPrefix(m.Message, strconv.Quote(m.Sprite.ID)+" "))
		}
	}
}

// dispute words the verdicts that two branches gave to the art that is there now. It is "" if they agree.
func (i *Item) dispute() string {
	for _, part := range append([]*Item{i}, i.Facings...) {
		var verdicts []string
		for _, v := range part.Rivals() {
			if v.Hash == part.Hash {
				verdicts = append(verdicts, strings.TrimSuffix(string(v.Verdict)+" by "+v.By, " by "))
			}
		}
		if len(verdicts) > 1 {
			return "two branches disagree: " + strings.Join(verdicts, ", and ")
		}
	}
	return ""
}

// addProblem keeps only the first problem of each kind, since every frame may have the same one. A cut prop has no problems.
func (i *Item) addProblem(kind, message string) {
	if i.State != requests.Cut && !slices.ContainsFunc(i.Problems, func(p Problem) bool { return p.Kind == kind }) {
		i.Problems = append(i.Problems, Problem{kind, i.ID, message, i.Pos})
	}
}

// ProblemText puts an item's problems in one line.
func (i *Item) ProblemText() string {
	var messages []string
	for _, p := range i.Problems {
		messages = append(messages, p.Message)
	}
	return strings.Join(messages, "; ")
}

// Problems lists the problems of all items, sorted by kind. If the status is of the whole order, the list also has
// the remarks about the order's files, and the sprites that nobody ordered.
func (s *Status) Problems() []Problem {
	problems := []Problem{}
	for _, item := range s.Items {
		problems = append(problems, item.Problems...)
	}
	if s.Scope == "" {
		problems = append(problems, s.unordered()...)
		for _, d := range s.Remarks.Sorted() {
			problems = append(problems, Problem{"order", "", strings.TrimSuffix(d.Message+"; "+d.Hint, "; "), d.Pos})
		}
	}
	slices.SortStableFunc(problems, func(a, b Problem) int { return a.rank() - b.rank() })
	return problems
}

func (s *Status) unordered() []Problem {
	var problems []Problem
	for _, m := range s.Mismatches {
		if m.Kind != "unordered" {
			continue
		}
		message := fmt.Sprintf("%s (batch %s)", strings.TrimPrefix(m.Message, strconv.Quote(m.Sprite.ID)+" "), m.Sprite.Batch)
		if strings.HasSuffix(m.Hint, "?") {
			message += "; " + m.Hint + " If so, propmaster order rename settles it"
		}
		problems = append(problems, Problem{Kind: "unordered", ID: m.Sprite.ID, Message: message})
	}
	return problems
}
