package exec

import (
	"runtime/pprof"
	"time"

	"github.com/tactus/tactus/internal/store"
)

// worker is one goroutine's place in a batch. It lives outside the stack, so
// that after a panic or a Goexit the work goes on with the next call.
type worker struct {
	id         int
	tile       Tile
	ahead      readAhead
	left       int // the tiles of its strip that follow the current one
	inTile     bool
	next       int // the call to run next on the current tile
	rowCalls   int // rows times calls, done in this batch
	crashes    []crash
	piecePanic *piecePanic     // the earliest in the current Parallel
	samples    []time.Duration // by call, the time that the profile has sampled

	_ [128]byte // keeps workers off each other's cache lines
}

// crash is a call that did not return.
type crash struct {
	call  *Call
	fault *Fault
}

// Work runs a worker's share of the batch. It implements pool.Job.
func (x *Executor) Work(id int) {
	w, timed := x.workers[id], id == 0 && x.tiling.timed
	var start time.Duration
	if timed {
		start, w.rowCalls = Clock(), 0
	}
	for !w.drain(x) { //nolint:revive // each pass gets past one panic
	}
	if timed {
		x.batch.funcs[0].pace.record(Clock()-start, w.rowCalls)
	}
}

// drain runs tiles until none is left, or a call panics.
func (w *worker) drain(x *Executor) (finished bool) {
	if x.Watch.Profiling {
		pprof.SetGoroutineLabels(fusedLabels)
		defer unlabel()
	}
	defer func() {
		if !finished {
			w.crashed(recover())
		}
	}()
	for w.inTile || w.takeTile(x) {
		w.runTile(x)
		if x.batch.calls[0].IsJob {
			w.tile.endJob()
		}
		w.inTile = false
	}
	return true
}

func (w *worker) takeTile(x *Executor) bool {
	t, g := &w.tile, &x.tiling
	if w.left > 0 {
		t.Number, w.left = t.Number+1, w.left-1
	} else if strip, ok := x.shares.Next(w.id); ok {
		t.Number = strip * g.stripTiles
		w.left = min(g.stripTiles, len(g.tiles)-t.Number) - 1
	} else {
		return false
	}
	b := g.tiles[t.Number]
	t.Table, t.Lo, t.Hi = g.tables[b.table], int(b.lo), int(b.hi)
	t.gone, t.spawns, t.Walks = t.gone[:0], t.spawns[:0], store.Walks{Tile: t, Rows: t.Hi - t.Lo}
	t.Late = nil
	t.nearby.reset()
	t.entities = t.Table.Listing()
	if len(t.entities) > 0 {
		t.entities = t.entities[t.Lo:t.Hi:t.Hi]
	}
	w.inTile, w.next = true, 0
	if g.readAhead {
		w.ahead.aim(&x.batch, b, g.size)
	}
	return true
}

// runTile runs the rest of the batch on the worker's tile.
func (w *worker) runTile(x *Executor) {
	t, calls := &w.tile, x.batch.calls
	table := x.tiling.tiles[t.Number].table
	for w.next < len(calls) {
		c := &calls[w.next]
		w.next++
		if w.ahead.lo < w.ahead.end {
			w.ahead.fetch()
		}
		offset := c.offsets[table]
		if offset < 0 {
			continue
		}
		t.Call, t.columns, t.Calls = c, c.found[offset:], t.Calls+1
		w.rowCalls += t.Hi - t.Lo
		if x.Watch.eachCall {
			x.Watch.observe(w, x.tiling.tiles, len(calls))
		} else {
			c.Run(t)
		}
	}
}

// crashed records the panic of the current call, unless the worker has one of
// its system that is as early. A stack for each tile would cost more than the frame.
func (w *worker) crashed(recovered any) {
	c := w.tile.Call
	for _, earlier := range w.crashes {
		if earlier.call.place <= c.place && earlier.call.Owner == c.Owner {
			return
		}
	}
	w.crashes = append(w.crashes, crash{c, c.Owner.Crashed(c.Time.Step, store.Explain(recovered))})
}
