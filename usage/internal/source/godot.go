package source

import "strings"

// section is a heading of a Godot scene or resource, such as [node ...], and the properties under it.
type section struct {
	// key is how others refer to it, as in ExtResource 1; it is empty for a node or the main resource.
	key string
	// uid is the id of the file that an external resource is. Godot goes by that, and by the path only if it is unknown.
	uid      string
	start    int
	values   []token
	remarks  []token
	refersTo []string
	used     bool
}

// readScene counts a resource only if a node uses it, by itself or through others. The names of nodes count for nothing.
func readScene(f *file) error {
	sections := sceneSections(f, godot.lex(f, 0))
	byKey := map[string]*section{}
	var open []*section
	for _, s := range sections {
		byKey[s.key] = s
		if s.key == "" {
			open = append(open, s)
			s.used = true
		}
	}
	for ; len(open) > 0; open = open[1:] {
		for _, key := range open[0].refersTo {
			if s := byKey[key]; s != nil && !s.used {
				open = append(open, s)
				s.used = true
			}
		}
	}
	for _, s := range sections {
		inert := "a resource that no node uses"
		if s.used {
			inert = ""
		}
		for _, t := range s.values {
			f.add(t.text, t.start, inert)
			if s.uid != "" && isArt(t.text) {
				f.found[len(f.found)-1].Link = s.uid
			}
		}
		if s.uid != "" && len(s.values) == 0 {
			f.add(s.uid, s.start, inert)
		}
		for _, t := range s.remarks {
			f.add(t.text, t.start, InComment)
		}
	}
	return nil
}

func sceneSections(f *file, ts tokens) []*section {
	references := map[string]string{"ext_resource": "ExtResource", "sub_resource": "SubResource"}
	sections := []*section{{}}
	heading := ""
	for i, t := range ts {
		s := sections[len(sections)-1]
		key := ""
		if ts.at(i - 1).is("=") {
			key = ts.at(i - 2).text
		}
		switch {
		case t.is("[") && ts.at(i+1).kind == word && (t.start == 0 || f.text[t.start-1] == '\n'):
			heading = ts.at(i + 1).text
			sections = append(sections, &section{start: t.start})
		case t.is("]"):
			heading = ""
		case key == "uid" && heading == "ext_resource":
			s.uid = t.text
		case key == "id" && references[heading] != "":
			s.key = references[heading] + " " + t.text
		case ts.at(i-1).is("(") && strings.HasSuffix(ts.at(i-2).text, "Resource"):
			s.refersTo = append(s.refersTo, ts.at(i-2).text+" "+t.text)
		case t.kind != literal, heading != "" && key != "path" && key != "instance_placeholder", ts.spell(i-2, "NodePath", "("):
		case isRemark(key) || key == "text" || key == "tooltip_text":
			s.remarks = append(s.remarks, t)
		default:
			s.values = append(s.values, t)
		}
	}
	return sections
}
