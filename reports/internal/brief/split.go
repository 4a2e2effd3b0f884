package brief

import (
	"slices"

	"github.com/propmaster/propmaster/reports/internal/tracker"
	"github.com/propmaster/propmaster/requests"
)

// weight is the number of sprites to make.
func weight(items []*tracker.Item) int {
	sprites := 0
	for _, item := range items {
		sprites += max(item.Frames, 1) * max(len(item.Facings), 1)
	}
	return sprites
}

// split cuts the items into at most n runs of about equal weight. Runs keep the order's sequence, so each
// modeller gets things that belong together.
func split(order *requests.Order, items []*tracker.Item, n int) [][]*tracker.Item {
	left := weight(items)
	// A family is better made by one hand, but not at the price of the balance.
	const largestShare = 16
	var units [][]*tracker.Item
	for _, family := range gather(items, func(i *tracker.Item) string { return order.Family(i.Prop) }) {
		if weight(family)*n*largestShare <= left {
			units = append(units, family)
		} else {
			units = append(units, gather(family, func(i *tracker.Item) *requests.Prop { return firstTwin(order, i.Prop) })...)
		}
	}
	var parts [][]*tracker.Item
	for n = min(n, len(units)); n > 0; n-- {
		taken := 1
		sum := weight(units[0])
		// Take the next unit while that brings the part nearer to its share, and leaves one for each later part.
		for ; taken <= len(units)-n && (2*sum+weight(units[taken]))*n <= 2*left; taken++ {
			sum += weight(units[taken])
		}
		parts = append(parts, slices.Concat(units[:taken]...))
		units = units[taken:]
		left -= sum
	}
	return parts
}

func firstTwin(order *requests.Order, p *requests.Prop) *requests.Prop {
	twins, _ := order.Twins(p)
	return twins[slices.IndexFunc(twins, func(twin *requests.Prop) bool { return twin != nil })]
}

// gather puts items with one key together, where the first of them stands.
func gather[K comparable](items []*tracker.Item, key func(*tracker.Item) K) [][]*tracker.Item {
	var runs [][]*tracker.Item
	index := map[K]int{}
	for _, item := range items {
		k := key(item)
		if _, ok := index[k]; !ok {
			index[k] = len(runs)
			runs = append(runs, nil)
		}
		runs[index[k]] = append(runs[index[k]], item)
	}
	return runs
}
