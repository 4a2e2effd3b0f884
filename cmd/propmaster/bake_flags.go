package main

import (
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/bake"
)

// numbers reads a list of whole numbers, such as 10,20 or 800x600, in the form of the example.
func numbers(text, example string) ([]int, error) {
	separator := func(r rune) bool { return r == ',' || r == 'x' || r == 'X' }
	var list []int
	for _, field := range strings.FieldsFunc(text, separator) {
		n, err := strconv.ParseInt(strings.TrimSpace(field), 10, 24)
		if err != nil {
			return nil, fmt.Errorf("expected whole numbers such as %s, not %q", example, text)
		}
		list = append(list, int(n))
	}
	if want := len(strings.FieldsFunc(example, separator)); len(list) != want {
		return nil, fmt.Errorf("expected %d numbers such as %s, not %q", want, example, text)
	}
	return list, nil
}

// tileFlag is X,Y.
type tileFlag struct {
	image.Point
	given bool
}

func (*tileFlag) Type() string   { return "X,Y" }
func (*tileFlag) String() string { return "" }

func (f *tileFlag) Set(text string) error {
	n, err := numbers(text, "120,48")
	if err == nil {
		f.Point = image.Pt(n[0], n[1])
		f.given = true
	}
	return err
}

// regionFlag is X,Y,W,H.
type regionFlag image.Rectangle

func (*regionFlag) Type() string   { return "X,Y,W,H" }
func (*regionFlag) String() string { return "" }

func (f *regionFlag) Set(text string) error {
	n, err := numbers(text, "0,0,64,64")
	if err != nil {
		return err
	} else if n[2] <= 0 || n[3] <= 0 {
		return fmt.Errorf("the width and height must be above 0")
	}
	*f = regionFlag(image.Rect(n[0], n[1], n[0]+n[2], n[1]+n[3]))
	return nil
}

// seedFlag is a seed that may be left to the world.
type seedFlag struct{ seed **int64 }

func (seedFlag) Type() string   { return "N" }
func (seedFlag) String() string { return "" }

func (f seedFlag) Set(text string) error {
	seed, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return fmt.Errorf("expected a whole number")
	}
	*f.seed = &seed
	return nil
}

// bakeFlags adds --world and, if it is described, --region.
func bakeFlags(cmd *cobra.Command, region string) *bake.Request {
	r := &bake.Request{}
	cmd.Flags().StringVar(&r.World, "world", "", "the world's `name`, where there are several (default main)")
	if region != "" {
		cmd.Flags().Var((*regionFlag)(&r.Area), "region", region)
	}
	return r
}
