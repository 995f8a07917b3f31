package exec

import "slices"

// A longer batch would save no more memory traffic, and its list of calls would
// crowd the tile out of the cache.
const maxBatchCalls = 128

// batch is the calls that will run on one tile before the next.
type batch struct {
	calls    []Call
	funcs    []*Func // those that have calls
	rowBytes int     // the width of the columns that they touch
}

// Call is one run of a [Func]: one step, or one frame.
type Call struct {
	*Func
	Time    Time
	ordinal uint64 // the number of that step or frame
	place   int    // its index in the batch
}

func (b *batch) add(f *Func, time *Time, ordinal uint64, rowBytes int) {
	if f.queued == 0 {
		b.funcs, b.rowBytes = append(b.funcs, f), max(b.rowBytes, rowBytes)
	}
	f.queued++
	place := len(b.calls)
	b.calls = slices.Grow(b.calls, 1)[:place+1]
	c := &b.calls[place] // filled in place: building it aside and copying costs twice as much
	c.Func, c.Time, c.ordinal, c.place = f, *time, ordinal, place
}

func (b *batch) clear() {
	for _, f := range b.funcs {
		f.queued = 0
	}
	b.calls, b.funcs, b.rowBytes = b.calls[:0], b.funcs[:0], 0
}
