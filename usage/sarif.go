package usage

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"path"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
)

type object = map[string]any

// In a SARIF message, brackets make a link and braces a placeholder.
var sarifText = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

// writeSARIF writes SARIF 2.1.0. Waived findings are left out, since GitHub would open an alert for each.
func (r *Report) writeSARIF(w io.Writer) error {
	rules := []object{}
	results := []object{}
	for _, k := range kinds {
		rules = append(rules, object{"id": k.name, "shortDescription": object{"text": k.title}})
	}
	for _, f := range r.Findings {
		if f.Waived == "" {
			results = append(results, f.sarif())
		}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "propmaster", "rules": rules}},
			"invocations": []object{{"executionSuccessful": r.order != nil}},
			"columnKind":  "unicodeCodePoints",
			"results":     results,
		}},
	})
}

func (f Finding) sarif() object {
	result := object{
		"ruleId": f.Kind, "ruleIndex": kindIndex(f.Kind), "level": f.Severity,
		"message": object{"text": sarifText.Replace(f.lineText())},
		// The same finding stays the same alert when lines move.
		"partialFingerprints": object{"finding/v1": fmt.Sprintf("%x", sha256.Sum256([]byte(f.Kind+"\x00"+f.File+"\x00"+cmp.Or(f.ID, f.Message))))[:32]},
	}
	if f.File != "" {
		result["locations"] = []object{sarifLocation(f.Pos)}
	}
	if f.Cause.File != "" {
		result["relatedLocations"] = []object{sarifLocation(f.Cause)}
	}
	return result
}

func sarifLocation(at diag.Pos) object {
	uri := url.URL{Path: at.File}
	if path.IsAbs(at.File) {
		uri.Scheme = "file"
	}
	// GitHub wants a line, even for a finding about a whole file.
	region := object{"startLine": 1}
	if at.Cell == "" && at.Line > 0 {
		region = object{"startLine": at.Line, "startColumn": max(at.Column, 1)}
	}
	return object{"physicalLocation": object{"artifactLocation": object{"uri": uri.String()}, "region": region}}
}
