//go:build consumers

package exporter_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/propmaster/propmaster/dress/detail"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/requests"
)

// inNode runs the body of an async function beside the exported module, and returns its result as JSON gives it back.
// The body has the module's names, the input, `open` to open the export, and `around` to load the view of a tile.
func (e *exported) inNode(input any, body string) any {
	e.Helper()
	dir := e.TempDir()
	script := fmt.Sprintf(`import { inReach, openWorld, poseAt, sway } from "./propmaster.mjs";
		const input = %s;
		const download = async (url) => { const reply = await fetch(url); await reply.arrayBuffer(); return reply.ok && { url }; };
		const open = (options) => openWorld(%q, { load: download, ...options });
		const around = async (world, x, y) => { const camera = world.cameraOn({ x, y }, 800, 600); await world.load(camera); return camera; };
		console.log(JSON.stringify(await (async () => { %s })()));`, must(json.Marshal(input)), e.url+"/world", body)
	must(0, os.WriteFile(filepath.Join(dir, "propmaster.mjs"), must(os.ReadFile(e.project.Abs("site/world/propmaster.js"))), 0o666))
	must(0, os.WriteFile(filepath.Join(dir, "test.mjs"), []byte(script), 0o666))
	var said bytes.Buffer
	node := exec.Command("node", filepath.Join(dir, "test.mjs"))
	node.Stderr = &said
	out, err := node.Output()
	if err != nil {
		e.Fatalf("%v\n%s", err, &said)
	}
	return plain(json.RawMessage(out))
}

// plain returns a value as JSON gives it back.
func plain(value any) (result any) {
	must(0, json.Unmarshal(must(json.Marshal(value)), &result))
	return result
}

// same compares two lists, and shows the first difference.
func (e *exported) same(what string, got any, want ...any) {
	e.Helper()
	list, _ := got.([]any)
	if len(list) != len(want) {
		e.Errorf("%s: the module gives %d, want %d: %.500v", what, len(list), len(want), got)
		return
	}
	for i := range want {
		if !reflect.DeepEqual(list[i], plain(want[i])) {
			e.Errorf("%s, number %d: the module gives\n%.900s\nwant\n%.900s", what, i, must(json.Marshal(list[i])), must(json.Marshal(want[i])))
			return
		}
	}
}

func (e *exported) staticsIn(tiles image.Rectangle) (list []statics.Static) {
	for s, err := range e.Bake.In(tiles) {
		list = append(list, must(s, err))
	}
	return list
}

// question is a tile and a time.
type question struct {
	X, Y  int
	Clock int64
}

func (q question) tile() image.Rectangle { return image.Rect(q.X, q.Y, q.X+1, q.Y+1) }

// questions are random, and half of them are in the busy west of the world.
func (e *exported) questions(n int) (list []question) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range n {
		width := []int{e.Bake.Width, 140}[i%2]
		list = append(list, question{random.IntN(width), random.IntN(e.Bake.Height), random.Int64N(1 << 42)})
	}
	for y := 0; y < e.Bake.Height; y += detail.BlockSize { // the edges, where detail looks outside the world
		list = append(list, question{0, y, 0}, question{e.Bake.Width - 1, y, 0}, question{y, e.Bake.Height - 1, 0})
	}
	slices.SortFunc(list, func(a, b question) int { return a.X - b.X }) // so the camera moves east
	return list
}

// collision works out a tile from the bake and the world alone.
func (e *exported) collision(q question) (blocked, deck bool, edges int) {
	at := q.tile().Min
	for _, s := range e.staticsIn(q.tile().Inset(-1)) {
		inside := at.In(s.Bounds())
		blocked = blocked || inside && s.Flags&statics.Blocks != 0
		deck = deck || inside && s.Flags&statics.Deck != 0
		for facing, step := range []image.Point{{0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
			beyond := at.Add(step).In(s.Bounds())
			if inside && !beyond && s.Edges>>facing&1 != 0 || !inside && beyond && s.Edges>>(facing^2)&1 != 0 {
				edges |= 1 << facing
			}
		}
	}
	free := cmp.Or(e.World.Terrain.Legend[e.World.Terrain.At(q.X, q.Y)].Ground, requests.OnLand) == requests.OnLand
	for _, b := range e.World.Buildings {
		free = free && !at.In(b.Bounds)
	}
	return blocked || !free && !deck, deck, edges
}

func TestConsumerWebModuleAgreesWithGo(t *testing.T) {
	e := export(t, newFiles())
	field := detail.New(e.Bake)
	hex := func(n uint64) string { return strconv.FormatUint(n, 16) }
	// ask puts each question to the module, once the regions around it have come.
	ask := func(questions []question, answer string) any {
		return e.inNode(questions, `const world = await open(), answers = [];
			let loadedAt = -Infinity;
			for (const { X: x, Y: y, Clock: clock } of input) {
				if (x > loadedAt + 16) await world.load(world.cameraOn({ x: (loadedAt = x), y: 65 }, 3000, 2000), { detail: 0 });
				answers.push(`+answer+`);
			}
			return answers;`)
	}

	var tiles []any
	met := map[string]bool{}
	questions := e.questions(20000)
	for _, q := range questions {
		blocked, deck, edges := e.collision(q)
		elevation := e.World.Layers["elevation"]
		height := elevation.Number(q.X, q.Y) * elevation.Levels >> 16
		footstep := must(field.Footstep(q.X, q.Y))
		tiles = append(tiles, []any{q.X, q.Y, blocked, deck, edges, height, footstep, e.World.Terrain.Legend[e.World.Terrain.At(q.X, q.Y)].Name})
		met[fmt.Sprint("deck ", deck)] = true
		met[fmt.Sprint("edges ", edges)] = true
		met[footstep] = true
	}
	e.same("tiles", ask(questions, `[x, y, world.blocked(x, y), world.deck(x, y), world.edges(x, y), world.height(x, y), world.footstep(x, y), world.ground(x, y).terrain]`), tiles...)

	var standing, grown, poses, winds []any
	questions = e.questions(600)
	for _, q := range questions {
		list := []any{}
		here := e.staticsIn(q.tile().Inset(-2))
		slices.SortFunc(here, func(a, b statics.Static) int { return strings.Compare(a.ID.String(), b.ID.String()) })
		for _, s := range here {
			p := e.Bake.Props[s.Prop]
			list = append(list, []any{
				s.ID.String(), p.ID, e.Bake.Rules[s.Rule].Name, strings.TrimPrefix(hex(s.Group), "0"), strings.Join(e.Order.Find(p.ID).Tags, ","), e.Bake.DataOf(&s),
				s.W, s.H, s.Facing, s.Level, s.OffsetX, s.OffsetY, s.Flip, s.Size(), cmp.Or(s.TintHex(), "#ffffff"), p.Resource, p.Stages,
			})
			met[fmt.Sprint("flip ", s.Flip)] = true
			met[p.ID] = true
		}
		standing = append(standing, list)

		list = []any{}
		for _, o := range must(field.Block(q.X/detail.BlockSize, q.Y/detail.BlockSize)) {
			list = append(list, []any{e.Bake.Props[o.Prop].ID, e.Bake.Ecotypes[o.Ecotype].Name, o.X, o.Y, o.Rank})
			met[e.Bake.Props[o.Prop].ID] = true
		}
		grown = append(grown, list)

		byID := map[string]any{}
		for _, c := range must(e.Bake.AppendCreatures(nil, q.X/statics.RegionSize, q.Y/statics.RegionSize)) {
			pose := c.At(q.Clock)
			inReach := c.InReach(q.Clock, q.X*statics.Unit, q.Y*statics.Unit)
			byID[hex(c.ID)] = []any{hex(c.Party), e.Bake.Props[c.Props[pose.Facing]].ID, c.Name, c.Looks["hat"], c.Height, pose, inReach}
			met[fmt.Sprint("reach ", inReach)] = true
			met[pose.Line] = true
		}
		poses = append(poses, byID)
		// The last bits of a sine differ between the two languages.
		winds = append(winds, math.Floor(detail.Sway(float64(q.X), float64(q.Y), q.Clock)*1e9))
	}
	e.same("statics", ask(questions, `world.staticsIn({ left: x - 2, top: y - 2, right: x + 3, bottom: y + 3 }).sort((a, b) => (a.id < b.id ? -1 : 1)).map((s) => [
		s.id, s.prop.id, s.rule, s.group, s.tags.join(), s.data, s.w, s.h, s.facing, s.level, s.offsetX, s.offsetY,
		s.flip, s.scale, "#" + s.tint.toString(16).padStart(6, "0"), s.prop.resource ?? "", s.prop.stages])`), standing...)
	e.same("detail", ask(questions, `world.grow(x >> 3, y >> 3).map((d) => [d.prop.id, d.ecotype.name, d.x, d.y, d.rank])`), grown...)
	e.same("creatures", ask(questions, `Object.fromEntries(world.regionAt(x, y).creatures.map((c) => [c.id, [
		c.party, c.props[poseAt(c.routine, clock).facing].id, c.name, c.looks.hat ?? "", c.height, poseAt(c.routine, clock), inReach(c.routine, clock, x * 256, y * 256)]]))`), poses...)
	e.same("sway", ask(questions, `Math.floor(sway(x, y, clock) * 1e9)`), winds...)

	for _, kind := range []string{"deck true", "edges 1", "edges 2", "edges 4", "edges 8", "gravel", "leaves", "flip true", "hut", "stump", "wheat_ripe", "weed", "reach true", "Olé."} {
		if !met[kind] {
			t.Errorf("no question met %s", kind)
		}
	}
}

func TestConsumerWebModuleChangesStatics(t *testing.T) {
	e := export(t, newFiles())
	oak := e.staticsIn(image.Rect(20, 12, 21, 13))[0].ID.String()
	got := e.inNode(oak, `
		const world = await open();
		const state = async () => {
			const sprites = world.view(await around(world, 20, 12), 0);
			const darkest = Math.min(...sprites.filter(({ detail }) => detail && Math.hypot(detail.x - 21, detail.y - 12) < 3).map(({ tint }) => tint & 255));
			const shown = sprites.find((sprite) => sprite.static?.id === input)?.prop.id ?? "";
			return [shown, world.blocked(20, 12), world.resourcesNear({ x: 21.5, y: 12.5 }, 1).length, darkest < 180 ? "shade" : "sun"].join();
		};
		const results = [];
		world.hide(input); // before its region has come
		results.push(await state());
		world.restore(input);
		results.push(await state(), world.find(input).data);
		world.replace(input, "stump");
		results.push(await state());

		// Far away, its region is freed. The change outlasts that.
		const far = await around(world, 580, 120);
		for (let i = 0; i < 40; i++) world.view(far, 0);
		results.push(world.find(input) === undefined, await state());
		await world.load(far);
		for (let i = 0; i < 40; i++) world.view(far, 0);
		world.restore(input);
		results.push(await state());

		await around(world, 80, 12);
		const crop = world.staticsIn(world.area).find((s) => s.prop.stages);
		results.push([0, 0.49, 0.5, 1].map((growth) => world.stageOf(crop, growth)).join());
		try { world.replace(input, "ash"); } catch ({ message }) { results.push(message); }
		return results;`)
	e.same("changes", got, ",false,0,sun", "oak,true,1,shade", map[string]int{"age": 300}, "stump,false,0,sun", true, "stump,false,0,sun", "oak,true,1,shade",
		"wheat_young,wheat_young,wheat_ripe,wheat_ripe", `The export has no prop "ash".`)
}

func TestConsumerWebModuleMovesSprites(t *testing.T) {
	e := export(t, newFiles())
	got := e.inNode(nil, `
		const world = await open();
		const camera = await around(world, 43, 30);
		const of = (id, shift, clock, options) => world.view({ ...camera, x: camera.x + shift }, clock, options).filter(({ prop }) => prop?.id === id);
		const slices = (shift, options) => of("crag", shift, 0, options).map(({ x, y }, _, [first]) => [Math.sign(x - first.x), Math.round(first.y - y)]);
		const torch = world.prop("torch").frames;
		return [
			slices(0, { lean: 0 }), slices(-200).at(-1)[0], slices(400).at(-1)[0],
			[0, 299, 300, 399, 400].map((clock) => torch.indexOf(of("torch", 0, clock)[0].frame)),
			of("blade", 0, 1234).every(({ bend, detail }) => bend === 0.25 * sway(detail.x, detail.y, 1234)) && of("blade", 0, 0).length > 100,
			of("blade", 0, 0, { detail: 0.5 }).length === of("blade", 0, 0).filter(({ detail }) => detail.rank < 0.5).length,
			of("ghost", 0, 0).map(({ prop }) => prop.missing),
		];`)
	e.same("sprites", got, [][]int{{0, 0}, {0, 5}, {0, 10}, {0, 15}}, 1, -1, []int{0, 0, 1, 1, 0}, true, true, []bool{true})
}

func TestConsumerWebModuleFreesPages(t *testing.T) {
	e := export(t, newFiles())
	got := e.inNode(nil, `
		const freed = [];
		const world = await open({ keep: 10, free: (image, url) => freed.push(image.url === url) });
		const camera = await around(world, 38, 35);
		const spot = world.prop("ghost").frames[0].page;
		const results = [spot.image !== null];
		const far = await around(world, 300, 120);
		for (let i = 0; i < 12; i++) world.view(far, 0);
		results.push(spot.image, [...freed]);
		await world.load(camera);
		results.push(spot.image !== null);
		world.close();
		return [...results, world.pages.length];`)
	e.same("pages", got, true, nil, []bool{true}, true, 0)
}

func TestConsumerWebModuleTriesAgainAndRefuses(t *testing.T) {
	e := export(t, newFiles())
	// Each file fails once, and then comes cut short.
	asked := map[string]int{}
	e.setIntercept(func(w http.ResponseWriter, r *http.Request) bool {
		asked[r.URL.Path]++
		if asked[r.URL.Path] == 1 {
			http.Error(w, "busy", http.StatusServiceUnavailable)
			return true
		}
		if asked[r.URL.Path] == 2 && !strings.HasSuffix(r.URL.Path, ".png") {
			_, _ = w.Write(must(os.ReadFile(e.project.Abs("site" + r.URL.Path)))[:400])
			return true
		}
		return false
	})
	e.same("retries", e.inNode(nil, `const world = await open(); return [world.view(await around(world, 20, 12), 0).some(({ prop }) => prop.id === "oak")];`), true)

	index := must(os.ReadFile(e.project.Abs("site/world/world.json")))
	for _, fault := range [][3]string{
		{`"version":1`, `"version":2`, "This world has format version 2, and this propmaster.js reads up to 1."},
		{`"format":"web",`, ``, "This is not a web export."},
		{`"stamp":`, `"stamp":1,"was":`, "is from another export than world.json"},
	} {
		e.setIntercept(func(w http.ResponseWriter, r *http.Request) bool {
			if !strings.HasSuffix(r.URL.Path, "world.json") {
				return false
			}
			_, _ = w.Write(bytes.Replace(index, []byte(fault[0]), []byte(fault[1]), 1))
			return true
		})
		said := e.inNode(nil, `return open({ onError() {} }).then((world) => around(world, 20, 12)).then(() => "no error", ({ message }) => message);`)
		if !strings.Contains(fmt.Sprint(said), fault[2]) {
			t.Errorf("with %s the module says %q", fault[1], said)
		}
	}
}

// The module's sources are checked one by one. This checks the one file that they are joined into, as a game's compiler would.
func TestConsumerWebModuleHasTypes(t *testing.T) {
	e := export(t, newFiles())
	game := e.project.Abs("site/game.ts")
	must(0, os.WriteFile(game, []byte(`import { openWorld, type Sprite } from "./world/propmaster.js";
		const world = await openWorld("world/");
		const sprites: Sprite[] = world.view(world.cameraOn({ x: 1, y: 2 }, 800, 600), 0);
		const id: string | undefined = sprites[0].static?.id;
		// @ts-expect-error: an id is a string
		world.hide(7);`), 0o666))
	tsc := exec.Command(repository+"/.ci/reports/node_modules/.bin/tsc", "--noEmit", "--strict", "--allowJs", "--checkJs", "--skipLibCheck",
		"--target", "es2023", "--module", "preserve", game, e.project.Abs("site/world/walk.js"))
	if out, err := tsc.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
