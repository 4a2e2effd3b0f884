package diag

import (
	"strings"
	"testing"
)

func TestListIsSortedByPlaceWithoutRepeats(t *testing.T) {
	var l List
	l.Errorf(Pos{File: "b.yaml", Line: 10, Column: 3}, "unknown key %q", "desnity").Suggest("desnity", []string{"density", "drift"})
	l.Warnf(Pos{File: "b.yaml", Line: 2}, "two\nlines")
	l.Warnf(Pos{File: "b.yaml", Line: 2}, "two\nlines")
	l.Errorf(Pos{File: "a.xlsx", Line: 7, Cell: "Props!B7"}, "bad")
	want := `a.xlsx:Props!B7: error: bad
b.yaml:2: warning: two lines
b.yaml:10:3: error: unknown key "desnity"; did you mean "density"?`
	if got := l.Err().Error(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if err := l[1:3].Err(); err != nil {
		t.Errorf("warnings alone gave the error %v", err)
	}
}

func TestNearest(t *testing.T) {
	known := []string{"oak", "oak_old", "beech", "boulder_mossy_1", "boulder_mossy_2"}
	for name, want := range map[string]string{
		"aok": "oak", "OAK": "oak", "beach": "beech", "boulder_mosy_3": "boulder_mossy_1", "elm": "", "": "",
	} {
		if got := Nearest(name, known); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestAbridgedKeepsErrorsAndAFewOfEachWarning(t *testing.T) {
	var l List
	for i := range 30 {
		l.Warnf(Pos{}, "%q is %d px tall", strings.Repeat("x", i), i)
		l.Errorf(Pos{}, "bad %d", i)
	}
	l.Warnf(Pos{}, "another")
	got := l.Abridged("see JSON")
	if want := `note: and 20 more such as: "xxxxxxxxxx" is 10 px tall; see JSON`; len(got) != 10+1+30+1 || got[20].String() != want {
		t.Errorf("kept %d, the 21st being %s", len(got), got[20])
	}
}
