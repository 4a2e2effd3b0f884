package project

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"image/color"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	yamlv3 "gopkg.in/yaml.v3"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/png"
	"github.com/propmaster/propmaster/internal/format/yaml"
	"github.com/propmaster/propmaster/internal/lazy"
	"github.com/propmaster/propmaster/requests"
)

// ArtRule is one item of the art setting.
type ArtRule struct {
	catalog.ArtRule
	paletteFile Path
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
		"max_memory":      func(n *yaml.Node) { r.MaxMemory = readBytes(n) },
	})
}

func (r *ArtRule) readPalette(n *yaml.Node) {
	if n.Kind != yaml.List {
		n.Decode(&r.paletteFile)
		return
	}
	for _, item := range n.Items() {
		c, ok := hexColour(item.Text())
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

// artRules returns the art rules, with their palette files read.
func (p *Project) artRules() ([]catalog.ArtRule, error) {
	var diags diag.List
	rules := make([]catalog.ArtRule, len(p.Art))
	for i, r := range p.Art {
		rules[i] = r.ArtRule
		if r.paletteFile == "" {
			continue
		}
		data, err := fs.ReadFile(p.FS(), string(r.paletteFile))
		if err == nil {
			rules[i].Palette, err = parsePalette(string(r.paletteFile), data)
		}
		if err != nil {
			diags.Errorf(r.Pos, "cannot read the palette %s: %s", r.paletteFile, diag.Cause(err))
		}
	}
	return rules, diags.Err()
}

var (
	decimalColour = lazy.Regexp(`^(\d{1,3})\s+(\d{1,3})\s+(\d{1,3})(\s|$)`)
	paletteHeader = lazy.Regexp(`(?i)^(GIMP Palette|JASC-PAL|Name:|Columns:|Channels:|#|;|//|\d{1,5}$|$)`)
)

// parsePalette reads a PNG, or text with a colour a line: GIMP's .gpl, JASC's .pal, .hex, or Paint.NET's .txt.
func parsePalette(name string, data []byte) ([]color.NRGBA, error) {
	if strings.HasSuffix(strings.ToLower(name), ".png") {
		return paletteOfPNG(data)
	}
	var colours []color.NRGBA
	for i, line := range strings.Split(string(bytes.TrimPrefix(data, []byte("\ufeff"))), "\n") {
		line = strings.TrimSpace(line)
		first, _, _ := strings.Cut(strings.ReplaceAll(line, "\t", " "), " ")
		c, ok := hexColour(first)
		if m := decimalColour().FindStringSubmatch(line); m != nil {
			c = color.NRGBA{A: 255}
			ok = true
			for j, channel := range []*uint8{&c.R, &c.G, &c.B} {
				value, err := strconv.ParseUint(m[j+1], 10, 8)
				*channel = uint8(value)
				ok = ok && err == nil
			}
		}
		if ok {
			colours = append(colours, c)
		} else if !paletteHeader().MatchString(line) {
			return nil, fmt.Errorf("line %d is no colour: use a .png, .gpl, .pal or .hex file", i+1)
		}
	}
	if colours == nil {
		return nil, errors.New("it has no colours")
	}
	return colours, nil
}

// hexColour reads RRGGBB, #RRGGBB, #RRGGBBAA or Paint.NET's AARRGGBB.
func hexColour(text string) (color.NRGBA, bool) {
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

func paletteOfPNG(data []byte) ([]color.NRGBA, error) {
	img, err := png.DecodeTrimmed(data)
	if err != nil {
		return nil, err
	}
	var colours []color.NRGBA
	seen := map[color.NRGBA]bool{}
	for p := img.Pix; len(p) > 0; p = p[4:] {
		if c := (color.NRGBA{p[0], p[1], p[2], 255}); p[3] > 0 && !seen[c] {
			seen[c] = true
			colours = append(colours, c)
		}
	}
	if colours == nil {
		return nil, errors.New("it has no colours")
	}
	return colours, nil
}

// ArtYAML returns the art rules and companion suffixes as text for another project's propmaster.yaml.
// Palettes are written out, so it needs no other file. If props are given, rules for other groups and tags are left out.
func (p *Project) ArtYAML(props ...*requests.Prop) (string, error) {
	rules, err := p.artRules()
	if err != nil {
		return "", err
	}
	type rule struct {
		catalog.Selection `yaml:",inline"`
		Palette           []string `yaml:"palette,omitempty,flow"`
		MaxColors         int      `yaml:"max_colors,omitempty"`
		NeverBrightest    string   `yaml:"never_brightest,omitempty"`
		Tolerance         int      `yaml:"tolerance,omitempty"`
		MaxMemory         string   `yaml:"max_memory,omitempty"`
	}
	file := struct {
		Art        []rule   `yaml:"art,omitempty"`
		Companions []string `yaml:"companions,omitempty,flow"`
	}{Companions: p.Companions}
	for _, r := range rules {
		out := rule{Selection: narrow(r.Selection, props), MaxColors: r.MaxColors, NeverBrightest: r.NeverBrightest, Tolerance: r.Tolerance}
		for _, c := range r.Palette {
			out.Palette = append(out.Palette, fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B))
		}
		if r.MaxMemory > 0 {
			out.MaxMemory = fmt.Sprintf("%d B", r.MaxMemory)
		}
		if out.All() == r.All() {
			file.Art = append(file.Art, out)
		}
	}
	if len(file.Art)+len(file.Companions) == 0 {
		return "", nil
	}
	text, err := yamlv3.Marshal(file)
	return string(text), err
}

// narrow drops the groups and tags that none of the props has.
func narrow(s catalog.Selection, props []*requests.Prop) catalog.Selection {
	if len(props) == 0 {
		return s
	}
	groups := map[string]bool{}
	tags := map[string]bool{}
	for _, p := range props {
		groups[requests.Fold(p.Group)] = true
		for _, tag := range p.Tags {
			tags[requests.Fold(tag)] = true
		}
	}
	s.Groups = slices.DeleteFunc(slices.Clone(s.Groups), func(name string) bool { return !groups[requests.Fold(name)] })
	s.Tags = slices.DeleteFunc(slices.Clone(s.Tags), func(name string) bool { return !tags[requests.Fold(name)] })
	return s
}
