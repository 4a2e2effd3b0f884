package usage_test

import (
	"context"
	"log"
	"os"
	"testing/fstest"

	"github.com/propmaster/propmaster/dress/rules"
	"github.com/propmaster/propmaster/requests"
	"github.com/propmaster/propmaster/usage"
)

func ExampleCheck() {
	files := fstest.MapFS{
		"order.csv":  {Data: []byte("Prop\noak\nwell\nelm\n")},
		"rules.yaml": {Data: []byte("rules:\n  oaks: {scatter: oak, density: 0.1}\n")},
		"town.gd":    {Data: []byte("place(\"res://art/well.tres\")\n# place(\"elm\")\n")},
	}
	order, diags, err := requests.Read(files, []string{"order.csv"}, requests.Options{})
	book, ruleDiags := rules.Load(files, "rules.yaml")
	diags = append(diags, ruleDiags...)
	if err != nil || diags.HasErrors() {
		log.Fatal(err, diags)
	}
	report, err := usage.Check(context.Background(), usage.Input{
		Order: order, Rules: book, FS: files, Sources: []string{"town.gd"}, Options: usage.Options{FailUnused: true},
	})
	if err == nil {
		err = report.Write(os.Stdout, "github", "")
	}
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// ::error file=order.csv,line=4,col=1,title=Props that nothing places::elm is not placed: it is named only in a comment (town.gd:2:1)
	// 2 of 3 props can be placed, 1 error
}
