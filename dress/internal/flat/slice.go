package flat

import (
	"reflect"
	"unsafe"
)

// Words is a list of plain data whose type is not known here.
type Words struct {
	Data  []uint64
	Count int
}

// IsPlain reports whether a type has no pointer, so that it can be kept as Words.
func IsPlain[T any]() bool { return layouts{}.of(reflect.TypeFor[T]()).plain }

// NewWords returns room for a list of a plain type.
func NewWords[T any](count int) Words {
	size := count * int(reflect.TypeFor[T]().Size())
	return Words{make([]uint64, (size+wordSize-1)/wordSize), count}
}

// ListOf returns the list that some words were made for. It shares their memory.
func ListOf[T any](w Words) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(w.Data))), w.Count)
}
