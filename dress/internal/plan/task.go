package plan

import (
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/flat"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/statics"
)

// task is a record of the jobs that one planner did in one go: what they read, and all that came of them.
// It never changes once it is closed, so a later plan can use it as it is.
type task struct {
	// Sources has the regions whose jobs it did, in order.
	Sources []source
	Reads   []reading
	Effects []effect

	// Counts, Removed and Imbalance add to the rule's Outcome.
	Counts             []count
	Removed, Imbalance int
	Sites              []madeSite
	Removals           []metRemoval
	// Origins has the origin of each group, so that the main planner can go on counting there.
	Origins []place

	notes notes
}

// source is a region. If its jobs came in a list, Jobs is their fingerprint. If they came from a search, Found may have them.
type source struct {
	Jobs   uint64
	Region int
	Found  flat.Words
}

// reading is a set of one region's chunks.
type reading struct {
	Chunks uint64
	Region int32
}

type count struct {
	Reason land.Reason
	Spots  int32
}

// madeSite is a site, and the tile of the job that made it.
type madeSite struct {
	Site statics.Site
	Job  image.Point
}

// metRemoval is a piece that was removed by hand.
type metRemoval struct {
	Prop  int
	Tiles image.Rectangle
}

// closeTask returns what the planner has done since its last task.
func (p *planner) closeTask(r *lang.Rule) *task {
	t := p.task
	p.task = &task{}
	p.close(t)
	if p.isMain {
		return t // it counts straight into the plan's outcomes
	}
	o := &p.Outcomes[r.Index]
	for reason, spots := range o.Tally {
		if spots != 0 {
			t.Counts = append(t.Counts, count{land.Reason(reason), int32(spots)})
		}
	}
	t.Removed = o.Removed
	t.Imbalance = o.Imbalance
	*o = Outcome{}
	return t
}

// enter adds the results of a step's tasks to the plan, as if their jobs had been done one after another.
func (p *planner) enter(r *lang.Rule, tasks []*task) {
	o := &p.Outcomes[r.Index]
	for _, t := range tasks {
		for i := range t.Effects {
			p.addEffect(&t.Effects[i], r)
		}
		for _, c := range t.Counts {
			o.Tally[c.Reason] += int(c.Spots)
		}
		o.Removed += t.Removed
		o.Imbalance += t.Imbalance
		for _, met := range t.Removals {
			p.land.Removed(met.Prop, met.Tiles)
		}
	}
}

// takeOver tells the main planner of the groups and the sites that the workers have made.
func (p *planner) takeOver(tasks []*task) {
	for _, t := range tasks {
		for _, origin := range t.Origins {
			p.groups[origin.point()]++
		}
	}
	sites := sitesOf(tasks)
	slices.SortStableFunc(sites, func(a, b madeSite) int { return p.byPlace(a.Job, b.Job) })
	for _, made := range sites {
		p.publishSite(made.Site)
	}
}

func sitesOf(tasks []*task) (sites []madeSite) {
	for _, t := range tasks {
		sites = append(sites, t.Sites...)
	}
	return sites
}

// recordSite adds a site to the task. Only a site of the main planner is known to the jobs that follow it.
func (p *planner) recordSite(site statics.Site) {
	p.task.Sites = append(p.task.Sites, madeSite{site, p.job})
	if p.isMain {
		p.publishSite(site)
	}
}

func (p *planner) publishSite(site statics.Site) {
	p.Sites = append(p.Sites, site)
	p.land.AddSite(site)
}

// isRemoved reports whether a piece is removed by hand. The removal counts as used only if the task is kept.
func (p *planner) isRemoved(prop *lang.Prop, tiles image.Rectangle) bool {
	removed := p.land.WouldRemove(prop.Index, tiles)
	if removed {
		p.task.Removals = append(p.task.Removals, metRemoval{prop.Index, tiles})
	}
	return removed
}
