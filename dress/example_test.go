package dress_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/propmaster/propmaster/dress"
	"github.com/propmaster/propmaster/dress/rules"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/requests"
)

func Example() {
	assets := os.DirFS("../testdata/released/1/assets")
	order, _, err := requests.Read(assets, []string{"requests/props.md", "requests/life.csv"}, requests.Options{})
	if err != nil {
		log.Fatal(err)
	}
	book, ruleDiags := rules.Load(assets, "rules/valley.yaml")
	w, worldDiags := world.Load(assets, "worlds/main/world.yaml")
	if ruleDiags.HasErrors() || worldDiags.HasErrors() {
		log.Fatal(ruleDiags, worldDiags)
	}
	dresser, diags := dress.New(order, book, w)
	if dresser == nil {
		log.Fatal(diags)
	}
	result, err := dresser.Bake(context.Background(), dress.Options{Seed: w.Seed})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Sites[0].Kind, len(result.Violations))
	// Output: camp 0
}
