// Package flat stores a Go value as the bytes that it has in memory, and reads it back without copying its large slices.
//
// It is for a cache that only the very same program reads: the bytes depend on the compiler and the processor.
// It skips a struct's unexported fields, unless the struct is plain data.
package flat

import (
	"encoding/binary"
	"errors"
	"reflect"
	"unsafe"
)

// wordSize is the alignment of each slice of plain data.
const wordSize = 8

// layout is how a type is stored.
type layout struct {
	reflect.Type
	// plain is set if the type has no pointer, so that its bytes are all of it.
	plain     bool
	key, elem *layout
	fields    []field
}

type field struct {
	*layout
	offset uintptr
}

type layouts map[reflect.Type]*layout

func (known layouts) of(t reflect.Type) *layout {
	if l := known[t]; l != nil {
		return l
	}
	l := &layout{Type: t}
	known[t] = l
	switch t.Kind() {
	case reflect.Struct:
		l.plain = true
		for f := range t.Fields() {
			inner := known.of(f.Type)
			l.plain = l.plain && inner.plain
			if f.IsExported() {
				l.fields = append(l.fields, field{inner, f.Offset})
			}
		}
	case reflect.Array:
		l.elem = known.of(t.Elem())
		l.plain = l.elem.plain
	case reflect.Map:
		l.key = known.of(t.Key())
		l.elem = known.of(t.Elem())
	case reflect.Slice, reflect.Pointer:
		l.elem = known.of(t.Elem())
	case reflect.String, reflect.Interface, reflect.Func, reflect.Chan, reflect.UnsafePointer:
	default:
		l.plain = true
	}
	return l
}

func bytesAt(at unsafe.Pointer, size uintptr) []byte { return unsafe.Slice((*byte)(at), size) }

// Encode writes a value in pieces. A piece is valid only during the call.
func Encode[T any](value *T, write func([]byte)) {
	e := encoder{write: write}
	e.value(layouts{}.of(reflect.TypeFor[T]()), unsafe.Pointer(value))
	write(e.buffer)
}

type encoder struct {
	write  func([]byte)
	buffer []byte
	size   int
}

func (e *encoder) bytes(b []byte) {
	const full = 256 << 10
	if len(e.buffer) >= full {
		e.write(e.buffer)
		e.buffer = e.buffer[:0]
	}
	e.buffer = append(e.buffer, b...)
	e.size += len(b)
}

func (e *encoder) number(n int) {
	var b [binary.MaxVarintLen64]byte
	e.bytes(binary.AppendUvarint(b[:0], uint64(n)))
}

func (e *encoder) value(l *layout, at unsafe.Pointer) {
	switch kind := l.Kind(); {
	case l.plain:
		e.bytes(bytesAt(at, l.Size()))
	case kind == reflect.Struct:
		for _, f := range l.fields {
			e.value(f.layout, unsafe.Add(at, f.offset))
		}
	case kind == reflect.Array:
		e.items(l.elem, at, l.Len())
	case kind == reflect.String:
		e.number(len(*(*string)(at)))
		e.bytes([]byte(*(*string)(at)))
	case kind == reflect.Slice:
		header := *(*[]byte)(at) // all slices have the same header
		e.number(len(header))
		e.items(l.elem, unsafe.Pointer(unsafe.SliceData(header)), len(header))
	case kind == reflect.Pointer && *(*unsafe.Pointer)(at) == nil:
		e.number(0)
	case kind == reflect.Pointer:
		e.number(1)
		e.value(l.elem, *(*unsafe.Pointer)(at))
	case kind == reflect.Map:
		e.entries(l, reflect.NewAt(l.Type, at).Elem())
	default:
		panic("a " + l.String() + " cannot be stored")
	}
}

func (e *encoder) items(l *layout, first unsafe.Pointer, count int) {
	if l.plain && count > 0 {
		var padding [wordSize]byte
		e.bytes(padding[:-e.size&(wordSize-1)])
		e.bytes(bytesAt(first, uintptr(count)*l.Size()))
		return
	}
	for i := range uintptr(count) {
		e.value(l, unsafe.Add(first, i*l.Size()))
	}
}

func (e *encoder) entries(l *layout, m reflect.Value) {
	e.number(m.Len())
	key := reflect.New(l.key.Type)
	value := reflect.New(l.elem.Type)
	for k, v := range m.Seq2() {
		key.Elem().Set(k)
		value.Elem().Set(v)
		e.value(l.key, key.UnsafePointer())
		e.value(l.elem, value.UnsafePointer())
	}
}

var errDamaged = errors.New("the data is damaged")

// Decode reads what Encode wrote into a zero value, which then shares memory with the data.
func Decode[T any](data []byte, value *T) error {
	if uintptr(unsafe.Pointer(unsafe.SliceData(data)))%wordSize != 0 {
		words := make([]uint64, len(data)/wordSize+1)
		data = append(bytesAt(unsafe.Pointer(&words[0]), uintptr(len(data)))[:0], data...)
	}
	d := decoder{data: data}
	d.value(layouts{}.of(reflect.TypeFor[T]()), unsafe.Pointer(value))
	if d.failed || d.next != len(data) {
		return errDamaged
	}
	return nil
}

// decoder gives nothing more after a failure.
type decoder struct {
	data   []byte
	next   int
	failed bool
}

func (d *decoder) bytes(size int) []byte {
	d.failed = d.failed || size > len(d.data)-d.next
	if d.failed {
		return nil
	}
	d.next += size
	return d.data[d.next-size : d.next]
}

// count reads how many things follow. Each takes at least one byte.
func (d *decoder) count() int {
	n, size := binary.Uvarint(d.data[d.next:])
	d.failed = d.failed || size <= 0 || n > uint64(len(d.data)-d.next)
	if d.failed {
		return 0
	}
	d.next += size
	return int(n)
}

func (d *decoder) value(l *layout, at unsafe.Pointer) {
	switch kind := l.Kind(); {
	case l.plain:
		copy(bytesAt(at, l.Size()), d.bytes(int(l.Size())))
	case kind == reflect.Struct:
		for _, f := range l.fields {
			d.value(f.layout, unsafe.Add(at, f.offset))
		}
	case kind == reflect.Array:
		d.items(l.elem, at, l.Len())
	case kind == reflect.String:
		*(*string)(at) = string(d.bytes(d.count()))
	case kind == reflect.Slice:
		d.slice(l, at)
	case kind == reflect.Pointer && d.count() > 0:
		target := reflect.New(l.elem.Type).UnsafePointer()
		*(*unsafe.Pointer)(at) = target
		d.value(l.elem, target)
	case kind == reflect.Map:
		d.entries(l, reflect.NewAt(l.Type, at).Elem())
	}
}

func (d *decoder) slice(l *layout, at unsafe.Pointer) {
	count := d.count()
	if count == 0 {
		return
	}
	var first unsafe.Pointer
	if l.elem.plain {
		d.bytes(-d.next & (wordSize - 1))
		first = unsafe.Pointer(unsafe.SliceData(d.bytes(count * int(l.elem.Size()))))
	} else {
		first = reflect.MakeSlice(l.Type, count, count).UnsafePointer()
		d.items(l.elem, first, count)
	}
	if !d.failed {
		*(*[]byte)(at) = unsafe.Slice((*byte)(first), count)
	}
}

func (d *decoder) items(l *layout, first unsafe.Pointer, count int) {
	for i := range uintptr(count) {
		d.value(l, unsafe.Add(first, i*l.Size()))
	}
}

func (d *decoder) entries(l *layout, m reflect.Value) {
	for range d.count() {
		if m.IsNil() {
			m.Set(reflect.MakeMap(l.Type))
		}
		key := reflect.New(l.key.Type)
		value := reflect.New(l.elem.Type)
		d.value(l.key, key.UnsafePointer())
		d.value(l.elem, value.UnsafePointer())
		m.SetMapIndex(key.Elem(), value.Elem())
	}
}
