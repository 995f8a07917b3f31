package sweep

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/sweep/internal/journal"
)

// work does the runs of a queue, and gives each worker an output.
func (p *plan[P]) work(ctx context.Context, q *queue, opts Options, newOutput func() output) (Summary, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	left := q.start.Runs - q.start.Done
	width := min(cmp.Or(opts.Workers, runtime.GOMAXPROCS(0)), left)
	if !opts.Quiet && left > 0 {
		defer showProgress(q, width)()
	}
	held := ballast(width, left)
	errs := make([]error, width)
	var workers sync.WaitGroup
	for i := range width {
		r := &runner[P]{plan: p, out: newOutput()}
		workers.Go(func() {
			errs[i] = r.serve(ctx, q)
			if errs[i] != nil {
				cancel()
			}
		})
	}
	workers.Wait()
	runtime.KeepAlive(held)

	summary := q.summary()
	if summary.Done < summary.Runs {
		return summary, cmp.Or(cmp.Or(errs...), ctx.Err())
	}
	return summary, nil
}

// ballast returns memory to hold, untouched, during a long sweep. Small runs
// leave much garbage and little that lives, so without it the collector would
// stop all workers every few dozen runs. Unlike a higher GOGC it changes no
// setting of the user's, and adds the same amount however large the runs are.
func ballast(workers, runs int) []byte {
	if limited := debug.SetMemoryLimit(-1) != math.MaxInt64; limited || runs < 1000 {
		return nil
	}
	return make([]byte, min(max(workers, 2), 16)*(16<<20))
}

// queue hands out, in order, the slots of a shard that are still to do.
type queue struct {
	shard journal.Shard
	start Summary
	has   func(slot int) bool // reports whether it was done before

	taken        atomic.Int64
	done, failed atomic.Int64 // since the start
	spent        atomic.Int64 // nanoseconds, on those runs
}

func (q *queue) next() (slot int, ok bool) {
	for {
		slot = int(q.taken.Add(1)) - 1
		if slot >= q.start.Runs || !q.has(slot) {
			return slot, slot < q.start.Runs
		}
	}
}

func (q *queue) summary() Summary {
	s := q.start
	s.Done += int(q.done.Load())
	s.Failed += int(q.failed.Load())
	return s
}

// serve is one worker. It ends when the queue is empty or ctx ends, or with the
// error of its output.
func (r *runner[P]) serve(ctx context.Context, q *queue) (fatal error) {
	begun := time.Now()
	record := func(failure error) {
		fatal = r.out.end(failure, r.loads)
		if fatal != nil {
			return
		}
		took := time.Since(begun)
		begun = begun.Add(took)
		q.spent.Add(int64(took))
		q.done.Add(1)
		if failure != nil {
			q.failed.Add(1)
		}
	}
	// One goroutine does run after run until one fails: growing a new stack for
	// each would be a good part of a small run's cost.
	untilFailure := func() error {
		for fatal == nil && ctx.Err() == nil {
			slot, ok := q.next()
			if !ok {
				break
			}
			r.out.begin(slot)
			if err := r.attempt(ctx, q.shard.Run(slot)); err != nil {
				return err
			}
			record(nil)
		}
		return nil
	}
	for err := isolated(untilFailure); err != nil; err = isolated(untilFailure) {
		err = r.stop(err)
		// A run that was cut short has not failed, and is left for next time.
		if ctx.Err() == nil {
			record(err)
		}
	}
	return fatal
}
