package value

import "reflect"

// expansions holds the funcs given to [Abridged], by type.
var expansions = map[reflect.Type]func(addr) addr{}

// Abridged lets values of the struct type T take a short form in memory. Copies
// keep that form, while hashes, comparisons and files see what inFull returns:
// its argument if that is in full, or else a new value that shares no memory.
// Call it only while the program initialises.
func Abridged[T any](inFull func(*T) *T) {
	expansions[reflect.TypeFor[T]()] = func(a addr) addr { return addrOf(inFull(as[T](a))) }
}

// inFull returns the struct at a as hashes, comparisons and files see it.
func (p *plan) inFull(a addr) addr {
	if p.expand == nil {
		return a
	}
	return p.expand(a)
}
