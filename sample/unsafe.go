package sample

// The keys' memory is only read, and only at offsets and as types that reflection gave for K.

import (
	"math"
	"reflect"
	"unsafe"
)

// hashKeys gives equal keys equal hashes.
func hashKeys[K comparable](hashes []uint64, keys []K, parts []keyPart) {
	clear(hashes)
	for _, p := range parts {
		first, stride := unsafe.Add(unsafe.Pointer(&keys[0]), p.offset), unsafe.Sizeof(keys[0])
		switch {
		case p.kind == reflect.String:
			addStrings(hashes, first, stride, p.factor)
		case p.kind == reflect.Float32:
			addFloats[float32](hashes, first, stride, p.factor)
		case p.kind == reflect.Float64:
			addFloats[float64](hashes, first, stride, p.factor)
		case p.size == 1:
			addIntegers[uint8](hashes, first, stride, p.factor)
		case p.size == 2:
			addIntegers[uint16](hashes, first, stride, p.factor)
		case p.size == 4:
			addIntegers[uint32](hashes, first, stride, p.factor)
		default:
			addIntegers[uint64](hashes, first, stride, p.factor)
		}
	}
}

//go:noinline
func addIntegers[T uint8 | uint16 | uint32 | uint64](hashes []uint64, first unsafe.Pointer, stride uintptr, factor uint64) {
	for i := range hashes {
		hashes[i] += uint64(*(*T)(unsafe.Add(first, uintptr(i)*stride))) * factor
	}
}

func addFloats[T float32 | float64](hashes []uint64, first unsafe.Pointer, stride uintptr, factor uint64) {
	for i := range hashes {
		f := float64(*(*T)(unsafe.Add(first, uintptr(i)*stride)))
		if f != 0 { // -0 equals 0
			b := math.Float64bits(f)
			hashes[i] += (b ^ b>>32) * factor
		}
	}
}

func addStrings(hashes []uint64, first unsafe.Pointer, stride uintptr, factor uint64) {
	for i := range hashes {
		hashes[i] += fingerprintOf(*(*string)(unsafe.Add(first, uintptr(i)*stride))).hash(factor)
	}
}

// asStrings is for a K whose kind is string.
func asStrings[K comparable](keys []K) []string {
	return unsafe.Slice((*string)(unsafe.Pointer(&keys[0])), len(keys))
}
