package pool

import "sync/atomic"

// bytesPerWorker is the least work that repays waking a worker.
const bytesPerWorker = 1 << 20

// Over calls do for ranges that together cover 0 to n, each at most batch long,
// and waits for them. bytes is about how much memory the whole job touches.
// do must not panic.
//
// A nil pool uses every core. If the workers have another job, the caller does
// this one alone. Goroutines that Over has to start end with it, unless
// [Pool.Keep] has been called.
func (p *Pool) Over(n, batch, bytes int, do func(lo, hi int)) {
	workers := min(bytes/bytesPerWorker, (n+batch-1)/batch)
	if workers > 1 {
		workers = min(workers, p.Width())
	}
	if workers > 1 && p == nil {
		p = New(workers)
	}
	if workers <= 1 || !p.inUse.CompareAndSwap(false, true) {
		for lo := 0; lo < n; lo += batch {
			do(lo, min(lo+batch, n))
		}
		return
	}
	defer p.inUse.Store(false)
	if p.workers == nil && !p.kept {
		defer p.Stop()
	}
	r := &p.ranges
	r.n, r.batch, r.do = n, batch, do
	r.taken.Store(0)
	p.runRound(r, workers)
	r.do = nil
}

// ranges is the job of Over.
type ranges struct {
	n, batch int
	do       func(lo, hi int)
	taken    atomic.Int64
}

func (r *ranges) Work(int) {
	for {
		lo := int(r.taken.Add(1)-1) * r.batch
		if lo >= r.n {
			return
		}
		r.do(lo, min(lo+r.batch, r.n))
	}
}
