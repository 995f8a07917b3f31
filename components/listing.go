package components

import (
	"github.com/tactus/tactus/components/internal/sieve"
	"github.com/tactus/tactus/internal/exec"
	"github.com/tactus/tactus/vec/twin"
)

const (
	// callCandidates and callListings bound what one call of a system's func may list.
	callCandidates = 1 << 20
	callListings   = 8

	// Assembly may read this many candidates past the end of the longest list.
	readAhead = max(2, sieve.TrimOverrun)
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
	used     int        // of listings, by this call
	room     int        // the candidates that this call may still list
	spare    [][]uint32 // for the candidates of one row; loops may nest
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

// takeSpare returns an empty slice, which may have room.
func (w *workerLists) takeSpare() (spare []uint32) {
	if last := len(w.spare) - 1; last >= 0 {
		spare, w.spare = w.spare[last][:0], w.spare[:last]
	}
	return spare
}

// workerListsOf returns the memory of the worker that is at a tile.
func workerListsOf(t *exec.Tile) *workerLists {
	w, ok := t.Scratch.(*workerLists)
	if !ok {
		w = new(workerLists)
		t.Scratch = w
	}
	return w
}
