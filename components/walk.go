package components

import (
	"math"

	"github.com/tactus/tactus/components/internal/sieve"
	"github.com/tactus/tactus/vec/twin"
)

// walk is the state of a [Lists.Of]. It tests candidates a batch at a time, so that no
// branch depends on which of them pass. Loops may nest, so a worker keeps several.
type walk struct {
	sieve.Exact
	finder     *finder  // whose seams Exact has
	candidates []uint32 // those still to test
	searched   []uint32 // the memory of candidates for a row that was not listed
	next       *walk    // among the idle
}

func (w *workerLists) borrow() *walk {
	first := w.idle
	if first == nil {
		return new(walk)
	}
	w.idle = first.next
	return first
}

func (w *workerLists) giveBack(done *walk) { w.idle, done.next = done, w.idle }

// begin starts on row i. It returns nil if that can have no neighbours.
func (l *Lists[T]) begin(i int) *walk {
	if uint(i) >= uint(len(l.listed.rows)) {
		return l.search(i)
	}
	row := l.listed.rows[i]
	if row.Count == 0 {
		return nil
	}
	w := l.worker.borrow()
	w.candidates = l.listed.candidates[row.First:][:row.Count]
	w.aim(l.listed.finder, &l.entries()[row.Entry].Position, l.radius)
	return w
}

// search begins on a row that is not listed.
func (l *Lists[T]) search(i int) *walk {
	e, x := l.rows.Entity(i), l.index
	if x == nil {
		return nil
	}
	cache, w := x.listCache(), l.worker.borrow()
	row := [1]twin.List{{Entry: cache.placeOf(x, e)}}
	w.searched = x.list(&l.worker.lister, w.searched[:0], row[:], l.radius, len(cache.places), math.MaxInt)
	w.candidates = w.searched
	w.aim(x.finder.Load(), &x.entries[row[0].Entry].Position, l.radius)
	return w
}

func (w *walk) aim(f *finder, from *Position, radius float64) {
	w.From[1], w.From[2], w.From[3], w.Radius2 = sieve.Origin(from.X), sieve.Origin(from.Y), sieve.Origin(from.Z), radius*radius
	if w.finder != f {
		w.finder, w.Half, w.Width = f, [4]float64{0, f.half.X, f.half.Y, f.half.Z}, [4]float64{0, f.period[0], f.period[1], f.period[2]}
	}
}

// test returns those of the next candidates that are neighbours, named by their index in the index.
func (l *Lists[T]) test(w *walk) []sieve.Hit {
	batch := w.candidates[:min(len(w.candidates), len(w.Hits))]
	w.candidates = w.candidates[len(batch):]
	entries, places := l.index.entries, []uint32(nil)
	if l.table != nil {
		entries, places = l.table.entries, l.table.places
	}
	const worthACall = 4
	if sieve.HasVectors() && len(batch) >= worthACall {
		return w.Hits[:sieve.Test(&w.Exact, batch, twin.From(entries, 0), w.finder.sieve.Stride(), places)]
	}
	n := 0
	for _, c := range batch {
		p, hit := &entries[c].Position, &w.Hits[n&(len(w.Hits)-1)]
		x, y, z := fold(p.X-w.From[1], w.Half[1], w.Width[1]), fold(p.Y-w.From[2], w.Half[2], w.Width[2]), fold(p.Z-w.From[3], w.Half[3], w.Width[3])
		if places != nil {
			c = places[c]
		}
		hit.Name, hit.Offset.X, hit.Offset.Y, hit.Offset.Z = uint64(c), x, y, z
		n += one(Vec3{x, y, z}.Dot(Vec3{x, y, z}) <= w.Radius2)
	}
	return w.Hits[:n]
}

// one counts a condition without a branch.
func one(b bool) int {
	if b {
		return 1
	}
	return 0
}
