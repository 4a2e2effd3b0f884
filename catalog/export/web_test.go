package export

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

// In Phaser, repeat counts the plays after the first, and -1 is for ever.
func TestPhaserRepeatsOnlyWhatLoops(t *testing.T) {
	c := mergeSources(t, "animations: {torch: {frames: 2}, burst: {frames: 2, loop: no}}",
		source{id: "torch", canvas: sources[1].canvas},
		source{id: "burst", canvas: sources[2].canvas})
	dir := t.TempDir()
	write(t, dir, c, Options{Format: "phaser"})
	var file struct {
		Anims []struct {
			Key    string
			Repeat int
		}
	}
	if err := json.Unmarshal(must(os.ReadFile(filepath.Join(dir, "atlas.anims.json"))), &file); err != nil {
		t.Fatal(err)
	}
	repeats := map[string]int{}
	for _, animation := range file.Anims {
		repeats[animation.Key] = animation.Repeat
	}
	if len(repeats) != 2 || repeats["torch"] != -1 || repeats["burst"] != 0 {
		t.Errorf("the repeats are %v, want -1 for torch and 0 for burst", repeats)
	}
}
