package cluster

import (
	"math/rand/v2"
	"testing"
)

// themed returns items in runs of 20. The items of a run are seen in some of the 8 places of its theme.
func themed(n int) (items []Item, places int) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range n {
		first := i / 20 * 8
		items = append(items, Item{Area: 100, Places: []int{first, first + 1 + r.IntN(7)}})
	}
	return items, n / 20 * 8
}

func TestWhatIsSeenTogetherSharesAGroup(t *testing.T) {
	items, places := themed(400)
	total := 0
	for _, group := range Group(items, places, 2500) {
		total += len(group)
		for _, i := range group {
			if i/20 != group[0]/20 {
				t.Fatalf("the group %v mixes themes", group)
			}
		}
	}
	if total != len(items) {
		t.Errorf("the groups hold %d of %d items", total, len(items))
	}
}

func BenchmarkTenfold(b *testing.B) {
	timeOf := func(n int) float64 {
		items, places := themed(n)
		start := b.Elapsed()
		Group(items, places, 1500)
		return float64(b.Elapsed() - start)
	}
	var few, many float64
	for b.Loop() {
		few += timeOf(1100)
		many += timeOf(11000)
	}
	b.ReportMetric(many/few, "times")
}
