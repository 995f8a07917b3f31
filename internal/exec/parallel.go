package exec

import (
	"fmt"
	"runtime/debug"
	"runtime/pprof"

	"github.com/tactus/tactus/internal/store"
)

// Users' partial sums depend on the bounds of the pieces, so these never change.
const (
	parallelPieces = 64
	maxPiece       = 16_384
)

// pieces is a call of Parallel that is under way.
type pieces struct {
	fn      func(lo, hi int) // nil between calls
	n, size int
	owner   *Owner
	x       *Executor
}

// piecePanic is the panic of a piece, on its way to the system that waits for it.
type piecePanic struct {
	lo        int
	recovered any // nil after runtime.Goexit
	stack     []byte
}

// InParallel reports whether a call of Parallel is under way.
func (x *Executor) InParallel() bool { return x.pieces.fn != nil }

// Parallel is phases.Context.Parallel, on behalf of o.
func (x *Executor) Parallel(o *Owner, n int, fn func(lo, hi int)) {
	size := min((n+parallelPieces-1)/parallelPieces, maxPiece)
	if x.InParallel() || n == 0 {
		for lo := 0; lo < n; lo += size {
			fn(lo, min(lo+size, n))
		}
		return
	}
	count := (n + size - 1) / size
	workers := min(x.Pool.Width(), count)
	x.store.BeginReadOnly()
	x.pieces = pieces{fn: fn, n: n, size: size, owner: o, x: x}
	start := x.Watch.now()
	defer func() {
		x.Watch.chargeWorkers(o, start)
		x.pieces = pieces{}
		first := x.firstPiecePanic()
		x.store.EndReadOnly()
		if first != nil {
			panic(first)
		}
	}()
	x.deal(count, workers)
	x.Pool.Run(&x.pieces, workers)
}

// Work implements pool.Job.
func (p *pieces) Work(id int) {
	if p.x.Watch.Profiling {
		pprof.SetGoroutineLabels(p.owner.labels)
	}
	for !p.drain(p.x.workers[id]) { //nolint:revive // each pass gets past one panic
	}
}

// drain runs pieces until none is left, or one panics.
func (p *pieces) drain(w *worker) (finished bool) {
	lo := 0
	defer func() {
		if finished {
			return
		}
		recovered := recover()
		if w.piecePanic == nil || lo < w.piecePanic.lo {
			w.piecePanic = &piecePanic{lo: lo, recovered: store.Explain(recovered), stack: debug.Stack()}
		}
	}()
	for {
		piece, ok := p.x.shares.Next(w.id)
		if !ok {
			return true
		}
		lo = piece * p.size
		p.fn(lo, min(lo+p.size, p.n))
	}
}

func (x *Executor) firstPiecePanic() (first *piecePanic) {
	for _, w := range x.workers {
		if w.piecePanic != nil && (first == nil || w.piecePanic.lo < first.lo) {
			first = w.piecePanic
		}
		w.piecePanic = nil
	}
	return first
}

// Error is what a system sees that recovers from its Parallel.
func (p *piecePanic) Error() string {
	if p.recovered == nil {
		return errGoexit.Error()
	}
	return fmt.Sprint(p.recovered)
}

// Unwrap returns the value of the panic, if that is an error.
func (p *piecePanic) Unwrap() error {
	err, _ := p.recovered.(error)
	return err
}
