package serve_test

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/propmaster/propmaster/cmd/internal/serve"
)

type reviewProp struct {
	ID, State, Hash, Owner string
	Share                  float64
	References             []struct{ Name, Href string }
}

type reviewSheet struct {
	Desk   *struct{ Token string }
	Props  []reviewProp
	Places []string
}

type deskAnswer struct {
	status   int
	Messages []string
	Records  map[string]string
	Preview  *struct {
		Ticket   string
		Changes  [][2]string
		Possible bool
	}
}

func (s *served) startDesk() *served {
	s.desk = &serve.Desk{By: "lead", UploadLimit: 1 << 20}
	return s.start()
}

func (s *served) prop(id string) reviewProp {
	props := ask[reviewSheet](s, "/review.json").Props
	return props[slices.IndexFunc(props, func(p reviewProp) bool { return p.ID == id })]
}

// postBytes sends what the review page would, but for a change.
func (s *served) postBytes(action string, body []byte, change func(*http.Request)) (a deskAnswer) {
	token := ""
	if desk := ask[reviewSheet](s, "/review.json").Desk; desk != nil {
		token = desk.Token
	}
	got := s.send(http.MethodPost, "/desk/"+action, func(r *http.Request) {
		r.Body = io.NopCloser(bytes.NewReader(body))
		r.Header.Set("Origin", s.url)
		r.Header.Set("X-Propmaster-Token", token)
		r.Header.Set("Content-Type", "multipart/form-data; boundary="+boundary)
		if change != nil {
			change(r)
		}
	})
	_ = json.Unmarshal(got.body, &a) // a refusal of the viewer itself is plain text
	a.status = got.status
	return a
}

type object = map[string]any

func (s *served) post(action string, body object) deskAnswer {
	return s.postBytes(action, must(json.Marshal(body)), nil)
}

const boundary = "a-boundary-for-tests"

func form(files map[string]string) []byte {
	var body bytes.Buffer
	w := multipart.NewWriter(&body)
	must(0, w.SetBoundary(boundary))
	for name, text := range files {
		must(io.WriteString(must(w.CreateFormFile(url.PathEscape(name), "file")), text))
	}
	must(0, w.Close())
	return body.Bytes()
}

func block(shade uint8) string {
	return encode(image.Pt(50, 200), color.RGBA{0, shade, 0, 255}, color.RGBA{0, 250, 0, 255})
}

func TestNoOtherPageCanSendAChange(t *testing.T) {
	s := newProject(t).deliver().startDesk()
	earlierToken := ask[reviewSheet](s, "/review.json").Desk.Token
	s.stop()
	s.startDesk()
	verdict := must(json.Marshal(object{"verdict": "approved", "seen": object{"oak": s.prop("oak").Hash}}))
	before := listing(s.root)
	set := func(name, value string) func(*http.Request) {
		return func(r *http.Request) { r.Header.Set(name, value) }
	}
	for name, change := range map[string]func(*http.Request){
		"no origin":              func(r *http.Request) { r.Header.Del("Origin") },
		"another origin":         set("Origin", "http://studio.example"),
		"another port":           set("Origin", "http://127.0.0.1:1"),
		"a page from disk":       set("Origin", "null"),
		"no token":               func(r *http.Request) { r.Header.Del("X-Propmaster-Token") },
		"an earlier run's token": set("X-Propmaster-Token", earlierToken),
		"another site's script":  set("Sec-Fetch-Site", "cross-site"),
		"another host's name": func(r *http.Request) {
			r.Host = "studio.example"
			r.Header.Set("Origin", "http://studio.example")
		},
	} {
		for _, action := range []string{"verdict", "undo", "upload", "preview", "confirm"} {
			if got := s.postBytes(action, verdict, change); got.status != http.StatusForbidden {
				t.Errorf("%s with %s gives %d", action, name, got.status)
			}
		}
	}
	for _, method := range []string{http.MethodGet, http.MethodPut, http.MethodOptions} {
		if got := s.postBytes("verdict", verdict, func(r *http.Request) { r.Method = method }); got.status != http.StatusMethodNotAllowed {
			t.Errorf("%s gives %d", method, got.status)
		}
	}
	if listing(s.root) != before {
		t.Error("a refused request changed the project")
	}
	if got := s.postBytes("verdict", verdict, nil); got.status != http.StatusOK || s.prop("oak").State != "approved" {
		t.Errorf("the page's own request gives %+v", got)
	}
}

func TestPlainServeTakesNoChange(t *testing.T) {
	s := newProject(t).deliver().start()
	got := s.post("verdict", object{"verdict": "approved", "seen": object{"oak": s.prop("oak").Hash}})
	if got.status != http.StatusMethodNotAllowed || bytes.Contains(s.get("/review.html"), []byte(`id="approve"`)) {
		t.Errorf("a verdict gives %d, or the page has buttons", got.status)
	}
}

func TestAVerdictIsForThePixelsThatWereSeen(t *testing.T) {
	s := newProject(t).deliver().startDesk()
	seen := object{"oak": s.prop("oak").Hash, "pine": s.prop("pine").Hash}
	s.post("confirm", object{"ticket": s.postBytes("upload", form(map[string]string{"all/oak.png": block(9)}), nil).Preview.Ticket})
	got := s.post("verdict", object{"verdict": "approved", "seen": seen})
	if got.status != http.StatusConflict || !strings.Contains(got.Messages[0], `"oak" has changed`) || s.prop("pine").State != "delivered" {
		t.Errorf("got %+v", got)
	}
	for _, bad := range []object{{"verdict": "cut", "seen": seen}, {"verdict": "approved"}, {"seen": 1}} {
		if got := s.post("verdict", bad); got.status != http.StatusBadRequest {
			t.Errorf("%v gives %+v", bad, got)
		}
	}
}

func TestAnUndoLeavesALaterVerdictAlone(t *testing.T) {
	s := newProject(t).deliver().startDesk()
	seen := object{"oak": s.prop("oak").Hash}
	first := s.post("verdict", object{"verdict": "approved", "seen": seen})
	second := s.post("verdict", object{"verdict": "retake", "seen": seen})
	if got := s.post("undo", object{"records": first.Records}); got.status != http.StatusConflict {
		t.Errorf("got %+v", got)
	}
	for _, step := range []struct {
		given deskAnswer
		want  string
	}{{second, "approved"}, {first, "delivered"}} {
		if got := s.post("undo", object{"records": step.given.Records}); s.prop("oak").State != step.want {
			t.Errorf("got %+v, and oak is not %s", got, step.want)
		}
	}
}

func TestUploadsHaveALimitAndStayInTheirFolder(t *testing.T) {
	temporary := t.TempDir()
	for _, name := range []string{"TMPDIR", "TMP"} {
		t.Setenv(name, temporary)
	}
	s := newProject(t).startDesk()
	before := listing(s.root)
	large := form(map[string]string{"trees/oak.png": strings.Repeat("x", 1<<20)})
	stated := func(r *http.Request) { r.ContentLength = int64(len(large)) }
	for _, change := range []func(*http.Request){nil, stated} {
		if got := s.postBytes("upload", large, change); got.status != http.StatusRequestEntityTooLarge || !strings.Contains(got.Messages[0], "MiB") {
			t.Errorf("a large upload gives %+v", got)
		}
	}
	for _, name := range []string{"../oak.png", "trees/../../oak.png", "/oak.png", `..\oak.png`, "", "."} {
		if got := s.postBytes("upload", form(map[string]string{name: block(1)}), nil); got.status != http.StatusBadRequest {
			t.Errorf("the name %q gives %+v", name, got)
		}
	}
	if left := must(os.ReadDir(temporary)); len(left) > 0 {
		t.Errorf("refused uploads have left %v", left)
	}
	got := s.postBytes("upload", form(map[string]string{"trees.zip": "no zip"}), nil)
	if got.Preview.Possible || !strings.HasPrefix(got.Messages[0], "trees.zip") {
		t.Errorf("a damaged zip gives %+v", got)
	}
	if got := s.post("confirm", object{"ticket": got.Preview.Ticket}); got.status != http.StatusConflict || listing(s.root) != before {
		t.Errorf("to confirm it gives %+v, or the project has changed", got)
	}
}

func TestAnUploadDoesOnlyWhatWasShown(t *testing.T) {
	s := newProject(t).deliver().startDesk()
	was := s.prop("oak").Hash
	shown := s.postBytes("upload", form(map[string]string{"other/oak.png": block(9)}), nil)
	chosen := object{"ticket": shown.Preview.Ticket, "replace": true}
	if shown.Preview.Possible || !s.post("preview", chosen).Preview.Possible {
		t.Fatalf("another batch must ask to replace a sprite: %+v", shown)
	}
	s.post("verdict", object{"verdict": "approved", "seen": object{"oak": was}})
	got := s.post("confirm", chosen)
	if got.status != http.StatusConflict || !strings.Contains(got.Preview.Changes[0][1], "APPROVED") || s.prop("oak").Hash != was {
		t.Fatalf("got %+v", got)
	}
	if got := s.post("confirm", chosen); got.status != http.StatusOK || s.prop("oak").Hash == was {
		t.Errorf("got %+v", got)
	}
	if got := s.post("confirm", chosen); got.status != http.StatusGone {
		t.Errorf("a second time gives %+v", got)
	}
}

func TestTheWorkbookGoesOutAndComesBack(t *testing.T) {
	s := newProject(t).deliver().startDesk()
	book := must(excelize.OpenReader(bytes.NewReader(s.get("/desk/tracker.xlsx"))))
	must(0, book.SetCellStr("Props", "F2", "bo"))
	shown := s.postBytes("upload", form(map[string]string{"tracker (1).xlsx": must(book.WriteToBuffer()).String()}), nil)
	if want := [][2]string{{"oak", `Owner: "" → "bo"`}}; !slices.Equal(shown.Preview.Changes, want) || s.prop("oak").Owner != "" {
		t.Fatalf("got %+v", shown.Preview)
	}
	if got := s.post("confirm", object{"ticket": shown.Preview.Ticket}); s.prop("oak").Owner != "bo" {
		t.Errorf("got %+v", got)
	}
}

func TestReferencesComeOnlyFromTheProject(t *testing.T) {
	s := newProject(t)
	s.save("refs/old oak.png", block(1))
	s.save("../outside.png", block(2))
	_ = os.Symlink(filepath.Join(s.root, "../outside.png"), filepath.Join(s.root, "refs/link.png")) // not every system has links
	s.save(orderFile, "id,Reference\noak,\"refs/old oak.png, ../outside.png, ../../../outside.png, refs/link.png\"\n")
	refs := s.start().prop("oak").References
	if len(refs) != 1 || string(s.get("/"+refs[0].Href)) != block(1) {
		t.Errorf("got %+v", refs)
	}
}
