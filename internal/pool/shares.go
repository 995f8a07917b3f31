package pool

import "sync/atomic"

// Shares deals the items 0 to n-1 to workers. Each has a run of its own, the
// same in every deal of the same size, so that it finds its data in its own
// cache. One that has finished takes from the far end of another's run.
type Shares struct {
	runs []run
}

// run is the items lo to hi, as lo<<32 | hi.
type run struct {
	items atomic.Uint64
	_     [cacheLine - 8]byte
}

// Deal shares out n items.
func (s *Shares) Deal(n, workers int) {
	if cap(s.runs) < workers {
		s.runs = make([]run, workers)
	}
	s.runs = s.runs[:workers]
	bound := func(w int) uint64 { return uint64(n) * uint64(w) / uint64(workers) }
	for w := range s.runs {
		s.runs[w].items.Store(bound(w)<<32 | bound(w+1))
	}
}

// Next returns an item that nobody else gets, or false when none is left.
func (s *Shares) Next(worker int) (item int, ok bool) {
	item, ok = s.runs[worker].take(false)
	if ok {
		return item, true
	}
	for i := 1; i < len(s.runs) && !ok; i++ {
		item, ok = s.runs[(worker+i)%len(s.runs)].take(true)
	}
	return item, ok
}

func (r *run) take(fromEnd bool) (item int, ok bool) {
	for {
		items := r.items.Load()
		lo, hi := int(items>>32), int(uint32(items))
		switch {
		case lo == hi:
			return 0, false
		case fromEnd && r.items.CompareAndSwap(items, items-1):
			return hi - 1, true
		case !fromEnd && r.items.CompareAndSwap(items, items+1<<32):
			return lo, true
		}
	}
}
