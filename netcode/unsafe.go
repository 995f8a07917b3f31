package netcode

// An input is seen as bytes only once layoutOf has accepted its type, so it holds
// no pointer, and any bytes that layout.holds accepts are a value of it.

import "unsafe"

func memoryOf[I any](input *I) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(input)), unsafe.Sizeof(*input))
}
