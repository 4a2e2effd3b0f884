package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/parallel"
)

// MainWorld is the name of a project's first world.
const MainWorld = "main"

// ErrNoWorld tells that the project has no world.
var ErrNoWorld = errors.New("no world")

// WorldFile returns the project name of a world's world.yaml.
func (p *Project) WorldFile(name string) string { return p.Paths.Worlds.Join(name, "world.yaml") }

// WorldNames lists the folders under the worlds folder. One without a world.yaml is an error when it is read.
func (p *Project) WorldNames() (names []string, err error) {
	entries, err := p.List(p.Paths.Worlds)
	for _, e := range entries {
		if info, err := fs.Stat(p.FS(), p.Paths.Worlds.Join(e.Name())); err == nil && info.IsDir() {
			names = append(names, e.Name())
		}
	}
	return names, err
}

// ChooseWorld checks a world's name or, given none, picks main or the only world.
func (p *Project) ChooseWorld(name string) (string, error) {
	// A name that is right needs no listing, which is slow if it is done for each of many worlds.
	if info, err := os.Stat(p.Abs(p.WorldFile(name))); err == nil && !info.IsDir() && name != "" && name[0] != '.' && name == filepath.Base(name) {
		return name, nil
	}
	names, err := p.WorldNames()
	var diags diag.List
	switch {
	case err != nil:
		return "", err
	case len(names) == 0:
		return "", fmt.Errorf("%w: write %s, or run propmaster world import with a map of yours, or world generate", ErrNoWorld, p.WorldFile(MainWorld))
	case slices.Contains(names, name):
		return name, nil
	case name != "":
		diags.Errorf(diag.Pos{}, "no world is called %q", name).Suggest(name, names)
		return "", diags
	case len(names) == 1:
		return names[0], nil
	case slices.Contains(names, MainWorld):
		return MainWorld, nil
	}
	return "", errors.New("there are several worlds; pick one with --world: " + strings.Join(names, ", "))
}

// Worlds reads every world but those named, without its images. Worlds with errors are left out.
func (p *Project) Worlds(but ...string) (worlds []*world.World, diags diag.List, err error) {
	var all []readWorld
	if p.keptWorlds != nil {
		all, err = p.keptWorlds()
	} else {
		all, err = p.readWorlds(but)
	}
	for _, read := range all {
		if slices.Contains(but, read.name) {
			continue
		}
		diags = append(diags, read.diags...)
		if read.world != nil {
			worlds = append(worlds, read.world)
		}
	}
	return worlds, diags, err
}

// KeepWorlds has Worlds read the files only once from now on. It is for a command with many steps, none of which changes a world.
func (p *Project) KeepWorlds() {
	p.keptWorlds = sync.OnceValues(func() ([]readWorld, error) { return p.readWorlds(nil) })
}

type readWorld struct {
	name  string
	world *world.World
	diags diag.List
}

func (p *Project) readWorlds(but []string) ([]readWorld, error) {
	names, err := p.WorldNames()
	names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(but, name) })
	all := make([]readWorld, len(names))
	parallel.Each(len(names), func(i int) {
		all[i].name = names[i]
		all[i].world, all[i].diags = world.Read(p.FS(), p.WorldFile(names[i]))
	})
	return all, err
}
