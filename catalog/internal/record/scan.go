package record

import (
	"encoding/json"
	"strconv"
	"strings"
)

// decode reads a record's JSON. Every command does this for every sprite, and reflection would be most of a
// small merge, so lines that are just as encode writes them are scanned directly.
func decode(data []byte, r *Record) error {
	head, rest, found := strings.Cut(string(data), "\n\"sprites\": [\n  ")
	lines, tail, closed := strings.Cut(rest, "\n]")
	if !found || !closed {
		return json.Unmarshal(data, r)
	}
	sprites := make([]Sprite, strings.Count(lines, ",\n  ")+1)
	for i := range sprites {
		var line string
		line, lines, _ = strings.Cut(lines, ",\n  ")
		if scanSprite(line, &sprites[i]) {
			continue
		}
		sprites[i] = (Sprite{})
		if json.Unmarshal([]byte(line), &sprites[i]) != nil {
			return json.Unmarshal(data, r)
		}
	}
	err := json.Unmarshal([]byte(head+`"sprites": []`+tail), r)
	r.Sprites = sprites
	return err
}

// scanSprite reads a still sprite or a plain frame that has no escapes and no fractions, and declines any other.
func scanSprite(line string, s *Sprite) bool {
	c := scanner{rest: line, ok: !strings.Contains(line, `\`)}
	s.ID = c.text(`{"id":"`)
	s.Batch = c.text(`,"batch":"`)
	s.Hash = c.text(`,"hash":"`)
	s.Anchor = [2]float64{float64(c.number(`,"anchor":[`)), float64(c.number(`,`))}
	c.expect(`]`)
	if strings.HasPrefix(c.rest, `,"animations"`) {
		s.Animations = []Cel{c.cel()}
	}
	if strings.HasPrefix(c.rest, `,"author"`) {
		s.Author = c.text(`,"author":"`)
	}
	c.rest, s.Blockout = strings.CutPrefix(c.rest, `,"blockout":true`)
	c.rest, s.ProjectAnchor = strings.CutPrefix(c.rest, `,"project_anchor":true`)
	s.Page = c.number(`,"page":`)
	s.Frame = [4]int{c.number(`,"frame":[`), c.number(`,`), c.number(`,`), c.number(`,`)}
	s.Offset = [2]int{c.number(`],"offset":[`), c.number(`,`)}
	s.Source = [2]int{c.number(`],"source":[`), c.number(`,`)}
	for before := `],"supersedes":["`; strings.HasPrefix(c.rest, before); before = `,"` {
		s.Supersedes = append(s.Supersedes, c.text(before))
	}
	return c.ok && c.rest == "]}"
}

func (c *scanner) cel() (cel Cel) {
	cel.Name = c.text(`,"animations":[{"name":"`)
	cel.Index = c.number(`,"index":`)
	if strings.HasPrefix(c.rest, `,"count"`) {
		cel.Count = c.number(`,"count":`)
	}
	cel.FPS = float64(c.number(`,"fps":`))
	cel.Loop = true
	c.expect(`,"loop":true}]`)
	return cel
}

type scanner struct {
	rest string
	ok   bool
}

func (c *scanner) expect(text string) {
	rest, found := strings.CutPrefix(c.rest, text)
	c.rest = rest
	c.ok = c.ok && found
}

func (c *scanner) text(before string) (value string) {
	c.expect(before)
	value, c.rest, _ = strings.Cut(c.rest, `"`)
	return value
}

func (c *scanner) number(before string) int {
	c.expect(before)
	end := 0
	for end < len(c.rest) && c.rest[end] >= '0' && c.rest[end] <= '9' {
		end++
	}
	n, err := strconv.Atoi(c.rest[:end])
	c.rest = c.rest[end:]
	c.ok = c.ok && err == nil
	return n
}
