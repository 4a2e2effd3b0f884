// Package stash holds bytes that are needed again later, so that a change to the catalog need not keep them all in memory.
package stash

import (
	"fmt"
	"os"
	"slices"
	"sync"

	"github.com/klauspost/compress/s2"

	"github.com/propmaster/propmaster/internal/diag"
)

const (
	// inMemory is how many bytes a stash keeps before it starts a file. So a small change touches no disk.
	inMemory = 4 << 20
	// leastToCompress is the size from which bytes are compressed. Large pictures are often flat, and small ones would not repay the time.
	leastToCompress = 4 << 20
)

// Stash keeps the first bytes that it gets in memory, and the rest in a temporary file. The file has no name, so it goes
// when the stash is collected or the process ends, however that ends. What cannot be written there stays in memory.
// The zero value is ready, and may be used from several goroutines.
type Stash struct {
	mu     sync.Mutex
	held   int
	file   *os.File
	end    int64
	broken bool
}

// Item is some bytes in a stash.
type Item struct {
	length     int
	compressed bool
	// The stored bytes are data, or else a part of the file.
	data   []byte
	file   *os.File
	at     int64
	stored int
}

// Put stores a copy of some bytes.
func (s *Stash) Put(data []byte) *Item {
	item := &Item{length: len(data)}
	if len(data) >= leastToCompress {
		if small := s2.Encode(nil, data); len(small) < len(data)/2 {
			data = small
			item.compressed = true
		}
	}
	if file, at := s.reserve(len(data)); file != nil {
		if _, err := file.WriteAt(data, at); err == nil {
			item.file = file
			item.at = at
			item.stored = len(data)
			return item
		}
		s.giveUp()
	}
	item.data = slices.Clone(data)
	return item
}

// reserve returns a place in the file, or no file if the bytes are to stay in memory.
func (s *Stash) reserve(n int) (*os.File, int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.broken || s.held+n <= inMemory {
		s.held += n
		return nil, 0
	}
	if s.file == nil {
		s.file = createNameless()
		s.broken = s.file == nil
	}
	at := s.end
	s.end += int64(n)
	return s.file, at
}

func (s *Stash) giveUp() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.broken = true
}

// Len returns the number of bytes that were put.
func (item *Item) Len() int { return item.length }

// Get returns the bytes, which must not be changed. It reads them into the buffer if that has room, and may not use it at all.
func (item *Item) Get(buffer []byte) ([]byte, error) {
	data := item.data
	if item.file != nil {
		data = buffer
		if item.compressed || cap(buffer) < item.stored {
			data = make([]byte, item.stored)
		}
		data = data[:item.stored]
		if _, err := item.file.ReadAt(data, item.at); err != nil {
			return nil, fmt.Errorf("cannot read back a temporary file: %s", diag.Cause(err))
		}
	}
	if item.compressed {
		return s2.Decode(buffer, data)
	}
	return data, nil
}
