package usage

import (
	"bufio"
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/lazy"
)

// Formats returns the names that [Report.Write] takes. For JSON, marshal the report.
func Formats() []string { return []string{"text", "github", "sarif", "junit", "markdown"} }

// Write writes the report in a format. Dir is the project's folder within its repository, since a forge looks for
// files from the repository's root; "" will do if they are the same.
func (r *Report) Write(w io.Writer, format, dir string) (err error) {
	out := bufio.NewWriter(w)
	switch format {
	case "text":
		r.writeText(out)
	case "github":
		r.within(dir).writeGitHub(out)
	case "sarif":
		err = r.within(dir).writeSARIF(out, dir)
	case "junit":
		err = r.within(dir).writeJUnit(out)
	case "markdown":
		r.within(dir).writeMarkdown(out)
	default:
		err = fmt.Errorf("unknown format %q", format)
	}
	return cmp.Or(err, out.Flush())
}

// within returns a copy whose findings name their files from the repository's root.
func (r *Report) within(dir string) *Report {
	moved := *r
	moved.Findings = make([]Finding, len(r.Findings))
	for i, f := range r.Findings {
		for _, at := range []*diag.Pos{&f.Pos, &f.Cause} {
			if at.File != "" && !path.IsAbs(at.File) {
				at.File = path.Join(dir, at.File)
			}
		}
		moved.Findings[i] = f
	}
	return &moved
}

// lineText is for formats that place a finding by its line, which a workbook does not have.
func (f Finding) lineText() string {
	if f.Cell != "" {
		return diag.Printable(f.Cell) + ": " + f.text()
	}
	return f.text()
}

var (
	githubData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// writeGitHub writes workflow commands, which put each finding on its line in a pull request.
func (r *Report) writeGitHub(w io.Writer) {
	for s := range r.sections() {
		shown, left := s.abridged()
		for _, f := range shown {
			fmt.Fprintln(w, f.github())
		}
		if left > 0 {
			fmt.Fprintf(w, "%s: "+moreInJSON, s.title, left)
		}
	}
	r.writeSummary(w)
}

func (f Finding) github() string {
	properties := ""
	if f.File != "" {
		properties = "file=" + githubProperty.Replace(diag.Printable(f.File)) + ","
	}
	if f.Line > 0 && f.Cell == "" {
		properties += fmt.Sprintf("line=%d,", f.Line)
	}
	if f.Column > 0 && f.Cell == "" {
		properties += fmt.Sprintf("col=%d,", f.Column)
	}
	level := strings.Replace(string(f.Severity), string(diag.Note), "notice", 1)
	return fmt.Sprintf("::%s %stitle=%s::%s", level, properties, githubProperty.Replace(f.title()), githubData.Replace(f.lineText()))
}

type (
	junitSuites struct {
		XMLName xml.Name `xml:"testsuites"`
		junitCounts
		Suites []*junitSuite `xml:"testsuite"`
	}
	junitSuite struct {
		junitCounts
		Skipped int         `xml:"skipped,attr"`
		Cases   []junitCase `xml:"testcase"`
	}
	junitCounts struct {
		Name     string `xml:"name,attr"`
		Tests    int    `xml:"tests,attr"`
		Failures int    `xml:"failures,attr"`
		Errors   int    `xml:"errors,attr"`
	}
	junitCase struct {
		Class   string       `xml:"classname,attr"`
		Name    string       `xml:"name,attr"`
		File    string       `xml:"file,attr,omitempty"`
		Line    int          `xml:"line,attr,omitempty"`
		Failure *junitResult `xml:"failure"`
		Skipped *junitResult `xml:"skipped"`
		Out     string       `xml:"system-out,omitempty"`
	}
	junitResult struct {
		Message string `xml:"message,attr"`
		Type    string `xml:"type,attr,omitempty"`
		Text    string `xml:",chardata"`
	}
)

// writeJUnit makes a test of each prop, and one of each other finding. What does not fail the gate is skipped.
func (r *Report) writeJUnit(w io.Writer) error {
	all := &junitSuites{junitCounts: junitCounts{Name: "propmaster usage"}}
	props := &junitSuite{junitCounts: junitCounts{Name: "props"}}
	others := &junitSuite{junitCounts: junitCounts{Name: "other checks"}}
	groups := r.groups()
	for _, f := range r.Findings {
		if f.Kind == unused {
			props.add(f, cmp.Or(groups[f.ID], "order"), f.ID)
		} else {
			others.add(f, f.Kind, strings.TrimSpace(f.ID+" "+f.Pos.String())) // a name may be at fault in several places
		}
	}
	for _, v := range r.Props {
		if v.Used {
			props.Cases = append(props.Cases, junitCase{Class: cmp.Or(v.Group, "order"), Name: v.ID, Out: v.Proof})
		}
	}
	for _, suite := range []*junitSuite{props, others} {
		suite.Tests = len(suite.Cases)
		if suite.Tests > 0 {
			all.Suites = append(all.Suites, suite)
			all.Tests += suite.Tests
			all.Failures += suite.Failures
		}
	}
	data, err := xml.MarshalIndent(all, "", "  ")
	fmt.Fprintf(w, "%s%s\n", xml.Header, data)
	return err
}

func (s *junitSuite) add(f Finding, class, name string) {
	c := junitCase{Class: class, Name: cmp.Or(name, class), File: f.File, Line: f.Line}
	if f.Severity == diag.Error {
		c.Failure = &junitResult{f.text(), f.Kind, diag.Diagnostic{Pos: f.Pos, Severity: f.Severity, Message: f.text()}.String()}
		s.Failures++
	} else {
		c.Skipped = &junitResult{Message: f.text()}
		s.Skipped++
	}
	s.Cases = append(s.Cases, c)
}

// writeMarkdown keeps each table short, since GitHub drops a job summary of over 1 MiB.
func (r *Report) writeMarkdown(w io.Writer) {
	const mostRows = 200
	outcome := "failed"
	if r.Passed {
		outcome = "passed"
	}
	fmt.Fprintf(w, "## Prop usage: %s\n\n%s.\n", outcome, r.summary())
	for _, line := range r.remarks() {
		fmt.Fprintf(w, "\n%s.\n", markdownText(line))
	}
	for s := range r.sections() {
		fmt.Fprintf(w, "\n### %s\n\n| | Name | Where | Finding |\n|---|---|---|---|\n", s.title)
		for _, f := range s.findings[:min(len(s.findings), mostRows)] {
			fmt.Fprintf(w, "| %s | %s | %s | %s |\n", f.Severity, markdownCode(f.ID), markdownCode(f.Pos.String()), markdownText(f.text()))
		}
		if len(s.findings) > mostRows {
			fmt.Fprintf(w, "\nAnd %d more.\n", len(s.findings)-mostRows)
		}
	}
}

// markup finds a word that could be more than text: a link, a tag, a mention, an emoji, emphasis or the end of a cell.
var markup = lazy.Regexp(`[\\\x60*\[\]<>|&~$@#!]|:[^\s\d]|(?i:www\.)|(?:^|[^\pL\d])_|_(?:$|[^\pL\d])`)

// markdownText puts such words in code spans, which no renderer looks into. Backslashes would not stop GitHub's links.
func markdownText(text string) string {
	words := strings.Split(text, " ")
	for i, word := range words {
		if markup().MatchString(word) {
			words[i] = markdownCode(word)
		}
	}
	return strings.Join(words, " ")
}

func markdownCode(text string) string {
	if text == "" {
		return ""
	}
	fence := "`"
	padding := ""
	for strings.Contains(text, fence) {
		fence += "`"
		padding = " "
	}
	// In a table, a bar ends the cell even inside code, unless one backslash comes before it.
	text = strings.NewReplacer(`\|`, `\ \|`, "|", `\|`).Replace(diag.Printable(text))
	return fence + padding + text + padding + fence
}
