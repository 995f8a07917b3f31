package components

import (
	"iter"
	"math"
	"reflect"

	"github.com/tactus/tactus/components/internal/sieve"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/vec/twin"
)

// Lists has the neighbours of each row of one call of a Rows system, a job or a Reduce.
// It is good until that call returns.
type Lists[T any] struct {
	index  *Index[T] // nil if no row has neighbours
	rows   *phases.Rows
	radius float64
	listed *listing   // the rows that it lacks are searched for one by one
	cached []Entry[T] // what the candidates are indexes of, if they come from a Verlet list
}

// Neighbours gives, for each row of the call, the other entries of the scene's [Index]
// of T that are within radius of that row's own entry. They are the answers of
// [Index.Within] as of the last rebuild, with the same offsets, but in order of entity id
// and without the row's entity. Call it once, before the loop over the rows. It panics if
// the scene has no such index.
//
// While entries move slowly and none is new, the index keeps Verlet lists for up to four
// radii, and searches again only when an entry may have come into range. Together those take
// at most 1 KiB an entry and 1 GiB, and each also a copy of the entries and 40 bytes an
// entity. Otherwise a call lists the neighbours of its rows in at most 4 MiB, and rows beyond
// that search when they are asked. None of this shows in an answer, a hash or a file.
func Neighbours[T any](r *phases.Rows, radius float64) Lists[T] {
	x := phases.ReadResource[Index[T]](r)
	if x == nil || len(x.starts) == 0 {
		panic(errNoIndex[T]())
	}
	l := Lists[T]{rows: r, radius: radius, listed: &noListing}
	f := x.finder.Load()
	if f == nil || len(x.entries) == 0 {
		f = x.prepare()
	}
	if asked := radius >= 0; !asked || f == nil {
		return l
	}
	l.index = x
	tile := tileOf(r)
	listed, isNew := tile.scratch.listing(tile.call, f, radius)
	if listed == nil {
		x.listCache().ask(x, radius, 0)
		return l
	}
	l.listed = listed
	if isNew {
		x.listCache().list(x, listed, tile)
	}
	if listed.table >= 0 {
		l.cached = x.listCache().tables[listed.table].entries
	}
	return l
}

// Of yields the neighbours of row i in order of entity id, and none if the row's entity
// is not in the index. A loop over it compiles in a func that is marked for tactus-vec.
func (l Lists[T]) Of(i int) iter.Seq[Neighbour[T]] {
	// This func is kept short, so that the compiler merges it with the caller's loop.
	return func(yield func(Neighbour[T]) bool) {
		var w walk[T]
		for more := l.begin(&w, i); more; more = w.resume() {
			for k := range w.found[:w.n] {
				if !yield(w.found[k]) {
					w.end()
					return
				}
			}
		}
	}
}

// Layout is for the code that tactus-vec generates, and of no use to other code.
func (l Lists[T]) Layout() (entries []Entry[T], lists twin.Lists) {
	if l.index == nil || len(l.listed.rows) == 0 {
		return nil, lists
	}
	f, radius2 := l.listed.finder, l.radius*l.radius
	if !f.clearOfItself(l.radius) || !finite(radius2) || float64(len(l.entries()))*float64(reflect.TypeFor[Entry[T]]().Size()) > math.MaxInt32 {
		return nil, lists
	}
	return l.entries(), twin.Lists{Rows: l.listed.rows, Candidates: l.listed.candidates, Radius2: radius2, Width: f.period}
}

func (l *Lists[T]) entries() []Entry[T] {
	if l.cached != nil {
		return l.cached
	}
	return l.index.entries
}

// walk is the state of an Of. It tests candidates a batch at a time, so that no branch
// depends on which of them pass.
type walk[T any] struct {
	found [16]Neighbour[T]
	n     int

	index      *Index[T]
	cached     []Entry[T]
	candidates []uint32 // those still to test
	from       Position
	radius2    float64
	borrowed   *lister // holds the candidates of a row that was not listed
}

// begin starts on row i, and reports whether it has a first batch.
func (l *Lists[T]) begin(w *walk[T], i int) bool {
	var row twin.List
	w.index, w.radius2 = l.index, l.radius*l.radius
	if uint(i) < uint(len(l.listed.rows)) {
		row, w.candidates, w.cached = l.listed.rows[i], l.listed.candidates, l.cached
	} else if e := l.rows.Entity(i); l.index != nil {
		row = w.search(e, l.radius)
	}
	if row.Count == 0 {
		w.end()
		return false
	}
	entries := w.cached
	if entries == nil {
		entries = l.index.entries
	}
	own := &entries[row.Entry].Position
	w.from = Position{sieve.Origin(own.X), sieve.Origin(own.Y), sieve.Origin(own.Z)}
	w.candidates = w.candidates[row.First:][:row.Count]
	return w.resume()
}

// search lists the candidates of one entity.
func (w *walk[T]) search(e ecs.Entity, radius float64) twin.List {
	cache := w.index.listCache()
	w.borrowed = cache.borrow()
	row := [1]twin.List{{Entry: cache.placeOf(w.index, e)}}
	w.borrowed.candidates = w.index.list(w.borrowed, w.borrowed.candidates[:0], row[:], radius, len(cache.places), math.MaxInt)
	w.candidates = w.borrowed.candidates
	return row[0]
}

// resume tests the next batch, and reports whether there was one.
func (w *walk[T]) resume() bool {
	if len(w.candidates) == 0 {
		w.end()
		return false
	}
	batch := w.candidates[:min(len(w.candidates), len(w.found))]
	w.candidates = w.candidates[len(batch):]
	entries, f, n := w.cached, w.index.finder.Load(), 0
	if entries == nil {
		entries = w.index.entries
	}
	for _, c := range batch {
		e := &entries[c]
		d := Vec3{fold(e.Position.X-w.from.X, f.half.X, f.period[0]), fold(e.Position.Y-w.from.Y, f.half.Y, f.period[1]), fold(e.Position.Z-w.from.Z, f.half.Z, f.period[2])}
		w.found[n&(len(w.found)-1)] = Neighbour[T]{e, d}
		n += one(d.Dot(d) <= w.radius2)
	}
	if w.cached != nil { // answers point into the index, as those of Within do
		places, entries := w.index.lists.Load().places, w.index.entries
		for k := range w.found[:n] {
			w.found[k].Entry = &entries[places[w.found[k].Entity.ID()]]
		}
	}
	w.n = n
	return true
}

func (w *walk[T]) end() {
	if w.borrowed != nil {
		w.index.listCache().giveBack(w.borrowed)
	}
}

// one counts a condition without a branch.
func one(b bool) int {
	if b {
		return 1
	}
	return 0
}
