package brief

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/propmaster/propmaster/internal/format/table"
	"github.com/propmaster/propmaster/internal/ids"
	"github.com/propmaster/propmaster/reports/internal/tracker"
)

// Markdown returns the brief for reading.
func (b *Brief) Markdown() string { return b.markdown("") }

func (b *Brief) markdown(howToDeliver string) string {
	var text strings.Builder
	files := 0
	var groups []string
	byGroup := map[string][]Job{}
	for _, job := range b.Props {
		byGroup[job.Group] = append(byGroup[job.Group], job)
		if len(byGroup[job.Group]) == 1 {
			groups = append(groups, job.Group)
		}
		files += len(job.Files)
	}
	fmt.Fprintf(&text, "# %s\n\nProps: %d. Files: %d.\n\n", table.EscapeMarkdown(b.Title), len(b.Props), files)
	fmt.Fprintf(&text, "- Deliver PNGs with a transparent background, named exactly as below, as the batch `%s`. Make no others: they are someone else's.\n", b.Name)
	text.WriteString("- Canvas and anchor are in pixels. The anchor, from the top left, is the point that stands on the ground under the middle of the footprint.\n")
	if b.camera != "" {
		fmt.Fprintf(&text, "- %s\n", b.camera)
	}
	text.WriteString(howToDeliver)
	for _, group := range groups {
		fmt.Fprintf(&text, "\n## %s\n\n%s", table.EscapeMarkdown(cmp.Or(group, "Props")), table.MarkdownTable(b.rows(byGroup[group])))
	}
	b.writeMarks(&text, howToDeliver != "")
	return text.String()
}

func (b *Brief) rows(jobs []Job) [][]string {
	header := slices.Concat(strings.Fields("File Description Canvas Anchor Footprint Height Blocks On Tags Look Due Priority Notes Retake"), b.columns)
	rows := [][]string{header}
	for _, job := range jobs {
		row := make([]string, len(header))
		for x, name := range header {
			row[x] = b.cell(job, name)
		}
		rows = append(rows, row)
	}
	return withoutEmptyColumns(rows)
}

func (b *Brief) cell(job Job, name string) string {
	switch {
	case name == "File":
		return job.fileList()
	case name == "Canvas" && job.Canvas.W == 0:
		return "any"
	case name == "Canvas":
		return fmt.Sprintf("%dx%d", job.Canvas.W, job.Canvas.H)
	case name == "Anchor" && job.AnchorRule != "":
		return job.AnchorRule
	case name == "Anchor" && job.Anchor != nil:
		return fmt.Sprintf("%g, %g", job.Anchor.X, job.Anchor.Y)
	case name == "Anchor" && job.Canvas.W > 0:
		return fmt.Sprintf("%d, %d", job.Canvas.W/2, job.Canvas.H)
	case name == "Anchor":
		return "bottom centre"
	case name == "Height" && job.Height != nil && b.scale > 0:
		return fmt.Sprintf("%s (%.0f px)", job.Value(name), *job.Height*b.scale)
	case name == "Retake":
		return job.RetakeNote
	}
	return job.Value(name)
}

// fileList names the files of each facing: one, or its first and last frame.
func (j Job) fileList() string {
	var parts []string
	for frames := range slices.Chunk(j.Files, len(j.Files)/max(len(j.Facings), 1)) {
		part := frames[0]
		if len(frames) > 1 {
			part += " to " + frames[len(frames)-1]
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

func withoutEmptyColumns(rows [][]string) [][]string {
	for x := len(rows[0]) - 1; x > 0; x-- {
		if !slices.ContainsFunc(rows[1:], func(row []string) bool { return row[x] != "" }) {
			for y := range rows {
				rows[y] = slices.Delete(rows[y], x, x+1)
			}
		}
	}
	return rows
}

// Project returns, by name, the files of a small project in which a modeller checks the batch before
// delivering it. Settings is the text of its propmaster.yaml.
func (b *Brief) Project(settings string) (map[string][]byte, error) {
	folder := "assets/batches/" + b.Name
	batch, err := b.batchYAML()
	if err != nil {
		return nil, err
	}
	files, err := b.markPictures()
	if err != nil {
		return nil, err
	}
	var order bytes.Buffer
	err = tracker.WriteCSV(&order, b.orderRows())
	howTo := fmt.Sprintf("- Put the files in `%s`, beside its `batch.yaml`. Send that folder once this command, run here, passes:\n\n"+
		"      propmaster catalog merge --dry-run --strict %[1]s\n", folder)
	maps.Copy(files, map[string][]byte{
		"BRIEF.md": []byte(b.markdown(howTo)), "propmaster.yaml": []byte(settings),
		"assets/requests/order.csv": order.Bytes(), folder + "/batch.yaml": []byte(batch),
	})
	return files, err
}

func (b *Brief) orderRows() [][]string {
	header := strings.Fields("Prop Group Description Footprint Height Blocks On Tags Size Frames Look Notes")
	rows := [][]string{header}
	for _, job := range b.Props {
		row := []string{job.ID}
		if job.Facings != nil {
			row[0] = ids.Join(job.Facings)
		}
		for _, name := range header[1:] {
			// An anchor in pixels holds only on its canvas, so the check must insist on that canvas.
			row = append(row, job.Value(name))
			if name == "Size" && job.Canvas.W > 0 {
				row[len(row)-1] = b.cell(job, "Canvas")
			}
		}
		rows = append(rows, row)
	}
	return withoutEmptyColumns(rows)
}

func (b *Brief) batchYAML() (string, error) {
	settings := &yaml.Node{Kind: yaml.MappingNode}
	canvases := &yaml.Node{Kind: yaml.MappingNode}
	anchors := &yaml.Node{Kind: yaml.MappingNode}
	table.SetYAML(settings, "name", table.YAMLText(b.Name))
	table.SetYAML(settings, "author", table.YAMLText(b.owner()))
	for _, job := range b.Props {
		for _, file := range job.Files {
			if job.Canvas.W > 0 {
				addPair(canvases, file, job.Canvas.W, job.Canvas.H)
			}
			if job.Anchor != nil {
				addPair(anchors, file, job.Anchor.X, job.Anchor.Y)
			} else if x, y, isPair := strings.Cut(job.AnchorRule, ", "); isPair {
				addPair(anchors, file, x, y)
			} else if job.AnchorRule != "" {
				anchors.Content = append(anchors.Content, table.YAMLText(strings.TrimSuffix(file, ".png")), table.YAMLText(job.AnchorRule))
			}
		}
	}
	if len(canvases.Content) > 0 {
		table.SetYAML(settings, "canvases", canvases)
	}
	if len(anchors.Content) > 0 {
		table.SetYAML(settings, "anchors", anchors)
	}
	return table.EncodeYAML(settings)
}

func addPair[T int | float64 | string](to *yaml.Node, file string, x, y T) {
	to.Content = append(to.Content, table.YAMLText(strings.TrimSuffix(file, ".png")), &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle,
		Content: []*yaml.Node{table.YAMLText(fmt.Sprint(x)), table.YAMLText(fmt.Sprint(y))}})
}
