package serve_test

import (
	"bytes"
	"context"
	"encoding/json"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/art"
	"github.com/propmaster/propmaster/cmd/internal/bake"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/cmd/internal/serve"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// markup would change a page's title if it were ever taken for anything but text.
const markup = `<img src=x onerror=document.title='run'>`

const (
	rulesFile = "assets/rules/valley.yaml"
	orderFile = "assets/requests/props.csv"
	worldFile = "assets/worlds/main/world.yaml"

	rules = `sets:
  trees: {oak: 3, pine: 1}
rules:
  # Trees ` + markup + `
  woods:
    scatter: $trees
    where: {terrain: forest}
    density: 0.05

  flowers: {scatter: poppy, where: {terrain: meadow}, density: 0.1}
  wells: {at: spring, place: well, bare: 3}
  huts: {against: hut, wall: body, place: hut}
  turf: {detail: blade, where: {terrain: meadow}, density: 0.5}
  hens:
    ambient: hen
    home: {marker: coop}
    range: 4
    hours: 6..20
    names: ["` + markup + `"]
    routine: [{do: peck, for: 2..3}, {do: scratch, for: 2..3}, {do: rest, at: home, for: 2}]
`
	order = `id,description,footprint,height,blocks
oak,,1x1,8 m,yes
pine,,1x1,9 m,yes
poppy,,1x1,0.3 m,no
well,` + markup + `,1x1,2 m,yes
hut,,4x3,4 m,yes
blade,,1x1,0.1 m,no
hen,,1x1,0.4 m,no
spare,,1x1,1 m,no
`
	world = `terrain:
  image: terrain.png
  legend: {meadow: "#80b050", forest: "#306030"}
settlements: [{name: "` + markup + `", kind: village, at: [100, 110], radius: 12}]
buildings: [{role: hut, at: [126, 62], size: [4, 3]}]
markers: [{kind: spring, at: [100, 100]}, {kind: coop, at: [104, 104]}]
`
)

// Each sprite is a block of one colour, so that a picture's pixels tell what is in it.
var sprites = map[string]struct {
	w, h   int
	colour color.RGBA
}{
	"oak": {50, 200, color.RGBA{0, 250, 0, 255}}, "pine": {30, 300, color.RGBA{0, 200, 200, 255}}, "poppy": {8, 10, color.RGBA{250, 0, 0, 255}},
	"well": {40, 60, color.RGBA{0, 0, 250, 255}}, "hut": {220, 150, color.RGBA{250, 200, 0, 255}},
	"blade": {3, 7, color.RGBA{250, 0, 250, 255}}, "hen": {16, 20, color.RGBA{250, 250, 250, 255}},
}

// served is a small project, and a viewer of it on a port of the loopback address.
type served struct {
	stop func()
	*testing.T
	root, url string
	saves     int
	// desk, if set before the start, turns on the review desk.
	desk *serve.Desk
}

func encode(size image.Point, left, right color.RGBA) string {
	img := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(img, img.Rect, image.NewUniform(left), image.Point{}, draw.Src)
	draw.Draw(img, img.Rect.Add(image.Pt(size.X/2, 0)), image.NewUniform(right), image.Point{}, draw.Src)
	var data bytes.Buffer
	must(0, png.Encode(&data, img))
	return data.String()
}

var (
	meadow, forest = color.RGBA{0x80, 0xb0, 0x50, 255}, color.RGBA{0x30, 0x60, 0x30, 255}
	worldSize      = image.Pt(260, 150)
)

// newProject has meadow in its western half and forest in its eastern, and no catalog.
func newProject(t *testing.T) *served {
	s := &served{T: t, root: filepath.Join(t.TempDir(), "R&D é")}
	s.save(rulesFile, rules)
	s.save(orderFile, order)
	s.save(worldFile, world)
	s.save("assets/worlds/main/terrain.png", encode(worldSize, meadow, forest))
	return s
}

func (s *served) project() *project.Project { return must(project.Open(s.root)) }

func (s *served) deliver() *served {
	for id, sprite := range sprites {
		s.save("assets/batches/all/"+id+".png", encode(image.Pt(sprite.w, sprite.h), sprite.colour, sprite.colour))
	}
	_, diags, err := art.Merge(s.Context(), s.project(), []string{filepath.Join(s.root, "assets/batches/all")}, "", catalog.MergeOptions{}, nil)
	must(0, err)
	must(0, diags.Err())
	return s
}

func (s *served) start() *served {
	port := 0
	if s.url != "" { // it starts again where its pages expect it
		port = must(strconv.Atoi(must(url.Parse(s.url)).Port()))
	}
	listener := must(serve.Listen(port))
	handler := must(serve.Viewer(s.project(), bake.Request{}))
	if s.desk != nil {
		var finish func()
		var err error
		handler, finish, err = serve.ReviewDesk(s.project(), bake.Request{}, *s.desk)
		must(0, err)
		s.Cleanup(finish)
	}
	ctx, stop := context.WithCancel(context.Background())
	stopped := make(chan error)
	go func() { stopped <- serve.Serve(ctx, listener, handler) }()
	s.stop = sync.OnceFunc(func() {
		stop()
		if <-stopped != nil {
			s.Error("the server did not stop cleanly")
		}
	})
	s.Cleanup(s.stop)
	s.url = "http://" + listener.Addr().String()
	return s
}

// save gives each save a time of its own, which a coarse clock would not do for saves this close together.
func (s *served) save(name, text string) {
	path := filepath.Join(s.root, name)
	must(0, os.MkdirAll(filepath.Dir(path), 0o777))
	must(0, os.WriteFile(path, []byte(text), 0o666))
	s.saves++
	must(0, os.Chtimes(path, time.Time{}, time.Unix(1e9+int64(2*s.saves), 0)))
}

func (s *served) edit(name, old, text string) {
	s.Helper()
	was := string(must(os.ReadFile(filepath.Join(s.root, name))))
	if !strings.Contains(was, old) {
		s.Fatalf("%s has no %q", name, old)
	}
	s.save(name, strings.Replace(was, old, text, 1))
}

type reply struct {
	status int
	header http.Header
	body   []byte
}

func (s *served) send(method, path string, change func(*http.Request)) reply {
	r := must(http.NewRequestWithContext(s.Context(), method, s.url+path, nil))
	if change != nil {
		change(r)
	}
	response, err := http.DefaultClient.Do(r)
	must(0, err)
	defer response.Body.Close()
	return reply{response.StatusCode, response.Header, must(io.ReadAll(response.Body))}
}

func (s *served) get(path string) []byte {
	s.Helper()
	r := s.send(http.MethodGet, path, nil)
	if r.status != http.StatusOK {
		s.Fatalf("%s: %d %s", path, r.status, r.body)
	}
	return r.body
}

func ask[T any](s *served, path string) (answer T) {
	s.Helper()
	must(0, json.Unmarshal(s.get(path), &answer))
	return answer
}

type excerpt struct {
	First int
	Lines []string
}

type version struct {
	ID        string
	Width     int
	Isometric bool
	Props     []struct{ ID, Description string }
}

type state struct {
	Revision, World string
	Worlds          []string
	Map, Before     *version
	Problems        []struct {
		File, Severity, Message string
		Line                    int
		Excerpt                 excerpt
	}
}

// next waits, as the page does, for a state other than the last.
func (s *served) next(last state) state {
	s.Helper()
	now := ask[state](s, "/api/state?"+url.Values{"world": {last.World}, "seen": {last.Revision}}.Encode())
	if now.Revision == last.Revision {
		s.Fatal("the save was not noticed")
	}
	return now
}
