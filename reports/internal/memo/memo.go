// Package memo keeps the results of work that several goroutines may ask for at once.
package memo

import (
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
)

// Memo holds the results that were used last. A nil Memo holds none.
type Memo[K comparable, V any] struct {
	results *lru.Cache[K, func() (V, error)]
}

// New makes a memo with room for some results.
func New[K comparable, V any](room int) *Memo[K, V] {
	results, _ := lru.New[K, func() (V, error)](max(room, 1)) // it fails only for want of room
	return &Memo[K, V]{results}
}

// Get returns a key's result, which only the first caller works out. A failure is not kept.
func (m *Memo[K, V]) Get(key K, work func() (V, error)) (V, error) {
	if m == nil {
		return work()
	}
	result, ok := m.results.Get(key)
	if !ok {
		result = sync.OnceValues(work)
		if rival, lost, _ := m.results.PeekOrAdd(key, result); lost {
			result = rival
		}
	}
	value, err := result()
	if err != nil {
		m.results.Remove(key)
	}
	return value, err
}
