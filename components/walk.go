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
	if w.places != nil && sieve.HasVectors() && f.clearOfItself(l.radius) && finite(w.radius2) {
		w.trim(f, l.worker.takeSpare())
	}
}

// trim drops the candidates that are in a Verlet list's skin. They come in no pattern, so
// a branch for each would cost more than testing the others twice.
func (w *walk[T]) trim(f *finder, spare []uint32) {
	ball := sieve.Ball{Centre: w.from, Radius2: w.radius2, Width: sieve.Vec{X: f.period[0], Y: f.period[1], Z: f.period[2]}, PerWidth: f.perPeriod}
	spare = resized(spare, len(w.candidates)+sieve.TrimOverrun)
	w.candidates, w.borrowed = spare[:sieve.Trim(spare, w.candidates, &ball, twin.From(w.entries, 0), f.sieve.Stride())], true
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
