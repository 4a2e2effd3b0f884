package project

import (
	"encoding/hex"
	"image/color"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/catalog/export"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/lazy"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
)

// CatalogSettings are the catalog's keys in propmaster.yaml.
type CatalogSettings struct {
	// Pages overrides the catalog's own page size and gap.
	Pages Pages `yaml:"pages"`
	// Batches lists those that lie outside the batches folder, or that need settings from here.
	Batches []ListedBatch `yaml:"batches"`
	// Companions are the suffixes of maps that go with a sprite, such as _normal.
	Companions []string `yaml:"companions"`
	// Anchors are for the sprites that get none from their batch or the order.
	Anchors []catalog.DefaultAnchor `yaml:"default_anchors"`
	// Intake adds version marks, and leaves out files such as previews.
	Intake catalog.Intake `yaml:"intake"`
	// Art limits colours and video memory.
	Art []ArtRule `yaml:"art"`
	// Exports are what build keeps fresh.
	Exports []Export `yaml:"exports"`
}

// Pages is the pages setting.
type Pages struct{ catalog.Packing }

// UnmarshalStrict reads the page size and gap.
func (p *Pages) UnmarshalStrict(n *yaml.Node) {
	n.Decode(&p.Packing)
	if err := p.Validate(); err != nil {
		n.Errorf("%v", err)
	}
}

// ListedBatch is a batch that propmaster.yaml names.
type ListedBatch struct {
	// Path may hold environment variables, as in $ART/trees.
	Path                  Path `yaml:"path,required"`
	catalog.BatchSettings `yaml:",inline"`
}

// UnmarshalStrict reads a path alone, or a path with settings.
func (b *ListedBatch) UnmarshalStrict(n *yaml.Node) {
	type keys ListedBatch
	switch {
	case n.Kind != yaml.Scalar:
		n.Decode((*keys)(b))
	case n.Text() == "":
		n.Errorf("expected a batch's path")
	default:
		n.Decode(&b.Path)
	}
}

// ExpandedPath expands the variables that are set. One that is not stays, so that the message about the missing folder shows it.
func (b ListedBatch) ExpandedPath() string {
	return os.Expand(string(b.Path), func(variable string) string {
		if value := os.Getenv(variable); value != "" {
			return filepath.ToSlash(value)
		}
		return "$" + variable
	})
}

// ArtRule is one item of the art setting.
type ArtRule struct {
	catalog.ArtRule
	PaletteFile Path
}

// UnmarshalStrict reads an art rule.
func (r *ArtRule) UnmarshalStrict(n *yaml.Node) {
	channels := []string{"red", "green", "blue"}
	r.Pos = n.Pos
	n.Read(yaml.Keys{
		"group":           func(n *yaml.Node) { n.Decode(&r.Groups) },
		"tag":             func(n *yaml.Node) { n.Decode(&r.Tags) },
		"sprites":         func(n *yaml.Node) { n.Decode(&r.Sprites) },
		"palette":         r.readPalette,
		"max_colors":      func(n *yaml.Node) { r.MaxColors = n.IntIn(1, 1<<24) },
		"never_brightest": func(n *yaml.Node) { r.NeverBrightest = channels[n.OneOf("channel", channels...)] },
		"tolerance":       func(n *yaml.Node) { r.Tolerance = n.IntIn(0, 255) },
		"allow":           r.readAllow,
		"max_memory":      func(n *yaml.Node) { r.MaxMemory = readBytes(n) },
	})
}

func (r *ArtRule) readAllow(n *yaml.Node) {
	flaws := catalog.Flaws()
	for _, item := range n.OneOrMore() {
		r.Allow = append(r.Allow, flaws[item.OneOf("check", flaws...)])
	}
}

func (r *ArtRule) readPalette(n *yaml.Node) {
	if n.Kind != yaml.List {
		n.Decode(&r.PaletteFile)
		return
	}
	for _, item := range n.Items() {
		c, ok := HexColour(item.Text())
		r.Palette = append(r.Palette, c)
		if !ok {
			item.Errorf("expected a colour such as \"#6f7a66\", not %q", item.Text())
		}
	}
	if r.Palette == nil {
		n.Errorf("the palette has no colours")
	}
}

var byteCount = lazy.Regexp(`(?i)^(\d{1,12}(?:\.\d+)?) *(b|kb|mb|gb|kib|mib|gib)$`)

func readBytes(n *yaml.Node) int64 {
	m := byteCount().FindStringSubmatch(n.Text())
	if m == nil {
		n.Errorf("expected a size such as 64 MiB, not %q", n.Text())
		return 0
	}
	units := map[string]float64{"b": 1, "kb": 1e3, "mb": 1e6, "gb": 1e9, "kib": 1 << 10, "mib": 1 << 20, "gib": 1 << 30}
	number, _ := strconv.ParseFloat(m[1], 64) // the pattern admits only numbers
	return int64(min(max(number*units[strings.ToLower(m[2])], 1), 1<<60))
}

// HexColour reads RRGGBB, #RRGGBB, #RRGGBBAA or Paint.NET's AARRGGBB.
func HexColour(text string) (color.NRGBA, bool) {
	digits, hashed := strings.CutPrefix(text, "#")
	b, err := hex.DecodeString(digits)
	if err != nil || len(b) != 3 && len(b) != 4 {
		return color.NRGBA{}, false
	}
	if len(b) == 4 && !hashed {
		b = b[1:]
	}
	return color.NRGBA{b[0], b[1], b[2], 255}, true
}

// Shipping says which art an export holds.
type Shipping struct {
	// Approved takes each prop's last approved version, and Used only what is placed.
	Approved bool `yaml:"approved"`
	Used     bool `yaml:"used"`
	// Strict fails if a placed prop would be missing.
	Strict bool `yaml:"strict"`
}

// Export is one item of the exports setting.
type Export struct {
	Out Path
	export.Options
	Shipping
	// Constants are the files of names to write.
	Constants []Path
	At        diag.Pos
}

// UnmarshalStrict reads an export.
func (e *Export) UnmarshalStrict(n *yaml.Node) {
	var keys struct {
		Out            Path `yaml:"out,required"`
		export.Options `yaml:",inline"`
		Shipping       `yaml:",inline"`
		TemplateFile   Path   `yaml:"template"`
		Constants      []Path `yaml:"constants"`
	}
	n.Decode(&keys)
	*e = Export{keys.Out, keys.Options, keys.Shipping, keys.Constants, n.Pos}
	e.Template.File = string(keys.TemplateFile)
	if texture := n.Get("texture"); texture != nil {
		e.Texture = export.Textures()[texture.OneOf("texture", export.Textures()...)]
	}
	if quality := n.Get("quality"); quality != nil {
		e.Quality = quality.IntIn(1, 100)
	}
	if format := n.Get("format"); format != nil {
		e.Format = export.Formats()[format.OneOf("format", export.Formats()...)]
	} else if e.Template.File != "" {
		e.Format = "template"
	} else {
		n.Errorf("an export needs a format or a template")
		return
	}
	if err := e.Validate(); err != nil {
		n.Errorf("%v", err)
	}
}

// ExportDirs returns the project names of the folders that the configured exports write to.
func (p *Project) ExportDirs() []string {
	dirs := make([]string, len(p.Exports))
	for i, e := range p.Exports {
		dirs[i] = string(e.Out)
	}
	return dirs
}
