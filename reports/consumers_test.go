//go:build consumers

package reports_test

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/xuri/excelize/v2"

	"github.com/propmaster/propmaster/reports"
	"github.com/propmaster/propmaster/requests"
)

// resave has LibreOffice open a workbook and save it again.
func resave(t *testing.T, profile string, data []byte) []byte {
	in := filepath.Join(t.TempDir(), "tracker.xlsx")
	out := t.TempDir()
	must(0, os.WriteFile(in, data, 0o666))
	office := exec.CommandContext(t.Context(), "soffice", "-env:UserInstallation=file://"+filepath.ToSlash(profile), "--headless", "--convert-to", "xlsx", "--outdir", out, in)
	if said, err := office.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	saved := must(os.ReadFile(filepath.Join(out, "tracker.xlsx")))
	if app := must(must(excelize.OpenReader(bytes.NewReader(saved))).GetAppProps()).Application; !strings.Contains(app, "LibreOffice") {
		t.Fatalf("the workbook was saved by %q", app)
	}
	return saved
}

func TestConsumerLibreOffice(t *testing.T) {
	s, _ := tracked(t)
	profile := t.TempDir()
	saved := resave(t, profile, export(t, s))
	plan, diags, err := reports.PlanImport(s, "tracker.xlsx", saved, reports.ImportOptions{})
	if err != nil || diags != nil || !plan.Based || len(plan.Changes) > 0 || must(plan.Advanced(s.Order)) != nil {
		t.Fatalf("a workbook that was only saved again gives %+v, %v, %v", plan.Changes, diags, err)
	}

	if found := additionsIn(s, saved); found != "" {
		t.Errorf("a workbook that was only saved again has %s", found)
	}

	// An edit comes through, and the base that the import advances survives another save.
	book := must(excelize.OpenReader(bytes.NewReader(saved)))
	must(0, book.SetCellStr("Props", "F2", "modeller-c"))
	plan, _, err = reports.PlanImport(s, "tracker.xlsx", must(book.WriteToBuffer()).Bytes(), reports.ImportOptions{})
	if err != nil || len(plan.Changes) != 1 || plan.Changes[0].Field != "Owner" || plan.Changes[0].Value != "modeller-c" {
		t.Fatalf("the edit gives %+v, %v", plan.Changes, err)
	}
	_, after, _ := s.Order.Edit(append(plan.Changes, requests.Change{ID: "oak_old", Field: "Owner", Value: "modeller-d"}))
	saved = resave(t, profile, must(plan.Advanced(after)))
	if found := differences(t, reports.NewStatus(reports.Input{Order: after, Catalog: s.Catalog}), saved); len(found) > 0 {
		t.Errorf("imported again, it gives %+v", found)
	}
	if pictures := must(must(excelize.OpenReader(bytes.NewReader(saved))).GetPictureCells("Props")); len(pictures) != 2 {
		t.Errorf("the pictures are in %q", pictures)
	}
}

// openSite writes the site to disk, and starts a browser for it.
func openSite(t *testing.T) (ctx context.Context, url string) {
	s, pages := tracked(t)
	files, _, err := reports.Site(t.Context(), s, reports.SiteOptions{Pages: pages})
	must(0, err)
	site := fstest.MapFS{}
	dir := t.TempDir()
	for name, data := range files {
		site[name] = &fstest.MapFile{Data: data}
	}
	must(0, os.CopyFS(dir, site))
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.WindowSize(1400, 900))...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return ctx, "file://" + filepath.ToSlash(dir) + "/"
}

func TestConsumerGallery(t *testing.T) {
	ctx, url := openSite(t)
	const shown = `[...document.querySelectorAll("article")].filter(card => card.checkVisibility()).map(card => card.dataset.id).join(" ")`
	expect := func(script, want string, actions ...chromedp.Action[chromedp.Void]) {
		t.Helper()
		must(0, chromedp.Do(ctx, actions...))
		if got, err := chromedp.Run(ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise)); err != nil || got != want {
			t.Fatalf("got %q, %v; want %q", got, err, want)
		}
	}
	for search, want := range map[string]string{
		"": "oak_old élan_fir tile_x0032_y 007", "OAK_old": "oak_old", "elan": "élan_fir", "moss forest": "oak_old", "deep woods": "oak_old",
		"<b>hollow": "oak_old", "modeller-a": "oak_old 007", "no such thing": "", "moß": "oak_old",
	} {
		expect(shown, want, chromedp.Navigate("about:blank"), chromedp.Navigate(url+"gallery.html"), chromedp.SendKeys(chromedp.CSS("[name=q]"), search))
	}
	expect("document.title", "Gallery · test")

	// The progress page links to filters, which add to the search.
	expect(shown, "tile_x0032_y 007", chromedp.Navigate(url+"index.html"), chromedp.Click(`//a[text()="Odd things"]`), chromedp.WaitVisible("//output[text()='2 of 4']"))
	expect(shown, "007", chromedp.SendKeys(chromedp.CSS("[name=state]"), "cut"))
	expect(shown, "élan_fir tile_x0032_y", chromedp.Navigate("about:blank"), chromedp.Navigate(url+"gallery.html#problem=unplaced"))

	// A click shows the sprite large, at an address of its own and with no buttons to judge it. Back keeps the filter.
	const drawn = `document.getElementById("stage")?.dataset.drawn`
	expect(`[document.title, document.querySelectorAll("#approve, #drop").length].join()`, "élan_fir · Review · test,0",
		chromedp.Click(chromedp.CSS(`[data-id="élan_fir"] a.art`)), chromedp.WaitVisible(chromedp.CSS("#stage")), chromedp.Poll[chromedp.Void](drawn))
	expect(shown, "élan_fir tile_x0032_y", chromedp.KeyEvent(kb.Escape), chromedp.WaitVisible("//output[text()='2 of 4']"))

	for link, want := range map[string]string{"state=done": "oak_old élan_fir", "state=open": "tile_x0032_y", "owner=:gone": "", "q=007": "007 élan_fir"} {
		expect(shown, want, chromedp.Navigate("about:blank"), chromedp.Navigate(url+"gallery.html#"+link))
	}
	expect(shown, "007", chromedp.Navigate(url+"gallery.html#state=done"), chromedp.SendKeys(chromedp.CSS("[name=state]"), "cut"))
	expect(`new Promise((done) => { onhashchange = () => done(`+shown+`); history.back(); })`, "oak_old élan_fir")

	// A narrow screen loses nothing at its side.
	for _, page := range []string{"index.html", "gallery.html", "review.html#prop=oak_old", "atlas.html"} {
		const beyond = `[...document.querySelectorAll("a, button, input, select, td")].filter((e) => e.getBoundingClientRect().right > 390).length + ""`
		expect(beyond, "0", chromedp.EmulateViewport(390, 800), chromedp.Navigate(url+page))
	}
	for _, page := range []string{"sheets.html", "atlas.html"} {
		expect(`String(document.images.length)`, "1", chromedp.Navigate(url+page), chromedp.Poll[chromedp.Void](`document.images[0].naturalWidth > 0`))
	}
}
