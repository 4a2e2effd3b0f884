package source

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"io"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
)

// samples give, for each file, the strings in it that could place a prop.
var samples = []struct{ name, text, want string }{
	{"a.rs", `fn f<'a>(x: &'a str) { g("a"); '"'; /* /* "no" */ "no" */ r#"b"c"#; '\''; b"d" } // "no"`, `a b"c d`},
	{"a.rs", "#[cfg(test)]\nmod t { fn f() { \"no\" } }\n#[doc = \"no\"] #[cfg(feature = \"no\")] fn f() { \"a\" }", "a"},
	{"a.rs", "\"two\n// lines\" \"a\"", "two\n// lines a"},
	{"a.go", "import (\n\"no\"\nx \"no\")\nimport y \"no\"\nvar a = `a\\`, '\"', \"b//c\" /* \"no\" */", `a\ b//c`},
	{"a.go", `f("cliff_" + rocks[i].name() + "_x", "oak" + "_dead", dir + "elm.png", "a", "b")`, "cliff_{}_x oak_dead {}elm.png a b"},
	{"a.cs", `@"a\" + x; $"b_{(c ? "no" : "no")}_d"; """e"f"""; @"g""h" // "no"`, `a\{} b_{(c ? "no" : "no")}_d e"f g""h`},
	{"a.cs", "#region don't \"no\"\n#if false\n#if X\n#endif\n\"no\"\n#elif DEBUG\n\"a\";\n#endif\n#if false || X\n\"b\"\n#endif", "a b"},
	{"a.cpp", "#include \"no\"\nf(1'000, \"a\", R\"x(b)\" /* )x\", \"c\" \"_d\"); // \\\n\"no\"\n#if 0 // old\n\"no\"\n#else\n\"e\"\n#endif", `a b)" /*  c_d e`},
	{"a.cpp", `std::string("cliff_") + rock->name + "_x"; size("oak") + 1`, "cliff_{}_x oak"},
	{"a.py", "'''no'''\nx = ['a', # 'no'\n  'b'\n]\ndef f():\n    \"\"\"no\n    \"no\" \"\"\"\n    g(f\"c_{d[\"k\"]}\", r'e#')\n    'no'\n", `a b c_{d["k"]} e#`},
	{"a.py", "x = {\n 'a':\n  'b'\n}\ny = (\n  '''c'''\n)", "a b c"},
	{"a.py", "class A:\n  'no'\n  x = 'a' \\\n    '_b'\n  f(); 'no'", "a_b"},
	{"a.ts", `type Prop = "no" | "no"; f(x || "a")`, "a"},
	{"a.gd", "extends \"res://no.gd\"\nvar a = &\"a\" ## \"no\"\nvar b = \"b_%s\" % c", "a b_%s"},
	{"a.js", "import x from 'no'; require('no'); Array.from(['a']); x = /[\"/]\\/*/; 'b'; y = a / 2 // \"no\" /\n`c_${ {k: `}`}.k }`", "a b c_${ {k: `}`}.k }"},
	{"a.jsx", "<p>don't</p> {/* \"no\" */}\n<Prop id=\"a\"/> // 'no'", "a"},
	{"a.tsx", `const a = <Prop id="a" />`, "a"},
	{"a.lua", "require 'no'\nf('a' .. b.c .. \"_x\", [[d]], [=[e]]]=]) --[[ 'no'\n'no' ]] 'f' -- 'no'", "a{}_x d e]] f"},
	{"a.json", `{"a": ["b", "caf\u00e9", "c\/d"], "description": ["no"], "//": "no" /* "no" */}`, "a b café c/d"},
	{"a.yaml", "a: [b, 'c # d'] # no\nnote: no\n---\ne: |-\n  f", "a b c # d e f"},
	{"a.toml", "a = 'b\\' # \"no\"\nc = \"d\"", `a b\ c d`},
	{"a.csv", "a;Notes\n# no\n\"b;c\";no\n", "a b;c"},
	{"a.txt", "a\r\n// no\rb\r\n", "a b"},
	{"a.xml", `<?xml version="1.0" encoding="ISO-8859-1"?><r><!-- <p id="no"/> --><p id="a" comment="no">b</p></r>`, "b a"},
	{"a.rs", `#[cfg(all(unix, any(test)))] #[allow(x)] mod t { "no" } #[tokio::test] fn t(x: [u8; 2]) { "no" } #[cfg(not(test))] fn f() { "a" }
#[cfg(any(test, unix))] fn g() { match x { #[cfg(test)] 1 => "no", _ => "b" } } mod m { #![cfg(test)] fn f() {} const X = "no"; } "c"`, "a b c"},
	{"a.c", "#if 1\n\"a\";\n#ifdef X\n#else\n\"b\";\n#endif\n#elif Y\n\"no\"\n#else\n\"no\"\n#endif\n#if X && 0\n\"no\"\n#elif (1)\n\"c\";\n#else\n\"no\"\n#endif\n#if 1 && X\n#else\n\"d\"\n#endif", "a b c d"},
	{"a.c", `if (0) { "no"; } else { "a"; } if (0 == x) { "b"; }`, "a b"},
	{"a.hx", `f(#if false "no" #else "a" #end, #if true "b" #else "no" #end)`, "a b"},
	{"a.py", "if False:\n  f('no',\n'no')\n  f('no')\nelse:\n  f('a')\nx: Literal['no'] = 'b'", "a b"},
	{"a.cs", `class A { [Test] void T() { f("no"); } [TestCase("no")] void U() {} void G() { f(x[Test], "a"); } }`, "a"},
	{"a.kt", `@Test fun t() { f("no") } fun g() { f("a") }`, "a"},
	{"a.ts", "interface A extends B { k: 'no' }\ntype C =\n  { k: 'no' }\nf('a')\ntype D = 'no'\nlet e: 'no' = 'b', g = h as 'no', type = 'c'", "a b c"},
	{"a.ts", `function f(a: 'no', b?: 'no', c: {k: 'no'}): 'no' { g<'no'>({j: 1, k: 'a', l: ['b']}, x ? y : 'c', x ? f() : 'd') } class E { k: 'no'; }`, "a b c d"},
	{"a.d.ts", `declare function f(k = "no")`, ""},
	{"a.jsx", "x = <p>Don't</p>; // it's \"no\"\ny = <A b='a' c={<i>'no' {f('b')}</i>}><br/>the \"no\"</A> / 'c'; z = 1 < 2 && 'd'", "a b c d"},
	{"a.tsx", "f = <T,>(x: T) => 'a'; g = <T>(x) => 'b'; case'c': don't // 'no'", "a b c"},
	{"a.gd", `f(get_node("no"), $"no", ^"no", find_child("no"), "a")`, "a"},
	{"a.txt", "note=no :(\nno: \"a\\b.png\"\nno: It is a no.\nno: So is this no.", `a\b.png`},
	{"a.scm", "(a '(b) 'c 'd) ; no", "a ' a b c 'd c d"},
	{"a.java", "import no.No; f('\"', \"a\" + b, R.drawable.c, no); /* \"no\" */ g(\"\"\"\nd\"\"\")", "a{} c \nd"},
	{"a.kt", `f("a_$b", "c_${d("no")}_e", "{", '"') /* /* "no" */ "no" */`, "a_{} c_{}_e {"},
	{"a.hx", `f('a_$b', ~/"no/, AssetPaths.c__png, hxd.Res.d.e.toTile()) // "no"`, "a_{} c.png d/e"},
	{"a.swift", `f("a_\(b("no"))_c", #"d"e"#, Image(.f), .no) // "no"`, `a_{}_c d"e f`},
	{"a.gml", "var no = a; no = b; self.no(@'c\\'); // no", `var a b c\`},
	{"a.py", `os.path.join(root, "a", kind, "b.png"); glob("c/d_*.png"); glob("e/*.png")`, "{}/a/{}/b.png c/d_{}.png e/*.png"},
	{"a.sql", "-- 'no'\nINSERT INTO no VALUES ('a''b', \"c\", 'd\\' || x); /* 'no' */", `a''b c d\{}`},
	{"a.ini", "[a]\nb=c/d.png,1;e ; no\n# no\nnote=no, no", "a b c/d.png 1 e"},
	{"a.txt", "a=Old Oak\nb=Bring me wood, no, and the no.\nc=d/e f.png\nno=h_{i}.png\nj=3\ntitle=no", "Old Oak d/e f.png h_{i}.png j 3"},
	{"a.sprite", "(a (b \"c.png\"\n \"d.png\") ; \"no\"\n #| no\nno |# (description \"no\") (e f))", "a b c.png d.png e f e f"},
	{"a.level", "put a 3 /* no\nno */\nsay It's a no day\nb: res://c.png // no", "put a 3 put a 3 res://c.png"},
	{"a.xscn", `<a><!-- no --><b path="c"/></a>`, "c"},
	{"a.dch", `{"a": "b", "note": "no"}`, "a b"},
	{"a.html", `<p class="no">no</p><!-- no --><img src="a.png" alt="no"><script>f('b') // 'no'</script><style>.no {x: url(c.png)}</style>`, "a.png b c.png"},
	{"a.yy", `{"name": "no", "spriteId": {"name": "a", "path": "sprites/a/a.yy",}, "parent": {"name": "no", "path": "folders/no.yy"}, "p": [{"value": "b"},]}`, "a b"},
	{"a.prefab", "%YAML 1.1\n--- !u!1 &1\nA:\n  m_Name: no\n  kind: a\n  kinds:\n  - b\n  m_Modifications:\n  - propertyPath: m_Name\n    value: no\n  - propertyPath: kind\n    value: c", "a b c"},
	{"a.ldtk", `{"defs": {"entities": [{"identifier": "no"}], "enums": [{"values": [{"id": "no"}]}],
"layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "no"}, {"value": 2, "identifier": "f"}]}],
"tilesets": [{"uid": 5, "relPath": "no.png"}, {"uid": 6, "relPath": "c.png"},
  {"uid": 7, "relPath": "d.png", "enumTags": [{"enumValueId": "e", "tileIds": [3]}, {"enumValueId": "no", "tileIds": [4]}]}]},
"worlds": [{"levels": [{"identifier": "no", "layerInstances": [
  {"__identifier": "no", "__tilesetRelPath": "no.png", "__tilesetDefUid": 5, "gridTiles": [], "layerDefUid": 1, "intGridCsv": [0, 2]},
  {"__tilesetDefUid": 7, "autoLayerTiles": [{"t": 3}]},
  {"entityInstances": [{"__identifier": "a", "__tile": {"tilesetUid": 6}, "fieldInstances": [{"__identifier": "no", "__value": ["b"]}]}]}]}]}]}`, "a b c.png d.png e f"},
	{"a.tscn", `[gd_scene format=2]
[ext_resource path="res://a.png" type="Texture" id=1]
[ext_resource path="res://no.png" type="Texture" id=2]
[ext_resource path="res://b.tscn" type="PackedScene" id=3]
[sub_resource type="AtlasTexture" id=1]
atlas = ExtResource( 1 )
[sub_resource type="AtlasTexture" id=2]
atlas = ExtResource( 2 )
[node name="no" parent="." groups=["no"] instance=ExtResource( 3 )]
texture = SubResource( 1 )
; other = SubResource( 2 )
editor_description = "no"
target = NodePath("no")
kinds = ["c"]`, "res://a.png res://b.tscn c"},
}

func live(t *testing.T, fsys fstest.MapFS, name string) (values []string) {
	t.Helper()
	texts, err := new(Scanner).Scan(fsys, name)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	for _, text := range texts {
		if text.Inert == "" {
			values = append(values, text.Value)
		}
	}
	return values
}

func files(pairs ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for pair := range slices.Chunk(pairs, 2) {
		fsys[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return fsys
}

func TestTellsStringsFromAllElse(t *testing.T) {
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for _, s := range samples {
		wide, err := utf16.String(s.text)
		if err != nil {
			t.Fatal(err)
		}
		windows := "\ufeff" + strings.ReplaceAll(strings.ReplaceAll(s.text, "\r\n", "\n"), "\n", "\r\n")
		for _, text := range []string{s.text, windows, wide} {
			if got := strings.Join(live(t, files(s.name, text), s.name), " "); got != s.want {
				t.Errorf("%s\n%s\n got: %s\nwant: %s", s.name, s.text, got, s.want)
			}
		}
	}
}

func TestPlaces(t *testing.T) {
	texts, err := new(Scanner).Scan(files("a.go", "/* one\n two */\né := \"a\""), "a.go")
	var got []string
	for _, text := range texts {
		got = append(got, text.String())
	}
	if want := []string{"a.go:1:1", "a.go:2:1", "a.go:3:6"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestSkipsListings(t *testing.T) {
	fsys := files(
		"packer.json", `{"frames": {"oak.png": {}}, "meta": {}}`, "set.tsx", `<?xml version="1.0"?><tileset/>`,
		"set.json", `{"tilewidth": 8, "tiles": [{"image": "oak.png"}]}`, "atlas.xml", `<TextureAtlas><SubTexture name="oak"/></TextureAtlas>`,
		"dump.csv", "x,y,prop,rule,group,w,h\n1,1,oak", "debts.yaml", "# Written by propmaster usage\nunused: [oak]",
	)
	for name := range fsys {
		if _, err := new(Scanner).Scan(fsys, name); !errors.Is(err, Listing) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if _, err := new(Scanner).Scan(files("a.tmx", "version https://git-lfs.github.com/spec/v1\n"), "a.tmx"); !errors.Is(err, Pointer) {
		t.Errorf("a pointer: got %v", err)
	}
}

func TestSaysWhyAFileIsSkipped(t *testing.T) {
	for _, c := range []struct {
		name, text string
		want       error
	}{
		{"README", "oak", Prose}, {"art-credits.txt", "oak.png", Prose}, {"CHANGELOG.md", "oak", Prose}, {"credits.json", `["oak.png"]`, Prose},
		{"ideas.txt", "oak\nWe need more of them.", Prose}, {"credits.txt", "[scene]\nimage=oak.png", nil}, {"credits.gd", `f("oak")`, nil},
		{"en.ini", "oak=Oak", Translation}, {"de.po", `msgid "oak"`, Translation}, {"messages_de.properties", "oak=Eiche", Translation}, {"words.csv", "keys,en,de\noak,Oak,Eiche", Translation},
		{"oak.png.flags", "oak", Listing}, {"oak.yy", `{"resourceType": "GMSprite"}`, Listing}, {"oak.imageset/Contents.json", `["oak.png"]`, Listing},
		{"CMakeLists.txt", "oak.png", Build}, {"a.lua~", `f("oak")`, Backup}, {"a.dat", "oak\x00", Binary}, {"a.java", "oak\x00", Binary},
		{"a.map", `{"layers": 1, "tilesets": 2}`, Unreadable}, {"a.ui", "<a>oak", nil},
		{"a.ldtk", `{"levels": [{"externalRelPath": "gone.ldtkl"}]}`, Unreadable},
	} {
		if _, err := new(Scanner).Scan(files(c.name, c.text), c.name); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, err, c.want)
		}
	}
}

func TestGodotsBinaryResourcesGiveTheirPaths(t *testing.T) {
	body := []byte("\x10\x00\x00\x00res://art/oak.png\x00\x0c\x00\x00\x00res://a.res\x00")
	encoder, err := zstd.NewWriter(nil)
	if err != nil {
		t.Fatal(err)
	}
	const block = 30
	first := encoder.EncodeAll(body[:block], nil)
	second := encoder.EncodeAll(body[block:], nil)
	compressed := []byte("RSCC")
	for _, number := range []int{2, block, len(body), len(first), len(second)} {
		compressed = binary.LittleEndian.AppendUint32(compressed, uint32(number))
	}
	compressed = slices.Concat(compressed, first, second, []byte("RSCC"))
	for _, data := range []string{"RSRC" + string(body), string(compressed)} {
		if got := live(t, files("a.res", data), "a.res"); !slices.Equal(got, []string{"res://art/oak.png"}) {
			t.Errorf("got %q", got)
		}
	}
	if _, err := new(Scanner).Scan(files("a.res", string(compressed[:30])), "a.res"); !errors.Is(err, Unreadable) {
		t.Errorf("one that is cut short: got %v", err)
	}
}

// packed gives an empty tile, and tile 12 flipped, in base64.
func packed(t *testing.T, writer func(io.Writer) io.WriteCloser) string {
	var data bytes.Buffer
	w := writer(&data)
	if _, err := w.Write([]byte{0, 0, 0, 0, 12, 0, 0, 0x80}); errors.Join(err, w.Close()) != nil {
		t.Fatal(err)
	}
	return base64.StdEncoding.EncodeToString(data.Bytes())
}

func TestMapsCountOnlyWhatTheyPlace(t *testing.T) {
	inXML := func(body string) string {
		return `<map><tileset firstgid="1"><image source="no.png"/></tileset><tileset firstgid="10" source="../sets/trees.tsx"/><group>` + body + `</group></map>`
	}
	inJSON := func(layer string) string {
		return `{"tilesets": [{"firstgid": 10, "source": "../sets/trees.tsj"}], "layers": [{"type": "group", "layers": [` + layer + `]}]}`
	}
	zlibbed := packed(t, func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) })
	zstded := packed(t, func(w io.Writer) io.WriteCloser {
		z, _ := zstd.NewWriter(w)
		return z
	})
	gzipped := packed(t, func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) })
	for _, text := range []string{
		inXML(`<layer name="no"><data encoding="csv">0,` + "\n" + `12</data></layer>`),
		inXML(`<layer><data><tile/><tile gid="12"/></data></layer>`),
		inXML(`<layer><data encoding="base64"> AAAAAAwAAIA= </data></layer>`),
		inXML(`<layer><data encoding="base64" compression="zstd">` + zstded + `</data></layer>`),
		inXML(`<layer><data encoding="base64" compression="gzip"><chunk x="-16">` + gzipped + `</chunk></data></layer>`),
		inXML(`<objectgroup><object gid="2147483660"/><!-- <object gid="11"/> --></objectgroup>`),
		inXML(`<objectgroup><object template="../sets/oak.tx"/></objectgroup>`),
		inXML(`<objectgroup><object><properties><property name="prop" value="oak.png"/><property name="note" value="no"/></properties></object></objectgroup>`),
		inJSON(`{"type": "tilelayer", "name": "no", "data": [0, 12]}`),
		inJSON(`{"chunks": [{"data": "` + zlibbed + `"}], "compression": "zlib", "encoding": "base64", "type": "tilelayer"}`),
		inJSON(`{"type": "objectgroup", "objects": [{"gid": 12}]}`),
		inJSON(`{"type": "objectgroup", "objects": [{"properties": [{"name": "prop", "value": "oak.png"}]}]}`),
		inJSON(`{"type": "objectgroup", "objects": [{"template": "../sets/oak.tj"}]}`),
	} {
		name := map[byte]string{'<': "maps/a.tmx", '{': "maps/a.tmj"}[text[0]]
		fsys := files(name, text,
			"sets/trees.tsx", `<tileset><tile id="1"><image source="no.png"/></tile><tile id="2"><image source="oak.png"/></tile></tileset>`,
			"sets/trees.tsj", `{"tiles": [{"id": 1, "image": "no.png"}, {"id": 2, "image": "oak.png"}]}`,
			"sets/oak.tx", `<template><tileset firstgid="1" source="trees.tsx"/><object gid="3"/></template>`,
			"sets/oak.tj", `{"object": {"gid": 3}, "tileset": {"firstgid": 1, "source": "trees.tsj"}, "type": "template"}`)
		if got := live(t, fsys, name); !slices.Equal(got, []string{"oak.png"}) {
			t.Errorf("%s\ngot %q", text, got)
		}
	}
}

func TestRealMaps(t *testing.T) {
	corpus := os.Getenv("PROPMASTER_CORPUS")
	if corpus == "" {
		t.Skip("PROPMASTER_CORPUS is not set")
	}
	fsys := os.DirFS(corpus)
	names, err := doublestar.Glob(fsys, "worlds/**/{*.tmx,Auto*.ldtk,Typical*.ldtk}")
	if err != nil || len(names) < 4 {
		t.Fatal(names, err)
	}
	for _, name := range names {
		texts, err := new(Scanner).Scan(fsys, name)
		if !slices.ContainsFunc(texts, func(text Text) bool { return text.Inert == "" && path.Ext(text.Value) == ".png" }) {
			t.Errorf("%s places no picture: %v", name, err)
		}
	}
}

func TestAFormatFillsInWholeWords(t *testing.T) {
	for _, c := range []struct {
		format, id string
		fits       bool
	}{
		{"flower_${c}A_SE", "flower_redA_SE", true}, {"flower_${c}A_SE", "flower_reda_se", false},
		{"tree_pine{}A", "tree_pineTallA", true}, {"tree_pineTall{}", "tree_pineTallB", true},
		{"rock{}", "rockXLarge", true}, {"rock{}", "rocket", false}, {"rock{}", "ROCKET", false}, {"{}Tree", "Street", false},
	} {
		ref, _ := Parse(c.format)
		if fits := NewPattern(ref.Stem).Matches(strings.ToLower(c.id), Words(c.id)); fits != c.fits {
			t.Errorf("%s fits %s: %t", c.format, c.id, fits)
		}
	}
}

func FuzzScan(f *testing.F) {
	extensions := append(slices.Sorted(maps.Keys(readers)), ".other")
	for _, s := range samples {
		f.Add((slices.Index(extensions, path.Ext(s.name))+len(extensions))%len(extensions), s.text)
	}
	f.Add(slices.Index(extensions, ".tmx"), `<map><tileset firstgid="1"><tile id="0" class="a"/></tileset><layer><data encoding="csv">1</data></layer></map>`)
	f.Add(slices.Index(extensions, ".tmj"), `{"tilesets": [{"firstgid": 1, "image": "a.png"}], "layers": [{"type": "tilelayer", "data": [1]}]}`)
	f.Fuzz(func(t *testing.T, kind int, text string) {
		name := "a" + extensions[uint(kind)%uint(len(extensions))]
		texts, _ := new(Scanner).Scan(files(name, text), name)
		for _, text := range texts {
			if text.Line < 1 {
				t.Errorf("%q has no line", text.Value)
			}
			if ref, _ := Parse(text.Value); IsPattern(ref.Stem) && NewPattern(ref.Stem) != nil {
				NewPattern(ref.Stem).Matches(ref.Stem, Words(ref.Stem))
			}
		}
	})
}
