package requests

import (
	"cmp"
	"slices"

	"github.com/propmaster/propmaster/internal/tracklog"
)

// Withdrawn is the verdict that takes the one before it back. It is never a prop's state.
const Withdrawn State = "withdrawn"

// Verdict is one entry in the history of a prop's reviews.
type Verdict struct {
	// Verdict is Approved, Retake or Withdrawn.
	Verdict State  `json:"verdict"`
	Note    string `json:"note"`
	// By and Date, a time in RFC 3339, are "" for a verdict that stands in the tracking file itself.
	By    string `json:"by"`
	Date  string `json:"date"`
	Marks []Mark `json:"marks,omitempty"`
	// Hash is that of the art which was judged.
	Hash string `json:"-"`
	// Record names the record that holds the verdict. See [Change].Undo.
	Record string `json:"-"`

	// review is the prop's review after this verdict.
	review Review
}

// Mark is a remark about one point of a sprite.
type Mark struct {
	// Sprite is the id of the facing or frame. X and Y are pixels of its canvas.
	Sprite string `json:"sprite"`
	X      int    `json:"x"`
	Y      int    `json:"y"`
	Text   string `json:"text"`
}

// Verdicts returns every verdict that the prop was given and that was not undone, oldest first.
func (p *Prop) Verdicts() []Verdict { return slices.Clip(p.verdicts) }

// Rivals returns the different verdicts that git branches gave to the prop without knowing of each other.
// The next verdict settles them.
func (p *Prop) Rivals() []Verdict { return slices.Clip(p.rivals) }

// verdictOn returns the verdict that holds for some art. It is "" if there is none, or if branches disagree.
func (p *Prop) verdictOn(hash string) State {
	if p.rivals == nil && p.Review.Hash == hash {
		return p.Review.Verdict
	}
	others := func(v Verdict) bool { return v.Hash != hash }
	if on := slices.DeleteFunc(slices.Clone(p.rivals), others); len(on) == 1 {
		return on[0].review.Verdict
	}
	return ""
}

// reviewWithout returns the prop's review as it would be without the verdict of a record.
func (p *Prop) reviewWithout(record string) Review {
	for _, v := range slices.Backward(p.verdicts) {
		if v.Record != record {
			return v.review
		}
	}
	return Review{}
}

func (p *Prop) hasVerdictIn(record string) bool {
	return slices.ContainsFunc(p.verdicts, func(v Verdict) bool { return v.Record == record })
}

// modelVerdicts makes one verdict of those that a record gave to a model's facings.
func modelVerdicts(facings []*Prop) []Verdict {
	left := make([][]Verdict, len(facings))
	for i, p := range facings {
		left[i] = p.verdicts
	}
	var joined []Verdict
	hashes := make([]string, len(facings))
	for {
		next, ok := earliestOf(left)
		if !ok {
			return joined
		}
		next.Marks = nil
		for i, own := range left {
			if len(own) == 0 || !own[0].givenWith(next) {
				continue
			}
			hashes[i] = own[0].Hash
			next.Marks = append(next.Marks, own[0].Marks...)
			left[i] = own[1:]
		}
		next.Hash = tracklog.JoinHashes(hashes)
		joined = append(joined, next)
	}
}

func (v Verdict) givenWith(other Verdict) bool {
	return v.Verdict == other.Verdict && (v.Record == other.Record || v.Date == "" && other.Date == "")
}

// earliestOf returns the oldest of the lists' first verdicts. One that another list has further on must wait.
func earliestOf(lists [][]Verdict) (earliest Verdict, ok bool) {
	waits := func(v Verdict) int {
		for _, list := range lists {
			if slices.IndexFunc(list, v.givenWith) > 0 {
				return 1
			}
		}
		return 0
	}
	for _, list := range lists {
		if len(list) == 0 {
			continue
		}
		if !ok || cmp.Or(waits(list[0])-waits(earliest), cmp.Compare(list[0].Date, earliest.Date)) < 0 {
			earliest = list[0]
			ok = true
		}
	}
	return earliest, ok
}
