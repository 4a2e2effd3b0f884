package dress_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/propmaster/propmaster/dress/detail"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
)

func FuzzRules(f *testing.F) {
	for _, rule := range randomRules {
		f.Add("rules:\n  " + strings.ReplaceAll(rule, "#", "0.3"))
	}
	for _, rule := range meaningRules {
		f.Add(meaningDefinitions + "\n  " + strings.ReplaceAll(rule, "#", "0.3"))
	}
	f.Fuzz(func(t *testing.T, text string) { checkRules(t, smallWorld().withRules(text)) })
}

// A fuzzer seldom gets past the parser, so this keeps the rules' shape, and changes their numbers and props.
func TestAnyNumbersAndPropsKeepTheGuarantees(t *testing.T) {
	number := regexp.MustCompile(`\b\d+(\.\d+)?\b`)
	names := strings.Fields("oak boulder log giant house well barrel bench pillar outcrop fern moss daisy bush sapling lily fence cliff deck rail sign cat person duck grass")
	prop := regexp.MustCompile(`\b(` + strings.Join(names, "|") + `)\b`)
	names = append(names, "$camp", "$pen", "$floor", "fence_corner")
	forRandomProjects(t, func(t *testing.T, _ *project, r *rand.Rand) {
		sometimes := func(others ...string) func(string) string {
			return func(old string) string { return []string{others[r.IntN(len(others))], old}[min(r.IntN(7), 1)] }
		}
		change := func(text string) string {
			return prop.ReplaceAllStringFunc(number.ReplaceAllStringFunc(text, sometimes("0", "1", "2", "3", "24")), sometimes(names...))
		}
		p := smallWorld()
		for i, rule := range slices.Concat([]string{""}, randomRules, meaningRules) {
			changed := p.edited(func(p *project) {
				p.rules[fmt.Sprint(i, ".yaml")] = change("rules:\n  " + strings.ReplaceAll(rule, "#", "0.3"))
				if i == 0 {
					p.rules = map[string]string{"rules.yaml": change(testDefinitions), "meaning.yaml": change(meaningDefinitions)}
				}
			})
			if _, diags := changed.link(t); !diags.HasErrors() && r.IntN(2) == 0 {
				p = changed
			}
		}
		checkRules(t, p)
		if t.Failed() {
			t.Log(p.rules)
		}
	})
}

func smallWorld() *project {
	return newProject(40, 32, oneHouse+`paths: [{kind: road, width: 2, points: [[0, 22], [39, 24]]}]
markers: [{kind: place, at: [8, 8]}]
areas: [{name: a, at: [12, 12], radius: 8}]
settlements: [{kind: village, at: [20, 20], radius: 9, squares: [{at: [22, 26], radius: 4}]}]`, testDefinitions).
		paint(image.Rect(30, 0, 33, 32), lake).paint(image.Rect(34, 0, 40, 8), crag).paint(image.Rect(0, 26, 14, 32), farm).paint(image.Rect(20, 0, 29, 10), forest)
}

// checkRules requires that rules are refused, or else keep guarantees 1 to 6 and place only what the gate says that they reach.
func checkRules(t *testing.T, p *project) {
	l, diags := p.link(t)
	reach := l.book.Reach(l.order, []*world.World{l.world})
	if diags.HasErrors() {
		return
	}
	result, err := l.dresser.Bake(context.Background(), p.options)
	if err != nil {
		t.Fatal(err)
	}
	for _, v := range result.Violations {
		if v.Guarantee != 7 {
			t.Error(v)
		}
	}
	for _, p := range result.Props {
		if proofs := reach.Proofs[l.order.Find(p.ID)]; p.Count > 0 && (len(proofs) == 0 || proofs[0].Flaw != "") {
			t.Errorf("%s stands, but its proofs are %v", p.ID, proofs)
		}
	}
	readAll(t, result.Bake, true)
}

func readAll(t *testing.T, b *statics.Bake, sound bool) {
	check := func(err error) {
		if err != nil && sound {
			t.Fatal(err)
		}
	}
	for s, err := range b.In(b.Bounds()) {
		check(err)
		if err == nil && (b.Props[s.Prop].ID == "" || b.Rules[s.Rule].Name == "") {
			t.Fatal(s)
		}
	}
	for c, err := range b.CreaturesIn(b.Bounds()) {
		check(err)
		if err == nil && b.Props[c.Props[c.At(12345).Facing]].ID == "" {
			t.Fatal(c)
		}
	}
	_, err := detail.New(b).AppendView(nil, detail.View{X: 8, Y: 8, Radius: 6, Density: 1})
	check(err)
}

// oneRegion is a bake that has all three parts of a chunk.
func oneRegion(t failer) *baked {
	return newProject(32, 32, oneHouse, yardRule).withRules(`rules:
  folk: {ambient: person, home: {door: any}, count: 2, looks: {hat: cap}, routine: [{do: rest}, {do: talk, lines: [Well.]}]}
  turf: {detail: grass, density: 1}`).bake(t)
}

// The fuzzer changes a chunk's parts as they are before compression, since it would never get past zstd's checksum.
func FuzzChunks(f *testing.F) {
	file := oneRegion(f).File
	indexAt := binary.LittleEndian.Uint64(file[len(file)-20:])
	manifestAt := binary.LittleEndian.Uint64(file[len(file)-12:])
	encoder, _ := zstd.NewWriter(nil)
	decoder, _ := zstd.NewReader(nil)
	var parts [3][]byte
	for i, rest := 0, file[12:]; i < len(parts); i++ {
		size := binary.LittleEndian.Uint32(file[int(indexAt)+12+4*i:])
		parts[i], _ = decoder.DecodeAll(rest[:size], nil)
		rest = rest[size:]
	}
	f.Add(binary.LittleEndian.Uint32(file[indexAt+8:]), parts[0], parts[1], parts[2])
	f.Fuzz(func(t *testing.T, count uint32, a, b, c []byte) {
		data := slices.Clone(file[:12])
		tail := binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint64(nil, 12), count)
		for _, part := range [][]byte{a, b, c} {
			packed := encoder.EncodeAll(part, nil)
			data = append(data, packed...)
			tail = binary.LittleEndian.AppendUint32(tail, uint32(len(packed)))
		}
		footer := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, uint64(len(data))), uint64(len(data)+len(tail)))
		tail = append(tail, file[manifestAt:len(file)-20]...)
		data = slices.Concat(data, tail, binary.LittleEndian.AppendUint32(footer, crc32.ChecksumIEEE(tail)))
		bake, err := statics.Read(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			t.Fatal(err)
		}
		readAll(t, bake, false)
	})
}

func TestAnyDamageToABakeIsNoticed(t *testing.T) {
	b := oneRegion(t)
	contents := func(data []byte) (found []any, err error) {
		bake, err := statics.Read(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			return nil, err
		}
		list, staticsErr := bake.AppendRegion(nil, 0, 0)
		creatures, creaturesErr := bake.AppendCreatures(nil, 0, 0)
		ground, groundErr := bake.Ground(0, 0)
		return []any{bake.Manifest, list, creatures, ground}, errors.Join(staticsErr, creaturesErr, groundErr)
	}
	want, _ := contents(b.File)
	for i := range b.File {
		damaged := slices.Clone(b.File)
		damaged[i] ^= 0x10
		if got, err := contents(damaged); err == nil && !reflect.DeepEqual(got, want) {
			t.Fatalf("byte %d of %d is damaged, and gives another bake", i, len(damaged))
		}
		if _, err := contents(b.File[:i]); err == nil {
			t.Fatalf("the first %d bytes pass for a bake", i)
		}
	}
	newer := slices.Clone(b.File)
	newer[8] = 3
	if _, err := contents(newer); !errors.Is(err, statics.ErrNewer) {
		t.Errorf("a newer format gives %v", err)
	}
}
