package tracker

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"

	"github.com/propmaster/propmaster/cmd/internal/bake"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/parallel"
	"github.com/propmaster/propmaster/reports"
	"github.com/propmaster/propmaster/requests"
)

// manifests returns those of the stored bakes. One that cannot be read is left out, with a warning.
func manifests(p *project.Project) (all []*statics.Manifest, diags diag.List) {
	names, _ := p.WorldNames() // the commands that need the worlds say why they cannot be listed
	read := make([]*statics.Bake, len(names))
	faults := make([]error, len(names))
	parallel.Each(len(names), func(i int) {
		read[i], faults[i] = statics.Open(p.Abs(bake.File(p, names[i])))
	})
	for i, stored := range read {
		switch {
		case faults[i] == nil:
			stored.World = names[i]
			all = append(all, &stored.Manifest)
			_ = stored.Close() // it was only read
		case !errors.Is(faults[i], fs.ErrNotExist):
			diags.Warnf(diag.Pos{File: bake.File(p, names[i])}, "this bake is left out of the props' shares, since it cannot be read").Hintf("run propmaster bake")
		}
	}
	return all, diags
}

// placedCounts returns how often each prop stands in the stored bakes, by id.
func placedCounts(p *project.Project) (map[string]int, diag.List) {
	all, diags := manifests(p)
	counts := map[string]int{}
	for _, m := range all {
		for _, prop := range m.Props {
			if prop.Count > 0 {
				counts[prop.ID] += prop.Count
			}
		}
	}
	return counts, diags
}

// BakeStamp returns a text that changes whenever a stored bake does.
func BakeStamp(p *project.Project) (stamp string) {
	names, _ := p.WorldNames() // see manifests
	for _, name := range names {
		if info, err := os.Stat(p.Abs(bake.File(p, name))); err == nil {
			stamp += fmt.Sprintln(name, info.Size(), info.ModTime().UnixNano())
		}
	}
	return stamp
}

// Stages keeps the baked worlds that the site shows props in, for as long as the bakes stay the same. Its zero value is ready for use.
type Stages struct {
	mutex   sync.Mutex
	stamp   string
	byWorld map[string]func() (reports.Scene, error)
}

// stage returns a scene that has only its world and its bake.
func (s *Stages) stage(p *project.Project, name string) (reports.Scene, error) {
	stamp := BakeStamp(p)
	s.mutex.Lock()
	if s.byWorld == nil || stamp != s.stamp {
		s.stamp = stamp
		s.byWorld = map[string]func() (reports.Scene, error){}
	}
	if s.byWorld[name] == nil {
		s.byWorld[name] = sync.OnceValues(func() (reports.Scene, error) { return readStage(p, name) })
	}
	read := s.byWorld[name]
	s.mutex.Unlock()
	return read()
}

// readStage reads the bake into memory, so that no open file keeps the next bake from replacing it.
func readStage(p *project.Project, name string) (reports.Scene, error) {
	data, err := fs.ReadFile(p.FS(), bake.File(p, name))
	if err != nil {
		return reports.Scene{}, err
	}
	stored, err := statics.Read(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return reports.Scene{}, err
	}
	w, diags := world.Load(p.FS(), p.WorldFile(name))
	if diags.HasErrors() {
		return reports.Scene{}, diags.Err()
	}
	if !stored.Bounds().In(w.Bounds) {
		return reports.Scene{}, fmt.Errorf("the world %s is smaller than its bake: run propmaster bake", name)
	}
	return reports.Scene{World: w, Bake: stored}, nil
}

// scenes returns a function that gives the scene of the world that has most of a prop.
func (s *Stages) scenes(p *project.Project, status *reports.Status) func(id string) (*reports.Scene, error) {
	order := status.Order.ByFacing()
	byProp := sync.OnceValue(func() map[*requests.Prop]func() (*reports.Scene, error) {
		chosen := map[*requests.Prop]func() (*reports.Scene, error){}
		most := map[*requests.Prop]int{}
		all, _ := manifests(p) // the status has the warnings
		for _, m := range all {
			scene := sync.OnceValues(func() (*reports.Scene, error) { return s.scene(p, m.World, status) })
			for _, placed := range m.Props {
				if prop := order.Find(placed.ID); placed.Count > most[prop] {
					most[prop] = placed.Count
					chosen[prop] = scene
				}
			}
		}
		return chosen
	})
	return func(id string) (*reports.Scene, error) {
		if scene := byProp()[order.Find(id)]; scene != nil {
			return scene()
		}
		return nil, nil
	}
}

func (s *Stages) scene(p *project.Project, name string, status *reports.Status) (*reports.Scene, error) {
	scene, err := s.stage(p, name)
	if err != nil {
		return nil, err
	}
	scene.Order = status.Order.ByFacing()
	scene.Catalog = status.Catalog
	scene.Tile = status.Tile
	scene.Isometric = status.Isometric
	return &scene, nil
}
