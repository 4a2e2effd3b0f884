package usage

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/dress/rules"
	"github.com/propmaster/propmaster/internal/diag"
)

type object = map[string]any

// ruleHelp has, for each kind of finding, what it means and what to do about it.
var ruleHelp = map[string]struct{ meaning, remedy string }{
	badInput:                       {"The gate could not run, because a file is missing or has faults.", "Fix the file that the message names."},
	staleBake:                      {"A bake is out of date, or covers only a region, so it proves nothing.", "Run propmaster bake."},
	string(rules.UnknownProp):      {"A rule names a prop that is not in the order.", "Fix the name, or order the prop."},
	string(rules.EmptyPattern):     {"A pattern in the rules or the settings matches no prop.", "Fix the pattern, or remove it."},
	string(rules.Undeclared):       {"A rule names a layer, a value or a kind of feature that no world has.", "Fix the name, or declare it in a world."},
	string(rules.Malformed):        {"A set holds itself, or a key is of the wrong sort.", "Fix the rule as the message says."},
	unused:                         {"No rule can place this prop, and no string in the game names it.", "Place it, cut it, or list it under usage.allow. propmaster usage --why ID shows what came near."},
	brokenReference:                {"The game names a sprite that no export would hold.", "Write the present name, or take the line out of the game."},
	missingArt:                     {"A placed prop has no sprite, only a blockout, or too few frames.", "Merge the batch that delivers it."},
	unapprovedArt:                  {"The present art of a placed prop has not been approved.", "Review it with propmaster review."},
	staleAllow:                     {"An entry of the allow-list waives nothing.", "Remove the entry."},
	staleBaseline:                  {"An entry of the baseline waives nothing.", "Remove the line, or run propmaster usage --write-baseline."},
	letterCase:                     {"A string names a prop in another letter case than its frame has.", "Spell it as the sprite is spelt."},
	broadProof:                     {"One file, pattern or waiver covers most of the order.", "Leave the file out of usage.sources, or narrow the pattern."},
	string(rules.UnusedDefinition): {"No rule uses this set or vignette.", "Use it in a rule, or remove it."},
	spareSprite:                    {"The catalog has a sprite that nothing orders or places.", "Order it, or take it out with propmaster catalog remove."},
	skippedSource:                  {"A source could not be searched, so it proves nothing.", "Fetch or fix it, or leave it out of usage.sources."},
}

// In a SARIF message, brackets make a link and braces a placeholder.
var sarifText = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

// writeSARIF writes SARIF 2.1.0, as GitHub's code scanning takes it. Dir is the project's folder in its repository.
func (r *Report) writeSARIF(w io.Writer, dir string) error {
	var described []object
	for _, k := range kinds {
		described = append(described, k.sarifRule())
	}
	findings, left := r.sarifFindings()
	results := []object{}
	seen := map[string]int{}
	for _, f := range findings {
		results = append(results, f.sarif(dir, seen))
	}
	invocation := object{"executionSuccessful": r.order != nil}
	if left > 0 {
		message := object{"text": strings.TrimSpace(fmt.Sprintf("The results are cut short, "+moreInJSON, left))}
		invocation["toolExecutionNotifications"] = []object{{"level": diag.Warning, "message": message}}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "propmaster", "rules": described}},
			"invocations": []object{invocation},
			"columnKind":  "unicodeCodePoints",
			"results":     results,
		}},
	})
}

func (k topic) sarifRule() object {
	help := ruleHelp[k.name]
	return object{
		"id":               k.name,
		"shortDescription": object{"text": k.title},
		"fullDescription":  object{"text": help.meaning},
		"help":             object{"text": help.meaning + " " + help.remedy},
	}
}

// sarifFindings leaves out the waived findings, since GitHub would open an alert for each. It refuses a run
// with too many results, so past that the warnings are left out first. The second result counts what was.
func (r *Report) sarifFindings() (findings []Finding, left int) {
	const most = 25_000
	findings = slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return f.Waived != "" })
	if len(findings) <= most {
		return findings, 0
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(a.Severity, b.Severity) })
	return findings[:most], len(findings) - most
}

// sarif returns a finding as a result. Seen counts the results so far that have each fingerprint.
func (f Finding) sarif(dir string, seen map[string]int) object {
	// The same finding stays the same alert when lines move.
	fingerprint := fmt.Sprintf("%x", sha256.Sum256([]byte(f.Kind+"\x00"+f.File+"\x00"+cmp.Or(f.ID, f.Message))))[:32]
	seen[fingerprint]++
	text := f.lineText()
	at := f.Pos
	// GitHub refuses the whole upload if one result has no place in the repository. The settings stand in.
	if !isInRepository(at.File) {
		at = diag.Pos{File: path.Join(dir, "propmaster.yaml")}
		if f.File != "" {
			text = diag.Printable(f.Pos.String()) + ": " + f.text()
		}
	}
	result := object{
		"ruleId":    f.Kind,
		"ruleIndex": kindIndex(f.Kind),
		"level":     f.Severity,
		"message":   object{"text": sarifText.Replace(text)},
		"locations": []object{sarifLocation(at)},
		"partialFingerprints": object{
			"finding/v1":              fingerprint,
			"primaryLocationLineHash": fmt.Sprintf("%s:%d", fingerprint[:16], seen[fingerprint]),
		},
	}
	if isInRepository(f.Cause.File) {
		cause := sarifLocation(f.Cause)
		cause["message"] = object{"text": "The cause"}
		result["relatedLocations"] = []object{cause}
	}
	return result
}

func isInRepository(file string) bool {
	hasDrive := len(file) > 2 && file[1:3] == ":/"
	return file != "" && !path.IsAbs(file) && !hasDrive && !strings.HasPrefix(file, "../")
}

func sarifLocation(at diag.Pos) object {
	uri := url.URL{Path: at.File}
	// GitHub wants a line, even for a finding about a whole file.
	region := object{"startLine": 1}
	if at.Cell == "" && at.Line > 0 {
		region = object{"startLine": at.Line, "startColumn": max(at.Column, 1)}
	}
	return object{"physicalLocation": object{"artifactLocation": object{"uri": uri.String()}, "region": region}}
}
