// Package dump writes a bake's statics as text.
package dump

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"image"
	"io"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/format/table"
)

// row is a static with names in place of indexes and bits.
type row struct {
	X     int    `json:"x"`
	Y     int    `json:"y"`
	Prop  string `json:"prop"`
	Rule  string `json:"rule"`
	Group string `json:"group"`
	W     int    `json:"w"`
	H     int    `json:"h"`
	// Blocks is no, yes or edge, and Edges has the letters of the blocked sides, from "senw".
	Blocks string `json:"blocks"`
	Edges  string `json:"edges"`
	Facing string `json:"facing"`
	// OffsetX and OffsetY are in tiles.
	OffsetX  float64 `json:"offset_x"`
	OffsetY  float64 `json:"offset_y"`
	Level    int     `json:"level"`
	Shadow   bool    `json:"shadow"`
	Deck     bool    `json:"deck"`
	Resource string  `json:"resource"`
	ID       string  `json:"id"`
	Flip     bool    `json:"flip"`
	Scale    float64 `json:"scale"`
	// Tint is #rrggbb, or empty.
	Tint string          `json:"tint"`
	Data json.RawMessage `json:"data,omitempty"`
}

const compass = "senw"

// eachRow visits the statics whose lowest corner is in an area, region by region.
func eachRow(bake *statics.Bake, area image.Rectangle, visit func(*row) error) error {
	for s, err := range bake.In(area) {
		if err == nil && s.Bounds().Min.In(area) {
			r := rowOf(bake, &s)
			err = visit(&r)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func rowOf(bake *statics.Bake, s *statics.Static) row {
	r := row{
		X: int(s.X), Y: int(s.Y), Prop: bake.Props[s.Prop].ID, Rule: bake.Rules[s.Rule].Name, W: int(s.W), H: int(s.H),
		Blocks: "no", Facing: compass[s.Facing:][:1], OffsetX: float64(s.OffsetX) / 16, OffsetY: float64(s.OffsetY) / 16,
		Level: int(s.Level), Shadow: s.Flags&statics.Shadow != 0, Deck: s.Flags&statics.Deck != 0, Resource: bake.Props[s.Prop].Resource,
		ID: s.ID.String(), Flip: s.Flip, Scale: s.Size(), Tint: s.TintHex(), Data: bake.DataOf(s),
	}
	if s.Group != 0 {
		r.Group = "g" + strconv.FormatUint(s.Group, 36) // the letter keeps a spreadsheet from reading a number
	}
	if s.Flags&statics.Blocks != 0 {
		r.Blocks = "yes"
	}
	for i := range len(compass) {
		if s.Edges>>i&1 != 0 {
			r.Blocks = "edge"
			r.Edges += compass[i : i+1]
		}
	}
	return r
}

// CSV writes the rows of an area, under a header.
func CSV(w io.Writer, bake *statics.Bake, area image.Rectangle) error {
	out := csv.NewWriter(w)
	yesNo := map[bool]string{false: "no", true: "yes"}
	number := func(v float64) string { return strconv.FormatFloat(v, 'g', -1, 64) }
	err := out.Write(strings.Split("x,y,prop,rule,group,w,h,blocks,edges,facing,offset_x,offset_y,level,shadow,deck,resource,id,flip,scale,tint,data", ","))
	if err == nil {
		err = eachRow(bake, area, func(r *row) error {
			return out.Write([]string{
				strconv.Itoa(r.X), strconv.Itoa(r.Y), table.Guard(r.Prop), table.Guard(r.Rule), r.Group, strconv.Itoa(r.W), strconv.Itoa(r.H), r.Blocks, r.Edges, r.Facing,
				number(r.OffsetX), number(r.OffsetY), strconv.Itoa(r.Level), yesNo[r.Shadow], yesNo[r.Deck], table.Guard(r.Resource),
				r.ID, yesNo[r.Flip], number(r.Scale), r.Tint, string(r.Data),
			})
		})
	}
	out.Flush()
	if err != nil {
		return err
	}
	return out.Error()
}

// JSON writes the rows of an area as an array, one to a line, without holding them all in memory.
func JSON(w io.Writer, bake *statics.Bake, area image.Rectangle) error {
	out := bufio.NewWriter(w)
	separator := ""
	fmt.Fprint(out, "[")
	err := eachRow(bake, area, func(r *row) error {
		data, err := json.Marshal(r)
		fmt.Fprintf(out, "%s\n%s", separator, data)
		separator = ","
		return err
	})
	fmt.Fprint(out, "\n]")
	return cmp.Or(err, out.Flush())
}
