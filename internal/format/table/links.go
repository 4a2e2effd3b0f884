package table

import (
	"strings"

	"github.com/propmaster/propmaster/internal/format/xlsx"
	"github.com/propmaster/propmaster/internal/lazy"
)

// WebAddress finds addresses in a text, without the punctuation after them.
var WebAddress = lazy.Regexp(`https?://[^\s<>"]*[^\s<>".,;:!?)]`)

// WithLink returns the cell's text with its link's target in brackets, unless the text has an address already.
// In that form the target outlasts any file that holds only text.
func (c Cell) WithLink() string {
	if c.Link == "" || c.Text == "" || strings.Contains(c.Text, "://") || strings.Contains(c.Text, c.Link) {
		return c.Text
	}
	_, address, _ := strings.Cut(c.Link, ":")
	if strings.Trim(address, "/") == strings.Trim(c.Text, "/") {
		return c.Text
	}
	return c.Text + " (" + c.Link + ")"
}

// addLinks gives a target to the first cell of each link's range.
func (t *Table) addLinks(links []xlsx.Area, targets []string) {
	for i, a := range links {
		if a.Top < len(t.Rows) && a.Left < len(t.Rows[a.Top].Cells) && targets[i] != "" {
			t.Rows[a.Top].Cells[a.Left].Link = Clean(targets[i])
		}
	}
}
