package memo

import (
	"errors"
	"sync"
	"testing"
)

func TestWorkIsDoneOnceWhileThereIsRoom(t *testing.T) {
	m := New[rune, rune](2)
	done := ""
	for _, key := range "abacab!!" {
		var callers sync.WaitGroup
		for range map[bool]int{false: 8, true: 1}[key == '!'] {
			callers.Go(func() {
				got, err := m.Get(key, func() (rune, error) {
					done += string(key)
					if key == '!' {
						return key, errors.New("failed")
					}
					return key, nil
				})
				if got != key || (err != nil) != (key == '!') {
					t.Errorf("%c gives %c, %v", key, got, err)
				}
			})
		}
		callers.Wait()
	}
	if want := "abcb!!"; done != want {
		t.Errorf("the work done was %q, want %q", done, want)
	}
}
