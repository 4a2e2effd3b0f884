package foreign

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"
)

// plist is a value of a property list. In a dictionary, keys and values take turns.
type plist struct {
	XMLName xml.Name
	Text    string  `xml:",chardata"`
	Items   []plist `xml:",any"`
}

func (p plist) entries() iter.Seq2[string, plist] {
	return func(yield func(string, plist) bool) {
		for i := 0; i+1 < len(p.Items) && yield(p.Items[i].Text, p.Items[i+1]); {
			i += 2
		}
	}
}

// get returns the value of the first of the keys that the dictionary has, or the zero value.
func (p plist) get(keys ...string) plist {
	for _, want := range keys {
		for key, value := range p.entries() {
			if key == want {
				return value
			}
		}
	}
	return plist{}
}

func (p plist) isTrue() bool { return p.XMLName.Local == "true" }

// numbers reads all the numbers in texts such as {{1,2},{3,4}}. It returns nil unless there are as many as expected.
func numbers(count int, texts ...plist) []float64 {
	var found []float64
	for _, p := range texts {
		for part := range strings.FieldsFuncSeq(p.Text, func(r rune) bool { return strings.ContainsRune("{}, \t\r\n", r) }) {
			n, err := strconv.ParseFloat(part, 64)
			if err != nil {
				return nil
			}
			found = append(found, n)
		}
	}
	if len(found) != count {
		return nil
	}
	return found
}

// parsePlist reads an atlas of cocos2d, in any of its formats 0 to 3.
func parsePlist(name string, data []byte) (*Atlas, error) {
	if bytes.HasPrefix(data, []byte("bplist")) && bytes.Contains(data, []byte("frames")) {
		return nil, errors.New("the atlas is a binary property list: save it as XML")
	} else if !bytes.Contains(data, []byte("<key>frames</key>")) {
		return nil, ErrNotAtlas
	}
	var file plist
	if err := decodeXML(data, &file); err != nil {
		return nil, err
	} else if len(file.Items) == 0 {
		return nil, ErrNotAtlas
	}
	root := file.Items[0]
	meta := root.get("metadata")
	atlas := &Atlas{}
	for key, value := range root.get("frames").entries() {
		frame, ok := value.frame()
		if !ok {
			return nil, fmt.Errorf("the atlas is damaged: %q has no frame", key)
		}
		frame.Name = key
		frame.Page = cmp.Or(meta.get("textureFileName", "realTextureFileName").Text, ownPage(name))
		frame.Premultiplied = meta.get("premultiplyAlpha").isTrue()
		atlas.Frames = append(atlas.Frames, frame)
		for _, alias := range value.get("aliases").Items {
			frame.Name = alias.Text
			atlas.Frames = append(atlas.Frames, frame)
		}
		if value.get("triangles").Text != "" {
			atlas.drop(polygonsDropped)
		}
	}
	if root.get("animations").Items != nil {
		atlas.drop("the animations in a property list are not read: give them in batch.yaml")
	} else if atlas.Frames == nil {
		return nil, ErrNotAtlas
	}
	return atlas, nil
}

func (p plist) frame() (f Frame, ok bool) {
	// Format 0 has a key for each number, and the others one for each rectangle or point.
	rect := numbers(4, p.get("textureRect", "frame", "x"), p.get("y"), p.get("width"), p.get("height"))
	source := numbers(2, p.get("spriteSourceSize", "sourceSize", "originalWidth"), p.get("originalHeight"))
	shift := numbers(2, p.get("spriteOffset", "offset", "offsetX"), p.get("offsetY"))
	if rect == nil {
		return f, false
	}
	// Format 3 has the upright size apart, and some packers give its rectangle as it lies on the page.
	copy(rect[2:], numbers(2, p.get("spriteSize")))
	if source == nil {
		source = rect[2:]
	}
	if shift == nil {
		shift = []float64{0, 0}
	}
	f.At = whole(rect[0], rect[1])
	f.Size = whole(rect[2], rect[3])
	f.Source = whole(math.Abs(source[0]), math.Abs(source[1]))
	// The shift is from the canvas's centre to that of the pixels, and y points up.
	spare := f.Source.Sub(f.Size)
	f.Offset = whole(float64(spare.X)/2+shift[0], float64(spare.Y)/2-shift[1])
	if trimmed := numbers(4, p.get("sourceColorRect")); trimmed != nil {
		f.Offset = whole(trimmed[0], trimmed[1])
	}
	if p.get("textureRotated", "rotated").isTrue() {
		f.Turned = 270
	}
	if share := numbers(2, p.get("anchor")); share != nil {
		f.Anchor = anchorAt(share[0]*float64(f.Source.X), (1-share[1])*float64(f.Source.Y))
	}
	return f, true
}
