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

// addStrings takes the length and a few bytes, which tell most lists of names apart.
func addStrings(hashes []uint64, first unsafe.Pointer, stride uintptr, factor uint64) {
	for i := range hashes {
		if s := *(*string)(unsafe.Add(first, uintptr(i)*stride)); s != "" {
			n := uint(len(s))
			ends := uint64(s[0]) | uint64(s[min(1, n-1)])<<8 | uint64(s[n-1])<<16 | uint64(s[n-min(2, n)])<<24
			hashes[i] += (ends | uint64(s[n/2])<<32 | uint64(n)<<40) * factor
		}
	}
}
