package components

import (
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/store"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/vec/twin"
)

const (
	// callCandidates and callListings bound what one call of a system's func may list.
	callCandidates = 1 << 20
	callListings   = 8

	// A twin may read this many candidates past the end of the longest list.
	readAhead = 2
)

// listing is the candidates of the first rows of a call, for one index and radius.
type listing struct {
	finder     *finder
	radius     float64
	rows       []twin.List
	candidates []uint32
	table      int      // the table whose slots the candidates name, or -1 if they name the index's entries
	searched   []uint32 // the memory of candidates where they are not a Verlet list's
}

// noListing has no rows, and is never written.
var noListing = listing{table: -1}

// workerLists is the memory in which one worker lists neighbours.
type workerLists struct {
	lister
	call     uint64
	listings [callListings]listing
	used     int // of listings, by this call
	room     int // the candidates that this call may still list
	idle     *walk
}

// listing returns the call's listing for a question, or nil if the call has too many.
func (w *workerLists) listing(call uint64, f *finder, radius float64) (l *listing, isNew bool) {
	if w.call != call || w.used == 0 {
		w.call, w.used, w.room = call, 0, callCandidates
	}
	for i := range w.listings[:w.used] {
		if l := &w.listings[i]; l.finder == f && l.radius == radius {
			return l, false
		}
	}
	if w.used == len(w.listings) {
		return nil, false
	}
	l = &w.listings[w.used]
	l.finder, l.radius = f, radius
	w.used++
	return l, true
}

// tile is the rows of one call of a system's func.
type tile struct {
	table   *store.Table
	lo, hi  int
	call    uint64 // differs from one call on this worker to the next
	scratch *workerLists
}

func tileOf(r *phases.Rows) tile {
	t := seam.Open(r)
	scratch, ok := t.Scratch.(*workerLists)
	if !ok {
		scratch = new(workerLists)
		t.Scratch = scratch
	}
	return tile{t.Table, t.Lo, t.Hi, t.Calls, scratch}
}

// runs yields the tile's rows in runs that are numbered from its first.
func (t tile) runs(yield func(run) bool) {
	for lo := t.lo; lo < t.hi && yield(run{t.table, lo, min(lo+maxRun, t.hi), lo - t.lo}); lo += maxRun { //nolint:revive // the condition does the work
	}
}
