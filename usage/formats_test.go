package usage

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
	"pgregory.net/rapid"

	_ "github.com/propmaster/propmaster/internal/seeded"

	"github.com/propmaster/propmaster/internal/diag"
)

// awkward is text made of what means something in one of the formats.
var awkward = rapid.Custom(func(t *rapid.T) string {
	pieces := []string{
		"oak", " ", "\n", "\r", "\x1b[31m", "|", `\`, "`", "``", "*", "**", "_", "__", "~~", "<b>", "<!--", "]]>", "&amp;", "[a](b)", "![", "]", "#", ".", "(",
		"http://a.example", "www.a.example", "a@b.example", "::error::", "%0A", ",", ":", "{0}", `"`, "é", "\u2028",
	}
	return "a" + strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 8).Draw(t, "pieces"), "")
})

func writeWith(t *rapid.T, text, format string) string {
	at := diag.Pos{File: text, Line: 3}
	r := &Report{Findings: []Finding{{Kind: unused, ID: text, Cause: at, Diagnostic: diag.Diagnostic{Pos: at, Severity: diag.Error, Message: text, Hint: text + " the end"}}}}
	var out strings.Builder
	if err := r.Write(&out, format, ""); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestUsersTextStaysTextInMarkdown(t *testing.T) {
	renderer := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
	tags := func(t *rapid.T, text string) string {
		var page bytes.Buffer
		if err := renderer.Convert([]byte(writeWith(t, text, "markdown")), &page); err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(page.String(), " the end</td>") {
			t.Fatalf("the end of the row is lost:\n%s", &page)
		}
		plain := strings.NewReplacer("<code>", "", "</code>", "").Replace(page.String())
		return strings.Join(regexp.MustCompile(`<[^>]*>`).FindAllString(plain, -1), "")
	}
	rapid.Check(t, func(t *rapid.T) {
		got := tags(t, awkward.Draw(t, "text"))
		want := tags(t, "oak")
		if got != want {
			t.Fatalf("got the elements %s, want %s", got, want)
		}
	})
}

func TestUsersTextStaysTextInTheOtherFormats(t *testing.T) {
	annotation := regexp.MustCompile(`^::error file=[^:,\pC]+,line=3,title=[^:,\pC]+::\PC+\n[^:\n]+\n$`)
	rapid.Check(t, func(t *rapid.T) {
		text := awkward.Draw(t, "text")
		if out := writeWith(t, text, "github"); !annotation.MatchString(out) {
			t.Fatalf("not one annotation: %q", out)
		}
		if out := writeWith(t, text, "text"); strings.Count(out, "\n") != 4 || strings.ContainsAny(out, "\r\x1b") {
			t.Fatalf("not one line: %q", out)
		}
		var suites junitSuites
		if err := xml.Unmarshal([]byte(writeWith(t, text, "junit")), &suites); err != nil || !strings.HasPrefix(suites.Suites[0].Cases[0].Failure.Message, diag.Printable(text)) {
			t.Fatalf("JUnit reads back as %+v, %v", suites, err)
		}
		var log struct {
			Runs []struct {
				Results []struct{ Message struct{ Text string } }
			}
		}
		if err := json.Unmarshal([]byte(writeWith(t, text, "sarif")), &log); err != nil {
			t.Fatal(err)
		}
		message := log.Runs[0].Results[0].Message.Text
		if strings.ContainsAny(regexp.MustCompile(`\\.|\{\{|\}\}`).ReplaceAllString(message, ""), "[]{}") {
			t.Fatalf("a link or a placeholder in SARIF: %q", message)
		}
	})
}

func TestAnyIDSurvivesABaseline(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		id := rapid.OneOf(awkward, rapid.StringN(1, 20, -1), rapid.SampledFrom([]string{"null", "010", "~"})).Draw(t, "id")
		text, _ := (&Report{Findings: []Finding{{Kind: missingArt, ID: id}}}).Baseline(Options{FailMissing: true}, nil)
		waivers, diags := ReadBaseline(fstest.MapFS{"b.yaml": {Data: text}}, "b.yaml")
		if len(diags) > 0 || len(waivers) != 1 || waivers[0].Props != id || waivers[0].Check != "missing" {
			t.Fatalf("%s reads back as %+v, %v", text, waivers, diags)
		}
	})
}

func TestEveryKindHasHelp(t *testing.T) {
	for _, kind := range kinds {
		if help := ruleHelp[kind.name]; help.meaning == "" || help.remedy == "" {
			t.Errorf("%s has no help", kind.name)
		}
	}
}

func TestSARIFPlacesEveryResultAndTellsRepeatsApart(t *testing.T) {
	log := Failed(diag.List{{Severity: diag.Error, Message: "no order"}, {Severity: diag.Error, Message: "no order"}})
	var out strings.Builder
	if err := log.Write(&out, "sarif", "game"); err != nil {
		t.Fatal(err)
	}
	hashes := regexp.MustCompile(`"primaryLocationLineHash": "(.*)"`).FindAllString(out.String(), -1)
	if strings.Count(out.String(), `"uri": "game/propmaster.yaml"`) != 2 || len(hashes) != 2 || hashes[0] == hashes[1] {
		t.Error(out.String())
	}
}
