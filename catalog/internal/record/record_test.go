package record

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

func sealed(id string) (*Record, []byte) {
	plain := Sprite{Delivery: Delivery{ID: id, Batch: "trees", Hash: "ab", Anchor: [2]float64{3, 9}}, Place: Place{0, [4]int{1, 2, 3, 4}}, Source: [2]int{9, 9}}
	full := plain
	odd := plain
	full.ID = "élan/1"
	full.Author = "modeller-a"
	full.Blockout = true
	full.Animations = []Cel{{Name: "élan", Index: 1, Count: 3, FPS: 12, Loop: true}}
	full.Supersedes = []string{"01", "02"}
	odd.ID = `a "b" <c>`
	odd.Anchor = [2]float64{-1, 0.5}
	odd.Animations = []Cel{{Name: "torch", Index: 1, Count: 2, FPS: 7.5, Loop: true, Millis: 90, Of: "lamp", Stack: 1.5}}
	odd.Borders = &[4]int{1, 2, 3, 4}
	odd.Slices = []Slice{{Name: "grip", Bounds: [4]int{1, 1, 2, 2}, Pivot: &[2]int{1, 0}}}
	odd.Review = "cd"
	odd.Was = "ash"
	full.ProjectAnchor = true
	r := &Record{Padding: 2, Pages: [][2]int{{8, 8}}, Sprites: []Sprite{plain, full, odd}, Removed: []Removal{{"ash", []string{"03"}}}}
	return r, r.Seal("Trees & Rocks")
}

func TestRecordSurvivesGitAndFormatters(t *testing.T) {
	want, data := sealed("oak")
	var indented bytes.Buffer
	if err := json.Indent(&indented, data, "", "\t"); err != nil || !strings.HasPrefix(want.Name, "trees-rocks-") {
		t.Fatal(want.Name, err)
	}
	for _, text := range []string{string(data), strings.ReplaceAll(string(data), "\n", "\r\n"), "\ufeff" + string(data), indented.String()} {
		if got, err := Parse(want.Name, []byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("read %+v (%v) from:\n%s", got, err, text)
		}
	}
	if !scanSprite(strings.TrimSuffix(strings.Split(string(data), "\n  ")[3], ","), new(Sprite)) {
		t.Error("the scanner declines what encode writes")
	}
}

func TestBadRecordsAreRefused(t *testing.T) {
	r, data := sealed("oak")
	for want, text := range map[string]string{
		"edited":           strings.Replace(string(data), "oak", "elm", 1),
		"damaged":          string(data[:len(data)/2]),
		"is newer":         `{"format": 3, "sprites": "of another shape"}`,
		"conflict markers": "<<<<<<< HEAD\n" + string(data),
	} {
		if _, err := Parse(r.Name, []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	r, data = sealed("../oak")
	if func() error {
		_, err := Parse(r.Name, data)
		return err
	}() == nil {
		t.Error("an id that leads out of a folder was read")
	}
}

// FuzzParse gives each text its true name, so that the hash does not stop it.
func FuzzParse(f *testing.F) {
	_, data := sealed("oak")
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := Parse("x-"+hash(data)+".json", data)
		if err != nil {
			return
		}
		Resolve([]*Record{r})
		var scanned, reflected Record
		if text := r.encode(); decode(text, &scanned) != nil || json.Unmarshal(text, &reflected) != nil || !reflect.DeepEqual(scanned, reflected) {
			t.Fatalf("scanned %+v, but encoding/json reads %+v", scanned, reflected)
		}
	})
}
