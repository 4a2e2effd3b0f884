package anchor

import "testing"

func TestCellsAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		"32, 60":                "32, 60",
		"[32,60]":               "32, 60",
		"(32; 60.5)":            "32, 60.5",
		"32 x 60 px":            "32, 60",
		"32px 60px":             "32, 60",
		"25 %, -4":              "25%, -4",
		"0.5px, 0":              "0.5px, 0",
		"50%, 100%":             "bottom-centre",
		"Bottom Center":         "bottom-centre",
		"visible_bottom_centre": "visible-bottom-centre",
		"0.5, 1":                "",
		"32":                    "",
		"1, 2, 3":               "",
		"NaN, 1":                "",
		"on the wall":           "",
	} {
		a, err := Parse(text)
		if (err != nil) != (want == "") || err == nil && a.String() != want {
			t.Errorf("%q gives %q and %v, want %q", text, a, err, want)
		}
	}
}
