package tiled

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
)

func (f *file) parseXML() error {
	decoder := xml.NewDecoder(strings.NewReader(f.text))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // Tiled writes only UTF-8
	open := []*node{{}}
	texts := [][]byte{nil}
	for {
		offset := int(decoder.InputOffset())
		last := len(open) - 1
		t, err := decoder.Token()
		switch syntax, isSyntax := errors.AsType[*xml.SyntaxError](err); {
		case errors.Is(err, io.EOF) && len(open[0].children) > 0:
			f.root = open[0].children[0]
			return nil
		case errors.Is(err, io.EOF):
			return f.errorf(-1, "this is not a Tiled file")
		case isSyntax && strings.Contains(syntax.Msg, "EOF"):
			return f.errorf(offset, "the file is cut short: it ends inside <%s>", open[last].name)
		case isSyntax:
			return f.errorf(offset, "it is not valid XML: %s", syntax.Msg)
		case err != nil:
			return f.errorf(offset, "it is not valid XML: %v", err)
		case last > maxDepth:
			return f.errorf(offset, "it is over the limit of %d levels of XML", maxDepth)
		}
		switch t := t.(type) {
		case xml.StartElement:
			n := open[last].add(t.Name.Local, offset)
			for _, a := range t.Attr {
				n.attrs[a.Name.Local] = a.Value
			}
			open = append(open, n)
			texts = append(texts, nil)
		case xml.EndElement:
			open[last].text = strings.TrimSpace(string(texts[last]))
			open[last].end = int(decoder.InputOffset())
			open = open[:last]
			texts = texts[:last]
		case xml.CharData:
			texts[last] = append(texts[last], t...)
		}
	}
}

func (f *file) parseJSON() error {
	// Spaces stand in for the mark, so that offsets stay those of the file.
	text := f.text
	if rest, marked := strings.CutPrefix(text, byteOrderMark); marked {
		text = strings.Repeat(" ", len(byteOrderMark)) + rest
	}
	if err := json.Unmarshal([]byte(text), &struct{}{}); err != nil { // which also limits the depth
		at := -1
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			at = int(syntax.Offset) - 1
		}
		return f.errorf(at, "it is not valid JSON: %v", err)
	}
	d := jsonReader{json.NewDecoder(strings.NewReader(text)), text}
	d.UseNumber()
	top := &node{}
	if err := top.readJSON(d, ""); err != nil {
		return f.errorf(int(d.InputOffset()), "it is not valid JSON: %v", err)
	}
	f.root = top.children[0]
	switch kind := f.root.attrs["type"]; {
	case kind == "map" || f.root.values["layers"] != span{}:
		f.root.name = "map"
	case kind == "template" || f.root.child("object").name != "":
		f.root.name = "template"
	case kind == "tileset" || f.root.values["tiles"] != span{} || f.root.child("image").name != "":
		f.root.name = "tileset"
	}
	return nil
}

// jsonReader is a decoder and the text that it reads.
type jsonReader struct {
	*json.Decoder
	text string
}

var editable = map[string]bool{"source": true, "template": true, "image": true, "value": true, "nextlayerid": true, "nextobjectid": true}

// itemNames are the XML elements for the items of JSON lists. Those in wrapped have an element around them too.
var (
	itemNames = map[string]string{
		"tilesets": "tileset", "layers": "layer", "tiles": "tile", "objects": "object", "chunks": "chunk", "colors": "wangcolor",
		"wangtiles": "wangtile", "properties": "property", "wangsets": "wangset", "terrains": "terrain", "animation": "frame",
		"propertyTypes": "propertytype", "members": "property",
	}
	wrapped = map[string]string{"members": "properties", "properties": "properties", "wangsets": "wangsets", "terrains": "terraintypes", "animation": "animation"}
)

// readJSON adds the next value to a node: an object as a child, each item of a list likewise, and all else as an attribute.
func (n *node) readJSON(d jsonReader, key string) error {
	if key == "data" || key == "wangid" || key == "polygon" || key == "polyline" || key == "terrain" && n.name == "tile" {
		return n.readWhole(d, key)
	}
	before := int(d.InputOffset())
	t, err := d.Token()
	start := int(d.InputOffset()) - 1
	if editable[key] && err == nil {
		n.note(key, span{start + 1 - len(strings.TrimLeft(d.text[before:start+1], ": \t\r\n")), start + 1})
	}
	switch {
	case err != nil:
		return err
	case t == json.Delim('['):
		return n.readList(d, key, start)
	case t == json.Delim('{'):
		return n.add(key, start).readMembers(d)
	case key == "image":
		n.attrs[key] = fmt.Sprint(t)
		n.add(key, n.start).attrs["source"] = n.attrs[key]
	case (key == "ellipse" || key == "point" || key == "capsule") && t == true:
		n.add(key, n.start)
	case t != nil:
		n.attrs[key] = fmt.Sprint(t)
	}
	return nil
}

// readWhole reads the values that XML has as one text.
func (n *node) readWhole(d jsonReader, key string) error {
	var raw json.RawMessage
	if err := d.Decode(&raw); err != nil {
		return err
	}
	text := strings.Trim(string(raw), "[]")
	switch key {
	case "data":
		n.text = text
		end := int(d.InputOffset())
		n.note(key, span{end - len(raw), end})
		if raw[0] == '"' {
			return json.Unmarshal(raw, &n.text)
		}
	case "polygon", "polyline":
		var points []struct{ X, Y float64 }
		err := json.Unmarshal(raw, &points)
		var all []byte
		for _, p := range points {
			all = fmt.Appendf(all, "%g,%g ", p.X, p.Y)
		}
		n.add(key, n.start).attrs["points"] = string(all)
		return err
	default:
		n.attrs[key] = text
	}
	return nil
}

func (n *node) readList(d jsonReader, key string, start int) error {
	into := n
	if wrapper := wrapped[key]; wrapper != "" {
		into = n.add(wrapper, start)
	}
	for d.More() {
		if err := into.readJSON(d, itemNames[key]); err != nil {
			return err
		}
	}
	_, err := d.Token()
	n.note(key, span{start, int(d.InputOffset())})
	return err
}

func (n *node) note(key string, at span) {
	if n.values == nil {
		n.values = map[string]span{}
	}
	n.values[key] = at
}

func (n *node) readMembers(d jsonReader) error {
	for d.More() {
		key, err := d.Token()
		if err == nil {
			err = n.readJSON(d, fmt.Sprint(key))
		}
		if err != nil {
			return err
		}
	}
	_, err := d.Token()
	n.end = int(d.InputOffset())
	n.shapeAsXML()
	return err
}

func (n *node) shapeAsXML() {
	if image := n.child("image"); image.name != "" && image.attrs["source"] != "" {
		image.attrs["width"] = n.attrs["imagewidth"]
		image.attrs["height"] = n.attrs["imageheight"]
		image.attrs["trans"] = n.attrs["transparentcolor"]
	}
	if n.name != "layer" {
		return
	}
	kind := n.attrs["type"]
	delete(n.attrs, "type")
	if kind != "tilelayer" {
		n.name = kind
		return
	}
	chunks := n.all("chunk")
	data := n.add("data", n.start)
	data.text = n.text
	data.values = n.values
	data.children = chunks
	data.attrs["compression"] = n.attrs["compression"]
	data.attrs["encoding"] = n.attrs["encoding"]
	if data.attrs["encoding"] == "" {
		data.attrs["encoding"] = "csv"
	}
}
