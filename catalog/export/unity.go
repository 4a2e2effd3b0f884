package export

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/bits"
	"strings"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/internal/lazy"
	"github.com/propmaster/propmaster/requests"
)

// unitySettings are the import settings that a new page starts with: a texture of many sprites, not compressed or shrunk.
const unitySettings = `fileFormatVersion: 2
guid: %x
TextureImporter:
  internalIDToNameTable: []
  externalObjects: {}
  serializedVersion: 12
  mipmaps:
    enableMipMap: 0
    sRGBTexture: 1
  maxTextureSize: %[2]d
  textureSettings:
    serializedVersion: 2
    filterMode: %[3]d
    aniso: 1
    mipBias: 0
    wrapU: 1
    wrapV: 1
    wrapW: 1
  nPOTScale: 0
  spriteMode: 2
  spriteExtrude: 1
  spriteMeshType: 0
  spritePixelsToUnits: %[4]s
  alphaUsage: 1
  alphaIsTransparency: %[5]d
  textureType: 8
  textureShape: 1
  platformSettings:
  - serializedVersion: 3
    buildTarget: DefaultTexturePlatform
    maxTextureSize: %[2]d
    textureFormat: -1
    textureCompression: 0
  spriteSheet:
  userData: written by Propmaster
  assetBundleName:
  assetBundleVariant:
`

// unitySprite has alignment 9, which is a pivot of its own. A border goes left, bottom, right and top.
const unitySprite = `    - serializedVersion: 2
      name: %s
      rect:
        serializedVersion: 2
        x: %d
        y: %d
        width: %d
        height: %d
      alignment: 9
      pivot: {x: %s, y: %s}
      border: {x: %d, y: %d, z: %d, w: %d}
      spriteID: %x
      internalID: %d
`

var (
	unitySheet = lazy.Regexp(`(?m)^  spriteSheet:.*\n(?:   .*\n)*`)
	plainYAML  = lazy.Regexp(`^\w(?:[\w ./()-]*[\w)])?$`)
)

// describeUnity writes each page's .meta file. Of one that is there it changes only the sprites, so the page keeps
// its GUID and the settings that the team gave it.
func describeUnity(a *atlas, out *output) error {
	for page := range a.pages {
		name := a.pageFile(page, "") + ".meta"
		text := strings.ReplaceAll(string(a.present(name)), "\r\n", "\n")
		if !unitySheet().MatchString(text) {
			text = a.newUnityMeta(name)
		}
		out.add(name, []byte(unitySheet().ReplaceAllLiteralString(text, a.unitySprites(page))))
	}
	a.addExtras(out, "Unity's .meta", "slices", a.spritesThat(func(s *sprite) bool { return s.Slices != nil }))
	a.warnOf(out, a.moved, "these no longer fit their pages, so what refers to them in Unity must be set again: %s")
	return nil
}

func (a *atlas) newUnityMeta(name string) string {
	const usualPixelsPerUnit = 100
	guid := sha256.Sum256([]byte(a.folder.at(name).File))
	filter := 1
	if a.Nearest {
		filter = 0
	}
	straight := 1
	if a.Premultiply {
		straight = 0
	}
	limit := 1 << bits.Len(uint(max(a.utmostSize(), 32)-1))
	return fmt.Sprintf(unitySettings, guid[:16], limit, filter, number(usualPixelsPerUnit*a.scale), straight)
}

// unitySprites measures up from the bottom. Unity knows no trim, so the pivot counts from the frame and may lie outside it.
func (a *atlas) unitySprites(page int) string {
	var table, list bytes.Buffer
	for _, s := range a.on(page) {
		name := s.ID
		if !plainYAML().MatchString(name) {
			name = compactJSON(name)
		}
		id := sha256.Sum256([]byte(requests.Fold(s.ID)))
		fileID := binary.BigEndian.Uint64(id[16:]) >> 1
		across := (s.Anchor.X - float64(s.Offset.X)) / float64(s.Frame.W)
		up := 1 - (s.Anchor.Y-float64(s.Offset.Y))/float64(s.Frame.H)
		b := cmp.Or(s.Borders, &catalog.Borders{})
		fmt.Fprintf(&table, "      %s: %d\n", name, fileID)
		fmt.Fprintf(&list, unitySprite, name, s.Frame.X, a.pages[page].Y-s.Frame.Y-s.Frame.H, s.Frame.W, s.Frame.H,
			number(across), number(up), b.Left, b.Bottom, b.Right, b.Top, id[:16], fileID)
	}
	const start = "  spriteSheet:\n    serializedVersion: 2\n"
	if list.Len() == 0 {
		return start + "    sprites: []\n"
	}
	return start + "    nameFileIdTable:\n" + table.String() + "    sprites:\n" + list.String()
}
