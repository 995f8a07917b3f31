package seed

// A random.Stream is one uint64, its state, and holds no pointer.

import "unsafe"

func statesOf[S any](streams []S) []uint64 {
	if unsafe.Sizeof(streams[0]) != 8 {
		panic("seed: the streams are no random.Streams")
	}
	return unsafe.Slice((*uint64)(unsafe.Pointer(unsafe.SliceData(streams))), len(streams))
}
