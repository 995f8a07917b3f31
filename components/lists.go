package components

import (
	"iter"
	"math"

	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/vec/twin"
)

// Lists has the neighbours of each row of one call of a Rows system, a job or a Reduce.
// It is good until that call returns.
type Lists[T any] struct {
	index  *Index[T] // nil if no row has neighbours
	rows   *phases.Rows
	radius float64
	worker *workerLists
	listed *listing        // the rows that it lacks are searched for one by one
	table  *verletTable[T] // whose entries the candidates are indexes of, if not the index's
}

// Neighbours gives, for each row of the call, the other entries of the scene's [Index]
// of T that are within radius of that row's own entry. They are the answers of
// [Index.Within] as of the last rebuild, with the same offsets, but in order of entity id
// and without the row's entity. Call it once, before the loop over the rows. It panics if
// the scene has no such index.
//
// While entries move slowly and none is new, the index keeps Verlet lists for up to four
// radii, and searches again only when an entry may have come into range. Otherwise, if most
// entries ask, each rebuild lists them all afresh. Together those lists take at most 1 KiB an
// entry and 1 GiB, and each radius also a copy of the entries and 48 bytes an entity. Past that
// bound, or where few ask, a call lists about a million neighbours at most, and its further rows
// search when they are asked. None of this shows in an answer, a hash or a file.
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
	tile := seam.Open(r)
	l.index, l.worker = x, workerListsOf(tile)
	listed, isNew := l.worker.listing(tile.Calls, f, radius)
	if listed == nil {
		x.withPlaces()
		return l
	}
	l.listed = listed
	if isNew {
		x.listCache().list(x, listed, l.worker, tile.Entities())
	}
	if listed.table >= 0 {
		l.table = &x.listCache().tables[listed.table]
	}
	return l
}

// Of yields the neighbours of row i in order of entity id, and none if the row's entity
// is not in the index. A loop over it compiles in a func that is marked for tactus-vec.
func (l Lists[T]) Of(i int) iter.Seq[Neighbour[T]] {
	// This func is kept short, so that the compiler merges it with the caller's loop.
	return func(yield func(Neighbour[T]) bool) {
		var w walk[T]
		l.begin(&w, i)
		for _, c := range w.candidates {
			e := &w.entries[c]
			d := Vec3{e.Position.X - w.from.X, e.Position.Y - w.from.Y, e.Position.Z - w.from.Z}
			if f := w.seams; f != nil {
				d = Vec3{f.axes[0].fold(d.X), f.axes[1].fold(d.Y), f.axes[2].fold(d.Z)}
			}
			if inRange := d.Dot(d) <= w.radius2; !inRange {
				continue
			}
			if w.places != nil { // answers point into the index, as those of Within do
				e = &l.index.entries[w.places[c]]
			}
			if !yield(Neighbour[T]{e, d}) {
				break
			}
		}
		if w.borrowed {
			l.worker.spare = append(l.worker.spare, w.candidates)
		}
	}
}

// Layout is for the code that tactus-vec generates, and of no use to other code.
func (l Lists[T]) Layout() (entries []Entry[T], lists twin.Lists) {
	if l.index == nil || len(l.listed.rows) == 0 {
		return nil, lists
	}
	f, radius2 := l.listed.finder, l.radius*l.radius
	if !f.clearOfItself(l.radius) || !finite(radius2) || float64(len(l.entries()))*float64(f.sieve.Stride()) > math.MaxInt32 {
		return nil, lists
	}
	return l.entries(), twin.Lists{Rows: l.listed.rows, Candidates: l.listed.candidates, Radius2: radius2, Width: f.period}
}

func (l *Lists[T]) entries() []Entry[T] {
	if l.table != nil {
		return l.table.entries
	}
	return l.index.entries
}
