//go:build consumers

package exporter_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/art"
	"github.com/propmaster/propmaster/cmd/internal/bake"
	"github.com/propmaster/propmaster/cmd/internal/maps/exporter"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/reports"
)

const repository = "../../../.."

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// patch is a rectangle of one colour.
type patch struct {
	image.Rectangle
	colour color.NRGBA
}

func box(x, y, w, h int, rgba uint32) patch {
	return patch{image.Rect(x, y, x+w, y+h), color.NRGBA{uint8(rgba >> 24), uint8(rgba >> 16), uint8(rgba >> 8), uint8(rgba)}}
}

// pictures are made of patches, so that a pixel's colour tells what it shows. The prop ghost has none.
var pictures = map[string][]patch{
	// The oak has a shadow on its right, so a flip shows.
	"assets/batches/all/oak":         {box(0, 70, 120, 50, 0x00000070), box(0, 0, 44, 90, 0xc8fa00ff)},
	"assets/batches/all/stump":       {box(0, 0, 10, 8, 0x804000ff)},
	"assets/batches/all/hut":         {box(0, 0, 200, 140, 0xfac800ff)},
	"assets/batches/all/crag":        {box(0, 0, 30, 20, 0x404041ff), box(33, 2, 24, 16, 0x606061ff), box(66, 4, 18, 12, 0x808081ff), box(99, 6, 12, 8, 0xa0a0a1ff), box(119, 19, 1, 1, 0)},
	"assets/batches/all/torch":       {box(0, 0, 8, 30, 0xff0000ff), box(8, 0, 8, 30, 0xff8080ff)},
	"assets/batches/all/fence_x":     {box(0, 0, 30, 20, 0x603000ff)},
	"assets/batches/all/fence_y":     {box(0, 0, 30, 20, 0x703000ff)},
	"assets/batches/all/plank_x":     {box(0, 0, 36, 20, 0xb08050ff)},
	"assets/batches/all/plank_y":     {box(0, 0, 36, 20, 0xb08060ff)},
	"assets/batches/all/wheat_young": {box(0, 0, 8, 8, 0x00c000ff)},
	"assets/batches/all/wheat_ripe":  {box(0, 0, 8, 18, 0xe0e000ff)},
	"assets/batches/all/blade":       {box(0, 0, 3, 9, 0xfa00faff)},
	"assets/batches/all/grit":        {box(0, 0, 4, 3, 0xffffffff)},
	"assets/batches/all/weed":        {box(0, 0, 5, 3, 0x00fafaff)},
	"assets/batches/all/hen":         {box(0, 0, 14, 16, 0xf0f0c0ff)},
	"assets/batches/all/cat":         {box(0, 0, 16, 12, 0x202020ff)},
	"assets/batches/all/gossip":      {box(0, 0, 14, 44, 0x0000faff)},
	"assets/worlds/main/terrain": {
		box(0, 0, 600, 130, 0x80b050ff), box(50, 0, 4, 130, 0x4080c0ff), box(60, 34, 500, 60, 0x306030ff),
		box(60, 2, 80, 22, 0xa0a050ff), box(120, 100, 20, 20, 0x707070ff),
	},
	"assets/worlds/main/elevation": {box(0, 0, 38, 9, 0x202020ff), box(4, 2, 5, 3, 0xe0e0e0ff), box(30, 0, 4, 9, 0x808080ff)},
}

func encode(patches []patch) []byte {
	var bounds image.Rectangle
	for _, p := range patches {
		bounds = bounds.Union(p.Rectangle)
	}
	img := image.NewNRGBA(bounds)
	for _, p := range patches {
		draw.Draw(img, p.Rectangle, image.NewUniform(p.colour), image.Point{}, draw.Src)
	}
	var data bytes.Buffer
	must(0, png.Encode(&data, img))
	return data.Bytes()
}

// exported is a project with its bake, and a plain file server for the folder that holds its export as world/.
type exported struct {
	*testing.T
	*reports.Scene
	project *project.Project
	mux     *http.ServeMux
	url     string

	mutex sync.Mutex
	// intercept may answer a request in place of the server.
	intercept func(http.ResponseWriter, *http.Request) bool
}

// newFiles returns the files of the small world.
func newFiles() map[string][]byte {
	files := map[string][]byte{}
	for name, patches := range pictures {
		files[name+".png"] = encode(patches)
	}
	for _, f := range must(txtar.ParseFile("testdata/web.txtar")).Files {
		files[f.Name] = f.Data
	}
	return files
}

func export(t *testing.T, files map[string][]byte) *exported {
	t.Helper()
	root := t.TempDir()
	for name, data := range files {
		must(0, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o777))
		must(0, os.WriteFile(filepath.Join(root, name), data, 0o666))
	}
	e := &exported{T: t, project: must(project.Open(root)), mux: http.NewServeMux()}
	e.check(art.Merge(t.Context(), e.project, []string{filepath.Join(root, "assets/batches/all")}, "", catalog.MergeOptions{}, nil))
	e.bakeAndExport()
	e.mux.Handle("/", http.FileServer(http.Dir(e.project.Abs("site"))))
	server := httptest.NewServer(e)
	t.Cleanup(server.Close)
	e.url = server.URL
	return e
}

func (e *exported) check(_ any, diags catalog.Diagnostics, err error) {
	e.Helper()
	if err != nil || diags.HasErrors() {
		e.Fatal(err, diags)
	}
}

func (e *exported) bakeAndExport() {
	e.Helper()
	e.check(bake.Share(e.project, nil).Run(e.Context(), bake.Request{}))
	e.check(exporter.Export(e.Context(), e.project, exporter.Request{Format: exporter.WebFormat, Out: "site/world"}))
	scene, diags, err := bake.Scene(e.project, "")
	e.check(nil, diags, err)
	e.Cleanup(func() { must(0, scene.Bake.Close()) })
	e.Scene = scene
}

func (e *exported) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	e.mutex.Lock()
	answered := e.intercept != nil && e.intercept(w, r)
	e.mutex.Unlock()
	if !answered {
		e.mux.ServeHTTP(w, r)
	}
}

func (e *exported) setIntercept(intercept func(http.ResponseWriter, *http.Request) bool) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.intercept = intercept
}
