package usage

import (
	"fmt"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/dress/rules"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
	"github.com/propmaster/propmaster/usage/internal/source"
)

// Report is what the gate found.
type Report struct {
	// Passed is set if no finding is an error.
	Passed bool `json:"passed"`
	// Props has every prop that is not cut, in the order's sequence.
	Props []*Verdict `json:"props"`
	// Findings are in order of kind and place.
	Findings []Finding `json:"findings"`
	// Searched counts the sources that were read, and Skipped the others, by kind. docs/reference/proof.md lists the kinds.
	Searched int            `json:"searched,omitempty"`
	Skipped  map[string]int `json:"skipped,omitempty"`
	// Suggestions are lines for the settings that would explain many unused props.
	Suggestions []Suggestion `json:"suggestions,omitempty"`

	order *requests.Order
	baked bool
}

// Verdict says whether one prop is used.
type Verdict struct {
	ID    string `json:"id"`
	Group string `json:"group"`
	Used  bool   `json:"used"`
	// Proof words the plainest way that places the prop, or is empty.
	Proof string `json:"proof"`
	// Baked counts the prop's statics, if bakes were read.
	Baked *int `json:"baked,omitempty"`
	// Pos is the prop's id in the order.
	diag.Pos
	// Ways are all that lead to the prop, the live ones first.
	Ways []Way `json:"-"`

	prop *requests.Prop
	// miss tells of what comes near to placing an unused prop, or is empty.
	miss string
}

// Way leads from a rule, or a string in a source, to a prop.
type Way struct {
	// Chain's steps are those of [rules.Step], or one of kind string, format, mention or loaded. Steps of kind suffix may follow.
	Chain []rules.Step `json:"chain"`
	// Reason is empty if the way is proof. Otherwise Why words it, and At is where the cause lies.
	Reason string   `json:"reason,omitempty"`
	Why    string   `json:"why,omitempty"`
	At     diag.Pos `json:"at,omitzero"`

	// base is what the way leads to before its suffixes, if it has any.
	base *Verdict
}

// Finding is one thing that is wrong. docs/reference/proof.md lists the kinds and the reasons.
type Finding struct {
	Kind string `json:"kind"`
	// ID is a prop's or a sprite's, or the name in the rules or in the game.
	ID string `json:"id"`
	// Reason says why an unused prop has no proof, or why a reference is broken.
	Reason string `json:"reason,omitempty"`
	// Diagnostic is an error if the finding fails the gate, and a note if it is waived.
	diag.Diagnostic
	// Cause is the place to look at, if that is not the finding's own.
	Cause diag.Pos `json:"cause,omitzero"`
	// Bytes is the video memory that the art takes up for nothing.
	Bytes int64 `json:"bytes,omitempty"`
	// Waived is the allow-list's reason, or "in the baseline".
	Waived string `json:"waived,omitempty"`
}

// The kinds of finding, besides those of rules.FaultKind.
const (
	badInput        = "bad_input"
	staleBake       = "stale_bake"
	unused          = "unused"
	brokenReference = "broken_reference"
	missingArt      = "missing_art"
	unapprovedArt   = "unapproved_art"
	staleAllow      = "stale_allow"
	staleBaseline   = "stale_baseline"
	broadProof      = "broad_proof"
	letterCase      = "letter_case"
	skippedSource   = "skipped_source"
	spareSprite     = "spare_sprite"
)

// topic is a kind of finding or a reason, with its heading.
type topic struct{ name, title string }

var kinds = []topic{
	{badInput, "Input that cannot be read"},
	{staleBake, "Bakes that are refused"},
	{string(rules.UnknownProp), "Rules that name what nobody ordered"},
	{string(rules.EmptyPattern), "Patterns that match nothing"},
	{string(rules.Undeclared), "Names that no world has"},
	{string(rules.Malformed), "Rules that cannot work"},
	{unused, "Props that nothing places"},
	{brokenReference, "Names in the game that no export holds"},
	{missingArt, "Placed props with no real art"},
	{unapprovedArt, "Placed props with no approved art"},
	{staleAllow, "Stale entries in the allow-list"},
	{staleBaseline, "Stale entries in the baseline"},
	{letterCase, "Strings that an engine may not find"},
	{broadProof, "Proof that is too good to be true"},
	{string(rules.UnusedDefinition), "Sets and vignettes that no rule uses"},
	{spareSprite, "Sprites that nothing orders or places"},
	{skippedSource, "Sources that were skipped"},
}

func kindIndex(kind string) int {
	return slices.IndexFunc(kinds, func(k topic) bool { return k.name == kind })
}

func (f Finding) title() string {
	if i := kindIndex(f.Kind); i >= 0 {
		return kinds[i].title
	}
	return f.Kind
}

// text gives the finding on one line, less its own place.
func (f Finding) text() string {
	text := f.Message
	if f.Cause.File != "" {
		text += " (" + f.Cause.String() + ")"
	}
	if f.Waived != "" {
		return diag.Printable(text + "; waived: " + f.Waived)
	} else if f.Hint != "" {
		text += "; " + f.Hint
	}
	return diag.Printable(text)
}

// Find returns the verdict on the prop that answers to an id. If there is none, the error says why.
func (r *Report) Find(id string) (*Verdict, error) {
	prop := r.order.Find(id)
	if i := slices.IndexFunc(r.Props, func(v *Verdict) bool { return v.prop == prop }); i >= 0 {
		return r.Props[i], nil
	}
	if prop != nil {
		return &Verdict{ID: prop.ID, Group: prop.Group, Pos: prop.Pos, prop: prop}, nil
	}
	var diags diag.List
	diags.Errorf(diag.Pos{}, "%q is not in the order", id).Suggest(id, r.order.IDs())
	return nil, diags
}

// skippedKinds has the noun for each kind of file that is skipped.
var skippedKinds = []topic{
	{string(source.Picture), "picture"},
	{string(source.Binary), "binary file"},
	{string(source.Prose), "prose file"},
	{string(source.Translation), "translation"},
	{string(source.Listing), "sprite listing"},
	{string(source.Build), "build file"},
	{string(source.Backup), "backup"},
	{string(source.Pointer), "LFS pointer"},
	{string(source.Unreadable), "unreadable file"},
	{"own", "Propmaster path"},
	{"foreign", "hidden or foreign path"},
}

// remarks returns the lines that go before the summary: the first few suggestions, and the count of what was skipped.
func (r *Report) remarks() (lines []string) {
	const few = 10
	for _, s := range r.Suggestions[:min(len(r.Suggestions), few)] {
		lines = append(lines, s.text())
	}
	if left := len(r.Suggestions) - few; left > 0 {
		lines = append(lines, fmt.Sprintf("%s; propmaster usage --json lists them all", diag.Count(left, "more suggestion")))
	}
	var skipped []string
	for _, kind := range skippedKinds {
		if n := r.Skipped[kind.name]; n > 0 {
			skipped = append(skipped, diag.Count(n, kind.title))
		}
	}
	if skipped != nil {
		lines = append(lines, fmt.Sprintf("%s searched; skipped %s", diag.Count(r.Searched, "source"), strings.Join(skipped, ", ")))
	}
	return lines
}

// summary is the report in a sentence.
func (r *Report) summary() string {
	used := 0
	tally := map[diag.Severity]int{}
	for _, v := range r.Props {
		if v.Used {
			used++
		}
	}
	for _, f := range r.Findings {
		tally[f.Severity]++
	}
	// Only a bake shows that a rule which reaches a prop also finds room for it.
	verb := "can be placed"
	if r.baked {
		verb = "placed"
	}
	parts := []string{fmt.Sprintf("%d of %s %s", used, diag.Count(len(r.Props), "prop"), verb)}
	if r.order == nil {
		parts[0] = "the gate could not run"
	}
	for _, severity := range []diag.Severity{diag.Error, diag.Warning} {
		if tally[severity] > 0 {
			parts = append(parts, diag.Count(tally[severity], string(severity)))
		}
	}
	if tally[diag.Note] > 0 {
		parts = append(parts, fmt.Sprint(tally[diag.Note], " waived"))
	}
	return strings.Join(parts, ", ")
}
