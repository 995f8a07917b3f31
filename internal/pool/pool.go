// Package pool runs one job at a time on a set of persistent goroutines.
package pool

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/internal/goid"
)

// Job is work that several workers share.
type Job interface {
	// Work does shares of the job until none is left. Worker 0 is always
	// called; the others are called if they wake before it is over. If the
	// goroutine exits inside Work, Work is called again on a new one.
	Work(worker int)
}

// Pool is a fixed number of workers, whose goroutines start with the first job
// that needs them. One goroutine at a time may call Run and Stop.
//
// The caller of Run is not one of them: a job that calls runtime.Goexit would
// take it along. It hands its processor to worker 0, which costs no more than a
// channel send.
type Pool struct {
	width   int
	workers []*worker // nil while no goroutines run
	team    goid.Group
	kept    bool // see Keep
	ranges  ranges
	inUse   atomic.Bool // the workers have a job
	job     Job
	wanted  int           // workers that the job can use
	spin    bool          // whether there is a processor for each worker to spin on
	empty   chan struct{} // the last worker has left the round
	done    chan struct{} // worker 0 has seen that
	exited  sync.WaitGroup

	_     [cacheLine]byte
	round atomic.Uint64 // its number in the high half, the workers in it in the low
	_     [cacheLine]byte
}

type worker struct {
	id     int
	seen   uint32 // the last round it knew of
	parked atomic.Bool
	wake   chan struct{}
}

const (
	cacheLine = 128 // two lines on x86, which fetches them in pairs

	// Waking a parked thread takes about as long as this, so a worker watches
	// for the next job this long before it parks.
	spinTime   = 60 * time.Microsecond
	spinRounds = 100 // ends the spin under a fake clock
	spinPolls  = 2000
)

// New returns a pool of so many workers, or of GOMAXPROCS if width is less than 1.
func New(width int) *Pool {
	if width < 1 {
		width = runtime.GOMAXPROCS(0)
	}
	return &Pool{width: width}
}

// Width returns the number of workers. A nil pool has GOMAXPROCS.
func (p *Pool) Width() int {
	if p == nil {
		return runtime.GOMAXPROCS(0)
	}
	return p.width
}

// Spare returns a pool as wide as p, for a goroutine that does not own p. That of a nil pool is nil.
func (p *Pool) Spare() *Pool {
	if p == nil {
		return nil
	}
	return New(p.width)
}

// Has reports whether a goroutine is one of the workers. It is safe from any goroutine.
func (p *Pool) Has(id goid.ID) bool { return p != nil && p.team.Has(id) }

// Run runs job on up to n workers and returns when all have finished. A lone
// worker is the caller.
func (p *Pool) Run(job Job, n int) {
	if n == 1 {
		job.Work(0)
		return
	}
	p.inUse.Store(true)
	p.runRound(job, n)
	p.inUse.Store(false)
}

func (p *Pool) runRound(job Job, n int) {
	if p.workers == nil {
		p.start()
	}
	p.job, p.wanted = job, n
	p.round.Store((p.round.Load()>>32+1)<<32 | 1) // worker 0 is in from the start
	for _, w := range p.workers[1:n] {
		if w.parked.CompareAndSwap(true, false) {
			w.wake <- struct{}{}
		}
	}
	p.workers[0].wake <- struct{}{} // last, so that it runs next on this processor
	<-p.done
	p.job = nil
}

func (p *Pool) start() {
	p.spin = p.width <= runtime.GOMAXPROCS(0)
	p.empty, p.done = make(chan struct{}, 1), make(chan struct{}, 1)
	p.exited.Add(p.width)
	for id := range p.width {
		p.workers = append(p.workers, &worker{id: id, wake: make(chan struct{}, 1)})
		go p.serve(p.workers[id], false)
	}
}

// Keep promises a call of Stop, so that goroutines can wait for the next job until then.
func (p *Pool) Keep() { p.kept = true }

// Stop ends the goroutines and waits for them. The next job starts new ones.
func (p *Pool) Stop() {
	for _, w := range p.workers {
		close(w.wake)
	}
	p.exited.Wait()
	p.workers, p.kept = nil, false
}

func (p *Pool) serve(w *worker, inRound bool) {
	stopped := false
	defer func() {
		if stopped {
			p.exited.Done()
		} else {
			go p.serve(w, true)
		}
	}()
	defer p.team.Join()()
	for ; inRound || p.enter(w); inRound = false {
		if w.id < p.wanted {
			p.job.Work(w.id)
		}
		p.leave(w)
	}
	stopped = true
}

// enter waits until w is in a round. It returns false when the pool stops.
func (p *Pool) enter(w *worker) bool {
	if w.id == 0 {
		_, open := <-w.wake
		return open
	}
	fresh := func() bool { return uint32(p.round.Load()>>32) != w.seen }
	for {
		if !p.spinUntil(fresh) {
			w.parked.Store(true)
			// If Run has cleared the flag, its signal is on the way and must be taken.
			if !fresh() || !w.parked.CompareAndSwap(true, false) {
				if _, open := <-w.wake; !open {
					return false
				}
			}
		}
		if p.join(w) {
			return true
		}
	}
}

// join enters the current round unless it is over, so that nobody ever waits
// for a worker that is slow to wake.
func (p *Pool) join(w *worker) bool {
	for {
		round := p.round.Load()
		w.seen = uint32(round >> 32)
		if uint32(round) == 0 {
			return false
		}
		if p.round.CompareAndSwap(round, round+1) {
			return true
		}
	}
}

func (p *Pool) leave(w *worker) {
	if uint32(p.round.Add(^uint64(0))) == 0 {
		p.empty <- struct{}{}
	}
	if w.id == 0 {
		p.spinUntil(func() bool { return len(p.empty) > 0 })
		<-p.empty
		p.done <- struct{}{}
	}
}

// spinUntil polls ready for a short while, and lets other goroutines run between
// polls, so that many pools in one process do not starve each other.
func (p *Pool) spinUntil(ready func() bool) bool {
	if ready() || !p.spin {
		return ready()
	}
	start := time.Now()
	for i := 0; i < spinRounds && time.Since(start) < spinTime; i++ {
		for range spinPolls {
			if ready() {
				return true
			}
		}
		runtime.Gosched()
	}
	return false
}
