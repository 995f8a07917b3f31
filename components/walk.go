package components

import (
	"math"

	"github.com/tactus/tactus/components/internal/sieve"
	"github.com/tactus/tactus/vec/twin"
)

// walk is the state of a [Lists.Of].
type walk[T any] struct {
	candidates []uint32 // indexes of entries
	entries    []Entry[T]
	places     []uint32 // where the index has each of entries, if those are copies
	from       Position
	radius2    float64
	seams      *finder // nil if no neighbour can be across a seam
	borrowed   bool    // the memory of candidates is from the worker's spare
}

// begin starts on row i.
func (l *Lists[T]) begin(w *walk[T], i int) {
	var own uint32
	if uint(i) < uint(len(l.listed.rows)) {
		row := &l.listed.rows[i]
		own, w.candidates, w.entries = row.Entry, l.listed.candidates[row.First:][:row.Count], l.index.entries
		if l.table != nil {
			w.entries, w.places = l.table.entries, l.table.places
		}
	} else {
		own = l.search(w, i)
	}
	if len(w.candidates) == 0 {
		return
	}
	p, f := &w.entries[own].Position, l.index.finder.Load()
	w.from, w.radius2 = Position{sieve.Origin(p.X), sieve.Origin(p.Y), sieve.Origin(p.Z)}, l.radius*l.radius
	if f.nearSeam(p, l.radius) {
		w.seams = f
	}
	if w.places != nil {
		w.candidates, w.borrowed = w.inRange(l.worker.takeSpare()), true
	}
}

// inRange puts the candidates that are neighbours in dst. Those in a Verlet list's skin come
// in no pattern, so they are dropped here without a branch.
func (w *walk[T]) inRange(dst []uint32) []uint32 {
	dst = resized(dst, len(w.candidates))
	entries, x, y, z, radius2, n := w.entries, w.from.X, w.from.Y, w.from.Z, w.radius2, 0
	if f := w.seams; f != nil {
		for _, c := range w.candidates {
			p := &entries[c].Position
			d := Vec3{f.axes[0].fold(p.X - x), f.axes[1].fold(p.Y - y), f.axes[2].fold(p.Z - z)}
			dst[n] = c
			n += one(d.Dot(d) <= radius2)
		}
		return dst[:n]
	}
	for _, c := range w.candidates {
		p := &entries[c].Position
		d := Vec3{p.X - x, p.Y - y, p.Z - z}
		dst[n] = c
		n += one(d.Dot(d) <= radius2)
	}
	return dst[:n]
}

// search lists the candidates of a row that is not listed, and returns the index of its entry.
func (l *Lists[T]) search(w *walk[T], i int) uint32 {
	e, x := l.rows.Entity(i), l.index
	if x == nil {
		return 0
	}
	cache := x.listCache()
	row := [1]twin.List{{Entry: cache.placeOf(x, e)}}
	w.candidates = x.list(&l.worker.lister, l.worker.takeSpare(), row[:], l.radius, len(cache.places), math.MaxInt)
	w.entries, w.borrowed = x.entries, true
	return row[0].Entry
}
