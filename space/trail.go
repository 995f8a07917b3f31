package space

import (
	"slices"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/store"
	"github.com/tactus/tactus/internal/value"
)

// A herd that passes a cell's resident leaves a trail as long as itself. Memory and
// snapshots hold such a trail abridged, while hashes and files see it in full.
//
// An abridged trail starts with the zero entity. In it, an entry with the id 0
// stands for as many entries as its generation says, which go on from the two
// before it in equal steps.
func init() {
	value.Abridged(func(c *crowd) *crowd {
		if !isAbridged(c.list) {
			return c
		}
		return &crowd{inFull(c.list)}
	})
}

func isAbridged(trail []ecs.Entity) bool { return len(trail) > 0 && trail[0].IsZero() }

// following returns the entry that comes n after b, in a run that starts with a and b.
func following(a, b ecs.Entity, n uint32) ecs.Entity {
	return store.MakeEntity(b.ID()+n*(b.ID()-a.ID()), b.Generation()+n*(b.Generation()-a.Generation()))
}

func inFull(abridged []ecs.Entity) (full []ecs.Entity) {
	for _, e := range abridged {
		if !e.IsZero() {
			full = append(full, e)
		} else if len(full) >= 2 {
			full = slices.Grow(full, int(e.Generation()))
			for range e.Generation() {
				full = append(full, following(full[len(full)-2], full[len(full)-1], 1))
			}
		}
	}
	return full
}

// abridgeTrail abridges a crowd's trail, if it is so long that the next arrival will drop it.
func (l *layer) abridgeTrail(b *binding, s *slot) {
	const worthAbridging = 8
	c := &l.crowds[s.crowd-1]
	trail := c.list[:len(c.list)-int(s.count)]
	if len(trail) < int(s.count)+worthAbridging {
		return
	}
	short := appendAbridged(b.grids.abridged[:0], trail)
	if len(short) < len(trail) {
		short = append(short, c.list[len(trail):]...)
		b.rewrite(s.crowd, c, short)
	}
	b.grids.abridged = short
}

// appendAbridged takes a trail that may be abridged in part already.
func appendAbridged(short, trail []ecs.Entity) []ecs.Entity {
	if isAbridged(trail) {
		trail = trail[1:]
	}
	short = append(short, ecs.Entity{})
	var a, b ecs.Entity // the last two entries in full
	for i, e := range trail {
		n := e.Generation()
		if !e.IsZero() {
			if i < 2 || e != following(a, b, 1) {
				short, a, b = append(short, e), b, e
				continue
			}
			n = 1
		}
		a, b = following(a, b, n-1), following(a, b, n)
		if last := short[len(short)-1]; last.IsZero() {
			short, n = short[:len(short)-1], n+last.Generation()
		}
		short = append(short, store.MakeEntity(0, n))
	}
	return short
}
