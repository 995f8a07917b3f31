package netcode

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"reflect"
)

// layout says which bytes of an input make its value: all but padding and blank
// fields. Those bytes are what is sent and compared, so a NaN repeats, and -0 is not 0.
type layout struct {
	offsets []uintptr // in memory, of each byte that is sent
	bools   []int     // the places in what is sent that must hold 0 or 1
	digest  uint64    // equal for types that are sent alike
}

func layoutOf(t reflect.Type) (*layout, error) {
	l := new(layout)
	shape, err := l.add(binary.NativeEndian.AppendUint16(nil, 1), t, 0)
	if err != nil {
		return nil, fmt.Errorf("the input %v %w", t, err)
	}
	h := fnv.New64a()
	_, _ = h.Write(shape) // never fails
	l.digest = h.Sum64()
	return l, nil
}

// add appends the bytes of a t that lies at an offset, and describes them in shape.
func (l *layout) add(shape []byte, t reflect.Type, at uintptr) (_ []byte, err error) {
	switch kind := t.Kind(); {
	case kind == reflect.Struct:
		for i := 0; i < t.NumField() && err == nil; i++ {
			if f := t.Field(i); f.Name != "_" {
				shape, err = l.add(shape, f.Type, at+f.Offset)
			}
		}
	case kind == reflect.Array:
		for i := 0; i < t.Len() && t.Size() > 0 && err == nil; i++ {
			shape, err = l.add(shape, t.Elem(), at+uintptr(i)*t.Elem().Size())
		}
	case kind > reflect.Complex128:
		err = fmt.Errorf("has no fixed size, as it holds a %v; use numbers, bools, arrays and structs", t)
	case l.size()+int(t.Size()) > maxInputBytes:
		err = fmt.Errorf("has more than %d bytes, which is the limit", maxInputBytes)
	default:
		if kind == reflect.Bool {
			l.bools = append(l.bools, l.size())
		}
		for i := range t.Size() {
			l.offsets = append(l.offsets, at+i)
		}
		shape = append(shape, byte(kind), byte(t.Size()))
	}
	return shape, err
}

// size returns how many bytes are sent for one input.
func (l *layout) size() int { return len(l.offsets) }

// holds reports whether sent is so many inputs.
func (l *layout) holds(sent []byte, count int) bool {
	if len(sent) != count*l.size() {
		return false
	}
	for ; len(sent) > 0; sent = sent[l.size():] {
		for _, i := range l.bools {
			if sent[i] > 1 {
				return false
			}
		}
	}
	return true
}

func (l *layout) encode(sent, memory []byte) {
	for i, at := range l.offsets {
		sent[i] = memory[at]
	}
}

func (l *layout) decode(memory, sent []byte) {
	for i, at := range l.offsets {
		memory[at] = sent[i]
	}
}
