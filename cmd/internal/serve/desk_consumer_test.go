//go:build consumers

package serve_test

import (
	"archive/zip"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// driver is what the desk's tests ask of a browser. Run returns a script's value in JSON.
type driver interface {
	visit(url string)
	run(script string) string
	keys(text string)
	clickAt(at image.Point)
	drop(file string)
}

func startChromium(s *served) *browser {
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	s.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	s.Cleanup(cancel)
	b := &browser{s, ctx}
	b.do(chromedp.EmulateViewport(1300, 800))
	return b
}

func (b *browser) visit(url string)         { b.do(chromedp.Navigate(url)) }
func (b *browser) run(script string) string { return evaluate[string](b, "JSON.stringify("+script+")") }
func (b *browser) clickAt(at image.Point)   { b.do(chromedp.MouseClickXY(float64(at.X), float64(at.Y))) }

// keys sends each letter with its key, as a keyboard does, so that a page which takes the key gets no letter.
func (b *browser) keys(text string) {
	for _, letter := range text {
		key := strings.ReplaceAll(string(letter), "\r", "Enter")
		must(chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: key, Text: string(letter)}))
		must(chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyUp", Key: key}))
	}
}

// drop drags a file or a folder in from outside.
func (b *browser) drop(file string) {
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{file}, DragOperationsMask: 1}
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		must(chromedp.Call(b.ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: 600, Y: 500, Data: data}))
	}
}

// reviewer sits at the desk.
type reviewer struct {
	*served
	driver
}

func (r reviewer) wait(condition string) {
	r.Helper()
	for end := time.Now().Add(20 * time.Second); r.run("Boolean("+condition+")") != "true"; time.Sleep(30 * time.Millisecond) {
		if time.Now().After(end) {
			r.Fatalf("it never held that %s; the page reads\n%s", condition, r.run("location.href + document.body.innerText"))
		}
	}
}

func (r reviewer) waitForProp(id string) {
	r.Helper()
	r.wait(reads("name", id) + ` && document.getElementById("stage").dataset.drawn`)
}

func (r reviewer) waitUntilSaved() { r.wait(`document.body.dataset.saving === "false"`) }

func (r reviewer) take(file, preview string) {
	r.Helper()
	r.drop(file)
	r.wait(reads("upload", preview) + ` && !document.getElementById("confirm").disabled`)
	r.keys("\r")
	r.wait(`!document.getElementById("upload").open`)
}

// stageHas is a script that counts the stage's pixels of a colour, given as a test of r, g and b.
func stageHas(test string) string {
	return `((canvas) => {
		const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
		let found = 0;
		for (let i = 0; i < data.length; i += 4) { const [r, g, b] = [data[i], data[i + 1], data[i + 2]]; if (data[i + 3] === 255 && ` + test + `) found++; }
		return found;
	})(document.getElementById("stage"))`
}

// delivery writes a batch as a folder, and as a zip beside that.
func delivery(t *testing.T, files map[string]string) (folder, zipped string) {
	folder = filepath.Join(t.TempDir(), "trees")
	must(0, os.Mkdir(folder, 0o777))
	for name, text := range files {
		must(0, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666))
	}
	file := must(os.Create(folder + ".zip"))
	defer file.Close()
	w := zip.NewWriter(file)
	must(0, w.AddFS(os.DirFS(folder)))
	must(0, w.Close())
	return folder, file.Name()
}

var byTheClock = regexp.MustCompile(`\d{8}-\d{6}-[0-9a-f]{12}|\d{4}-\d\d-\d\dT[\d:]+Z`)

// stored lists a project's files with their bytes, without the times of the log's records and the names that follow from those.
func stored(root string) (files []string) {
	must(0, fs.WalkDir(os.DirFS(root), ".", func(name string, e fs.DirEntry, err error) error {
		if err == nil && !e.IsDir() {
			files = append(files, byTheClock.ReplaceAllString(name+"\n"+string(must(os.ReadFile(filepath.Join(root, name)))), "TIME"))
		}
		return err
	}))
	slices.Sort(files)
	return files
}

func TestConsumerDeskWritesWhatTheCommandsWould(t *testing.T) {
	program := filepath.Join(t.TempDir(), "propmaster")
	must(0, exec.Command("go", "build", "-o", program, "../../propmaster").Run())
	_, first := delivery(t, map[string]string{"oak.png": block(40), "pine.png": block(250), "batch.yaml": "author: bo\n"})
	secondFolder, secondZip := delivery(t, map[string]string{"oak.png": block(200), "batch.yaml": "author: bo\n"})
	for _, name := range []string{"Chromium", "Firefox"} {
		t.Run(name, func(t *testing.T) {
			s := newProject(t).startDesk()
			r := reviewer{served: s}
			second := secondFolder
			if name == "Firefox" {
				r.driver = startFirefox(t)
				second = secondZip
			} else {
				r.driver = startChromium(s)
			}
			mark := r.review(first, second)

			byCommands := newProject(t)
			for _, args := range [][]string{
				{"catalog", "merge", first},
				{"review", "retake", "oak", "--by", "lead", "--mark", mark + " too dark"},
				{"review", "approve", "pine", "--by", "lead"},
				{"catalog", "merge", second},
				{"review", "approve", "oak", "--by", "lead"},
			} {
				if said, err := exec.Command(program, append([]string{"-C", byCommands.root}, args...)...).CombinedOutput(); err != nil {
					t.Fatalf("%v: %s", args, said)
				}
			}
			got := stored(s.root)
			want := stored(byCommands.root)
			if !slices.Equal(got, want) {
				t.Errorf("the desk wrote\n%.400q\nand the commands\n%.400q", got, want)
			}
		})
	}
}

// review sends the oak back with a mark, and approves its second delivery. It returns where the mark fell.
func (r reviewer) review(first, second string) (mark string) {
	r.visit(r.url + "/review.html")
	r.take(first, "2 added")
	r.keys("\r")
	r.waitForProp("oak")
	var at image.Point
	must(0, json.Unmarshal([]byte(r.run(showing("stage", "oak"))), &at))
	r.clickAt(at)
	r.wait(`document.activeElement.matches("#marks input")`)
	r.keys("too dark\r")
	r.waitForProp("pine")
	r.keys("a")
	r.waitUntilSaved()
	r.wait(reads("more", "Nothing waits"))

	r.take(second, "1 replaced")
	r.wait(reads("cards", "back from a retake"))
	r.keys("\r")
	r.waitForProp("oak")
	r.wait(reads("about", "too dark"))
	r.keys("4")
	r.wait(stageHas("r + b === 0 && g === 40") + " && " + stageHas("r + b === 0 && g === 200"))
	// Only the left half has changed, so as many pixels are pink as are grey.
	r.keys("7")
	pink := stageHas("r === 255 && g < 160")
	r.wait(fmt.Sprintf("%s > 5000 && Math.abs(%[1]s / %s - 1) < 0.1", pink, stageHas("r === g && g === b && r > 30 && r < 120")))
	r.keys("a")
	r.wait(reads("more", "Nothing waits"))
	r.waitUntilSaved()

	// The click was in the middle of the sprite's right half.
	place := regexp.MustCompile(`"sprite":"oak","x":(3[678]),"y":(99|100|101),`).FindStringSubmatch(string(r.get("/review.json")))
	if place == nil {
		r.Fatalf("the mark is not where the click was: %s", r.get("/review.json"))
	}
	return strings.Join(place[1:], ",")
}

func TestConsumerDeskUndoesAndApprovesMany(t *testing.T) {
	s := newProject(t).deliver().startDesk()
	r := reviewer{s, startChromium(s)}
	r.visit(s.url + "/review.html#prop=oak")
	r.waitForProp("oak")
	r.keys("rthin\r")
	r.waitForProp("pine")
	r.keys("u")
	r.waitForProp("oak")
	r.waitUntilSaved()
	if note := r.run(`document.getElementById("note").value`); s.prop("oak").State != "delivered" || note != `"thin"` {
		t.Errorf("after an undo, oak is %s with the note %s", s.prop("oak").State, note)
	}

	// Art that arrives while the prop is open does not take the place of what is being looked at.
	s.post("confirm", object{"ticket": s.postBytes("upload", form(map[string]string{"all/oak.png": block(9)}), nil).Preview.Ticket})
	r.wait(`document.getElementById("changed").checkVisibility()`)
	r.keys("a")
	r.wait(reads("toast", "has changed since you saw it"))

	r.visit("about:blank")
	r.visit(s.url + "/review.html")
	r.keys("sa")
	r.waitUntilSaved()
	for id := range sprites {
		if s.prop(id).State != "approved" {
			t.Errorf("%s is %s", id, s.prop(id).State)
		}
	}
}

func TestConsumerOpenPagesFollowTheFiles(t *testing.T) {
	s := newProject(t).deliver().start()
	b := startChromium(s)
	r := reviewer{s, b}
	r.visit(s.url + "/review.html#prop=well")
	r.waitForProp("well")
	s.edit(orderFile, "2 m", "3 m")
	r.wait(reads("about", "3 m"))
	b.checkNothingRan()
	r.visit(s.url + "/gallery.html#q=spare")
	s.edit(orderFile, "spare,", "spare,Kept in store")
	for end := time.Now().Add(20 * time.Second); ; time.Sleep(100 * time.Millisecond) {
		// A script fails while the page loads.
		if found, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool](reads("cards", "Kept in store"))); found {
			break
		} else if time.Now().After(end) {
			t.Fatal("the gallery did not follow the order")
		}
	}
}
