package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

func init() { suites["sources"] = sourcesSuite }

// sourcesSuite times the gate on a made-up game of many files. Its argument, if any, is another build of the program to compare with.
func sourcesSuite(b *bench, args []string) error {
	const files, props, target = 20_000, 1060, 3 * time.Second
	dir := filepath.Join(b.dir, "sources")
	size, err := writeGame(dir, files, props)
	if err != nil {
		return err
	}
	fmt.Printf("%d files, %d MiB\n", files, size>>20)
	ours, err := b.timeSources(dir)
	if err != nil {
		return err
	}
	fmt.Printf("that is %.2f of the target of %v of processor time\n", ours.cpu.Seconds()/target.Seconds(), target)
	if len(args) == 0 {
		return nil
	}
	other := bench{binary: args[0]}
	theirs, err := other.timeSources(dir)
	if err == nil {
		fmt.Printf("%s takes %.1f times the processor time\n", args[0], theirs.cpu.Seconds()/ours.cpu.Seconds())
	}
	return err
}

// timeSources prints and returns the median of three runs, each of which must pass.
func (b *bench) timeSources(dir string) (m measurement, err error) {
	runs := make([]measurement, 3)
	for i := range runs {
		runs[i], err = b.propmaster(dir, "usage", "--fail-unused")
		if err != nil {
			return m, err
		}
	}
	slices.SortFunc(runs, func(a, b measurement) int { return cmp.Compare(a.cpu, b.cpu) })
	m = runs[1]
	fmt.Printf("%.2f s, %.2f s of processor time, %d MiB\n", m.wall.Seconds(), m.cpu.Seconds(), m.peakMiB)
	return m, nil
}

// sourceKind is how the files of one kind look. In a block, W is any word, N a number and P a prop.
type sourceKind struct {
	ext, start, block, end string
}

var sourceKinds = []sourceKind{
	{ext: ".ts", block: "// The W of each W is kept until the W ends.\nexport function W(W: number, W: string) {\n  const W = this.W.get('W_W', W * N);\n" +
		"  if (W.length < N) { log(`no W for ${W}`); }\n  return this.add.image(W.x, W.y, 'atlas', 'P');\n}\n"},
	{ext: ".py", block: "def W(self, W, W=N):\n    \"\"\"Return the W of a W.\"\"\"\n    W = self.W['W_W'] + N  # not the W\n" +
		"    log.debug('W %s has no W', W)\n    return load(\"art/P.png\", W)\n"},
	{ext: ".cs", block: "/// <summary>Moves the W to its W.</summary>\npublic void W(int W, string W) {\n    var W = W.Find(\"W/W\") ?? new W(N);\n" +
		"    for (int i = 0; i < N; i++) { W[i].W += N; }\n    W.sprite = atlas.GetSprite(\"P\");\n}\n"},
	{ext: ".lua", block: "-- a W for the W\nfunction W.W(W, W)\n  local W = W.W or {W = N, W = \"W\"}\n  W:play(\"W_\" .. W)\n  return draw(\"P\", W.x, W.y)\nend\n"},
	{ext: ".json", start: "[\n", end: "{}]\n", block: "{\n  \"name\": \"W W\",\n  \"kind\": \"W\",\n  \"at\": [N, N],\n  \"sprite\": \"P\",\n  \"tags\": [\"W\", \"W\"]\n},\n"},
}

var sourceWords = strings.Fields("player level timer score camera input sound health speed target weapon quest dialog shadow buffer layer " +
	"state world entity vector button window damage effect server packet config random result handle")

// writeGame writes an order, and sources of about 60 lines that name all its props between them. It returns their size.
func writeGame(dir string, files, props int) (size int, err error) {
	const blocks, perFolder = 10, 100
	random := rand.New(rand.NewPCG(1, 1))
	prop := func(i int) string { return fmt.Sprintf("prop_%s_%d", sourceWords[i%len(sourceWords)], i) }
	order := "id\n"
	for i := range props {
		order += prop(i) + "\n"
	}
	err = errors.Join(
		writeFileIn(dir, "propmaster.yaml", []byte("usage: {sources: [game]}\n")),
		writeFileIn(dir, "assets/requests/props.csv", []byte(order)),
	)
	for i := 0; i < files && err == nil; i++ {
		kind := sourceKinds[i%len(sourceKinds)]
		text := bytes.NewBufferString(kind.start)
		for _, c := range strings.Repeat(kind.block, blocks) {
			switch c {
			case 'W':
				text.WriteString(sourceWords[random.IntN(len(sourceWords))])
			case 'N':
				fmt.Fprint(text, random.IntN(1000))
			case 'P':
				text.WriteString(prop((i + random.IntN(4)) % props))
			default:
				text.WriteRune(c)
			}
		}
		text.WriteString(kind.end)
		size += text.Len()
		err = writeFileIn(dir, fmt.Sprintf("game/part%d/file%d%s", i/perFolder, i, kind.ext), text.Bytes())
	}
	return size, err
}

func writeFileIn(dir, name string, data []byte) error {
	name = filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	return os.WriteFile(name, data, 0o666)
}
