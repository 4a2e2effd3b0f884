package main

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

func init() { scriptCommands["onlydressed"] = onlyDressed }

// onlydressed SCHEMA BEFORE AFTER requires that an LDtk project is valid, and that it is the one from before once all that is ours is taken out.
func onlyDressed(ts *testscript.TestScript, _ bool, args []string) {
	read := func(name string) any {
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(ts.ReadFile(name)))
		ts.Check(err)
		return value
	}
	compiler := jsonschema.NewCompiler()
	definition := read(args[0]).(map[string]any)
	definition["$schema"] = "http://json-schema.org/draft-07/schema#" // LDtk spells the address in a way that the library would fetch
	ts.Check(compiler.AddResource("ldtk.json", definition))
	schema, err := compiler.Compile("ldtk.json")
	ts.Check(err)
	before := read(args[1])
	after := read(args[2])
	ts.Check(schema.Validate(after))
	if diff := cmp.Diff(withoutOurs(before), withoutOurs(after)); diff != "" || cmp.Equal(before, after) {
		ts.Fatalf("the export added nothing, or changed what is the designer's:\n%s", diff)
	}
}

var ourIdentifier = regexp.MustCompile(`^(Dressing|Prop_|Propmaster_|propmaster_)`)

func withoutOurs(value any) any {
	switch value := value.(type) {
	case []any:
		kept := []any{}
		for _, item := range value {
			object, _ := item.(map[string]any)
			if !ourIdentifier.MatchString(fmt.Sprint(object["identifier"])) && !ourIdentifier.MatchString(fmt.Sprint(object["__identifier"])) {
				kept = append(kept, withoutOurs(item))
			}
		}
		return kept
	case map[string]any:
		kept := map[string]any{}
		for key, member := range value {
			kept[key] = withoutOurs(member)
		}
		delete(kept, "nextUid")
		return kept
	}
	return value
}
