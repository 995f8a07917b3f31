package twin

// Addresses are only compared, never turned back into pointers. The pointer from
// From is the slice's own, and only assembly that knows the element's type follows it.
// Cast, As and At are given only types that the compiler has found to lie alike, and
// offsets that the assembly has checked; a twin whose types have changed does not reach them.

import "unsafe"

// From returns the address of s[i:].
func From[E any](s []E, i int) *byte { return (*byte)(unsafe.Pointer(unsafe.SliceData(s[i:]))) }

// Overlap reports whether a and b may share memory.
func Overlap[A, B any](a []A, b []B) bool {
	gap := uintptr(unsafe.Pointer(unsafe.SliceData(a))) - uintptr(unsafe.Pointer(unsafe.SliceData(b)))
	return gap < uintptr(len(b))*unsafe.Sizeof(b[0]) || -gap < uintptr(len(a))*unsafe.Sizeof(a[0])
}

// Holds reports whether p points into s.
func Holds[E, T any](s []E, p *T) bool {
	return uintptr(unsafe.Pointer(p))-uintptr(unsafe.Pointer(unsafe.SliceData(s))) < uintptr(len(s))*unsafe.Sizeof(s[0])
}

// Askew reports whether a and b, whose elements have one size, may share memory other than element for element.
func Askew[A, B any](a []A, b []B) bool {
	gap := int(uintptr(unsafe.Pointer(unsafe.SliceData(a))) - uintptr(unsafe.Pointer(unsafe.SliceData(b))))
	return Overlap(a, b) && gap%int(unsafe.Sizeof(a[0])) != 0
}

// Same reports whether a and b are one address.
func Same[A, B any](a *A, b *B) bool { return unsafe.Pointer(a) == unsafe.Pointer(b) }

// Cast returns p as a pointer to a To.
func Cast[To, From any](p *From) *To { return (*To)(unsafe.Pointer(p)) }

// As returns the bytes of x as a To.
func As[To, From any](x From) To { return *(*To)(unsafe.Pointer(&x)) }

// At returns the T that lies offset bytes past start.
func At[T any](start *byte, offset int32) *T { return (*T)(unsafe.Add(unsafe.Pointer(start), offset)) }
