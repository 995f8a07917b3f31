package store

import (
	"github.com/tactus/tactus/internal/column"
)

// eachRange shares the rows of a permutation, each of so many bytes, among the workers.
func (p permutation) eachRange(s *Store, size int, do func(lo, hi int)) {
	const batch = 1 << 16
	s.Workers.Over(len(p.staged), batch, 4*len(p.staged)*size, do)
}

// moveEntities copies src to dst in p's order, by way of staged. The zero permutation keeps the order.
func (p permutation) moveEntities(s *Store, dst, src, staged []Entity) {
	if p.staged == nil {
		copy(dst, src)
		return
	}
	p.eachRange(s, entityBytes, func(lo, hi int) {
		for i, place := range p.staged[lo:hi] {
			staged[place] = src[lo+i]
		}
	})
	p.eachRange(s, entityBytes, func(lo, hi int) {
		for i, r := range p.sorted[lo:hi] {
			dst[lo+i] = staged[r.place]
		}
	})
}

// A stagedColumn is a column between the two moves of a permutation, which may be zero.
type stagedColumn struct {
	order permutation
	plain []byte        // its values if they hold no pointers
	typed column.Column // or else these, which the collector sees
}

func (c *stagedColumn) stage(s *Store, src column.Column) {
	size := int(src.Type.Bytes)
	switch {
	case src.Type.HoldsPointers:
		c.typed = column.Make(src.Type, src.Rows)
		if c.order.staged == nil {
			c.typed.CopyFrom(src)
		}
		for row, place := range c.order.staged {
			src.Type.Copy(c.typed.Cell(int(place)), src.Cell(row))
		}
	case c.order.staged == nil:
		copy(c.plain, src.Memory())
	case size > 0:
		places, plain := c.order.staged, c.plain
		c.order.eachRange(s, size, func(lo, hi int) {
			rows := src.Memory()[lo*size:]
			for i, place := range places[lo:hi] {
				copyRow(plain[int(place)*size:][:size], rows[i*size:])
			}
		})
	}
}

func (c *stagedColumn) unstage(s *Store, dst column.Column) {
	size := int(dst.Type.Bytes)
	switch {
	case dst.Type.HoldsPointers:
		if c.order.staged == nil {
			dst.CopyFrom(c.typed)
		}
		for row, r := range c.order.sorted {
			dst.Type.Copy(dst.Cell(row), c.typed.Cell(int(r.place)))
		}
	case c.order.staged == nil:
		copy(dst.Memory(), c.plain)
	case size > 0:
		sorted, plain := c.order.sorted, c.plain
		c.order.eachRange(s, size, func(lo, hi int) {
			// The processor cannot foresee picks from a bucket, so each is first read in order.
			const block = 256
			for read := lo; lo < hi; lo += block {
				ahead := min(lo+block+len(sorted)>>stageBits, len(sorted))
				warmBytes(plain[read*size : ahead*size])
				read = ahead
				rows := dst.Memory()[lo*size:]
				for i, r := range sorted[lo:min(lo+block, hi)] {
					copyRow(rows[i*size:][:size], plain[int(r.place)*size:])
				}
			}
		})
	}
}

// warmBytes reads a byte of each cache line, as the funcs in warm.go read theirs.
//
//go:noinline
func warmBytes(memory []byte) (sum byte) {
	for i := 0; i < len(memory); i += 64 {
		sum += memory[i]
	}
	return sum
}

// copyRow fills dst. The commonest rows go as two pieces that may overlap, which spares a call.
func copyRow(dst, src []byte) {
	if tail := len(dst) - 16; uint(tail) <= 16 {
		*(*[16]byte)(dst) = [16]byte(src)
		*(*[16]byte)(dst[tail:]) = [16]byte(src[tail:])
		return
	}
	copy(dst, src)
}
