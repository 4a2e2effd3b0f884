// Package memo keeps the results of work that several goroutines may ask for at once.
package memo

import (
	"container/list"
	"sync"
)

// Memo holds the results that were used last. A nil Memo holds none.
type Memo[K comparable, V any] struct {
	room int

	mutex   sync.Mutex
	entries map[K]*list.Element
	byUse   list.List // of entry, the latest first
}

type entry[K comparable, V any] struct {
	key    K
	result func() (V, error)
}

// New makes a memo with room for some results.
func New[K comparable, V any](room int) *Memo[K, V] {
	return &Memo[K, V]{room: room, entries: map[K]*list.Element{}}
}

// Get returns a key's result, which only the first caller works out. A failure is not kept.
func (m *Memo[K, V]) Get(key K, work func() (V, error)) (V, error) {
	if m == nil {
		return work()
	}
	e := m.use(key, work)
	value, err := e.Value.(entry[K, V]).result()
	if err != nil {
		m.mutex.Lock()
		defer m.mutex.Unlock()
		m.drop(e)
	}
	return value, err
}

func (m *Memo[K, V]) use(key K, work func() (V, error)) *list.Element {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	e := m.entries[key]
	if e == nil {
		e = m.byUse.PushFront(entry[K, V]{key, sync.OnceValues(work)})
		m.entries[key] = e
	}
	m.byUse.MoveToFront(e)
	if len(m.entries) > m.room {
		m.drop(m.byUse.Back())
	}
	return e
}

func (m *Memo[K, V]) drop(e *list.Element) {
	if key := e.Value.(entry[K, V]).key; m.entries[key] == e {
		delete(m.entries, key)
		m.byUse.Remove(e)
	}
}
