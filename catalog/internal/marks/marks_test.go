package marks

import "testing"

func versionOf(t *testing.T, name string) Version {
	t.Helper()
	plain, v, _ := NewReader([]string{"_fix"}).Strip(name, func(plain string) bool { return plain == "oak" })
	if plain != "oak" {
		t.Fatalf("%q is not read as oak", name)
	}
	return v
}

func TestOldestToNewest(t *testing.T) {
	ages := [][]string{
		{"oak", "oak copy", "oak - Copy", "oak.aseprite", "oak_fix"},
		{"oak (1)", "oak(1)"},
		{"oak copy 2", "oak - Copy (2)"},
		{"oak_v1"},
		{"oak_v1.2"},
		{"oak_v2", "oak-V002", "oak v2 copy", "oak_fix2"},
		{"oak_v2 (1)"},
		{"oak_v10"},
		{"oak_final", "oak FINAL.aseprite", "oak_final_final"},
		{"oak_final2", "oak_final_v2", "oak_v2_final", "oak_final_2"},
	}
	for i, older := range ages {
		for j, newer := range ages[i:] {
			for _, a := range older {
				for _, b := range newer {
					if got := versionOf(t, b).Compare(versionOf(t, a)); got < 0 || (got == 0) != (j == 0) {
						t.Errorf("%q against %q gives %d", b, a, got)
					}
				}
			}
		}
	}
}

func TestOnlyWholeMarksAreTakenAndAsFewAsWillDo(t *testing.T) {
	ordered := map[string]bool{"oak": true, "boss": true, "boss_final": true, "bench_NE": true, "torch_2": true, "torch": true}
	for name, want := range map[string]string{
		"boss_final_v2": "boss_final",
		"bench_v2_NE":   "bench_NE",
		"torch_final_2": "torch_2",
		"oak_finale":    "oak_finale",
		"oak_v2b":       "oak_v2b",
		"oakv2":         "oakv2",
		"oak_2":         "oak_2",
	} {
		if got, _, _ := NewReader(nil).Strip(name, func(plain string) bool { return ordered[plain] }); got != want {
			t.Errorf("%q gives %q, want %q", name, got, want)
		}
	}
}
