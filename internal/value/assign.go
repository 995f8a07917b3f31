package value

import (
	"reflect"
)

// assigner makes shallow copies. The zero value is ready.
type assigner struct {
	to, from slice
	plan     *plan         // the last one with pointers
	dst, src reflect.Value // to and from, as slices of that plan's type
}

func (a *assigner) assign(dst, src Run) {
	if !src.plan.pointers {
		copy(dst.memory(), src.memory())
		return
	}
	if a.plan != src.plan {
		a.plan, a.dst, a.src = src.plan, src.plan.sliceAt(&a.to), src.plan.sliceAt(&a.from)
	}
	a.to, a.from = slice{dst.first, dst.n, dst.n}, slice{src.first, src.n, src.n}
	reflect.Copy(a.dst, a.src)
}

// largeBytes is the size from which a run without pointers is left to [copier.moveAll].
const largeBytes = 32 << 10

// worthWorkers is the size from which a copy may be spread over the cores.
const worthWorkers = 2 << 20

// move is a piece of a large run that has yet to be copied.
type move struct{ to, from []byte }

// assignOrMove is assign, but a large run without pointers is only noted. Nothing
// reads such a copy before moveAll, because it has no links to follow.
func (c *copier) assignOrMove(dst, src Run) {
	bytes := src.Bytes()
	if src.plan.pointers || bytes < largeBytes {
		c.assign(dst, src)
		return
	}
	piece := 256 << 10
	if bytes > 8<<20 {
		piece = 2 << 20 // from which Go copies past the cache
	}
	to, from := dst.memory(), src.memory()
	for lo := 0; lo < bytes; lo += piece {
		c.moves = append(c.moves, move{to[lo:], from[lo:min(lo+piece, bytes)]})
	}
}

// moveAll copies all large runs together, on all cores if they add up to enough.
func (c *copier) moveAll() {
	bytes := 0
	for _, m := range c.moves {
		bytes += len(m.from)
	}
	if c.mover == nil {
		c.mover = c.move
	}
	c.Workers.Over(len(c.moves), 1, bytes, c.mover)
}

func (c *copier) move(lo, hi int) {
	for _, m := range c.moves[lo:hi] {
		copy(m.to, m.from)
	}
}
