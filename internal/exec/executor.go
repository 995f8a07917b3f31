// Package exec runs batches of row funcs: it cuts a scene's tables into tiles, lets
// the workers run the whole batch on one tile before the next, and applies their
// commands. It knows no schedule.
package exec

import (
	"cmp"
	"slices"

	"github.com/tactus/tactus/internal/pool"
	"github.com/tactus/tactus/internal/store"
)

// Executor belongs to the goroutine that runs the frame.
type Executor struct {
	Pool   *pool.Pool
	Serial bool // tiles are whole tables, on one worker
	Settings
	Faults  Faults
	Watch   Stopwatch
	Applier store.Applier

	store    *store.Store
	frame    uint64 // counts frames, so that a func's panic is reported once in each
	batch    batch
	tiling   tiling
	shares   pool.Shares
	workers  []*worker
	buffers  []*store.Commands // the workers'
	pieces   pieces
	settling Settling
	audited  []readOnly
}

// Settings is what may change between frames.
type Settings struct {
	Seed     uint64
	TileRows int  // unless zero, the rows of a tile, and even a small scene is spread over the workers
	Auditing bool // in serial mode, writes through Get and Optional are sought
}

// Attach has the executor work on a scene, and both on a pool of so many workers.
func (x *Executor) Attach(st *store.Store, workers int) {
	if x.Serial {
		workers = 1
	}
	x.Pool = pool.New(workers)
	x.Pool.Keep()
	x.store, x.Applier.Store, st.Workers = st, st, x.Pool
	x.tiling.version = 0
	x.batch.clear()
}

// BeginFrame lets each func's panic be reported again.
func (x *Executor) BeginFrame(s Settings) {
	x.frame++
	x.Settings = s
}

// Prepare makes the query of f, and reports whether the scene accepted it.
func (x *Executor) Prepare(f *Func, step uint64) bool {
	return f.store == x.store || x.guard(f, step, func() {
		f.selection, f.store = store.NewQuery(x.store, f.Columns, f.Filters), x.store
	})
}

// Queue adds a call of f to the batch, and runs the batch if it cannot grow. ordinal
// seeds its random streams, and rowBytes is the width of the columns that the batch will touch.
func (x *Executor) Queue(f *Func, time *Time, ordinal uint64, rowBytes int) {
	if !x.Prepare(f, time.Step) {
		return
	}
	x.batch.add(f, time, ordinal, rowBytes)
	if len(x.batch.calls) == maxBatchCalls {
		x.runBatch()
	}
}

// Flush runs the calls that have been queued.
func (x *Executor) Flush() {
	if len(x.batch.calls) > 0 {
		x.runBatch()
	}
}

// Run makes a call of f as a batch of its own, and reports whether it returned on
// every tile. No calls may be queued.
func (x *Executor) Run(f *Func, time *Time, ordinal uint64, rowBytes int) (intact bool) {
	if !x.Prepare(f, time.Step) {
		return false
	}
	x.batch.add(f, time, ordinal, rowBytes)
	return x.runBatch()
}

func (x *Executor) runBatch() (intact bool) {
	defer x.endBatch()
	first := &x.batch.calls[0]
	if first.IsJob {
		x.Applier.Key, x.Applier.Columns = x.keyOf(first), first.Columns
	}
	intact = x.runTiles(first)
	if x.haveCommands() && (intact || !first.IsJob) {
		x.Watch.markSerial()
		x.guard(first.Func, first.Time.Step, func() { x.applyCommands(first) })
	}
	if first.Reducer != nil && intact {
		x.guard(first.Func, first.Time.Step, func() { first.Reducer.publish(x.store) })
	}
	return intact
}

func (x *Executor) applyCommands(first *Call) {
	if first.IsJob {
		x.Applier.ApplyJob(x.buffers)
		x.settle(first)
	} else {
		x.Applier.ApplyDespawns(x.buffers)
	}
}

func (x *Executor) haveCommands() bool {
	return slices.ContainsFunc(x.workers, func(w *worker) bool { return !w.tile.Commands.Empty() || len(w.tile.lates) > 0 })
}

func (x *Executor) endBatch() {
	for _, w := range x.workers {
		if !w.tile.Commands.Empty() {
			w.tile.Commands.Clear()
		}
		w.tile.lates = w.tile.lates[:0]
	}
	if x.Watch.Profiling {
		x.Watch.endBatch(&x.batch, x.workers, len(x.tiling.tiles))
	}
	x.batch.clear()
}

// runTiles reports whether every call returned.
func (x *Executor) runTiles(first *Call) (intact bool) {
	x.Watch.beginBatch(&x.batch)
	version := x.store.BeginReadOnly()
	defer x.store.EndReadOnly()
	moved := x.tiling.version != version
	x.tiling.bind(&x.batch, x.store, version)
	n := x.cut()
	if moved {
		x.Watch.markParallel()
	}
	if first.Reducer != nil {
		first.Reducer.reset(len(x.tiling.tiles))
	}
	if len(x.tiling.tiles) == 0 {
		return true
	}
	if len(first.copies) > 0 {
		if !x.guard(first.Func, first.Time.Step, func() { x.takeCopies(first.Func) }) {
			return false
		}
		x.Watch.markParallel()
	}
	defer func() { intact = x.collect(first, n) }() // also when a call exits the goroutine
	x.deal(x.tiling.strips(), n)
	x.Pool.Run(x, n)
	return false
}

// deal shares items among n workers.
func (x *Executor) deal(items, n int) {
	for len(x.workers) < n {
		w := &worker{id: len(x.workers), tile: Tile{x: x}, ahead: readAhead{table: -1}}
		x.workers, x.buffers = append(x.workers, w), append(x.buffers, &w.tile.Commands)
	}
	x.shares.Deal(items, n)
}

// collect readies n workers for the next batch, reports their crashes, the earliest
// first, and returns whether there were none.
func (x *Executor) collect(first *Call, n int) (intact bool) {
	var crashes []crash
	for _, w := range x.workers[:n] {
		crashes = append(crashes, w.crashes...)
		w.crashes, w.inTile, w.left = nil, false, 0
		w.tile.sources = w.tile.sources[:0]
		w.ahead.reset()
	}
	if len(crashes) > 1 {
		slices.SortStableFunc(crashes, func(a, b crash) int { return cmp.Compare(a.call.place, b.call.place) })
	}
	for _, c := range crashes {
		x.report(c.call.Func, c.fault)
	}
	if x.audited != nil {
		x.endAudit(first)
	}
	return len(crashes) == 0
}

// report adds the first fault of f in a frame, and drops the others.
func (x *Executor) report(f *Func, fault *Fault) {
	if f.faultFrame == x.frame {
		return
	}
	f.faultFrame = x.frame
	x.Faults.Add(fault)
	if fault.Stack != nil && x.Faults.torn == nil {
		x.Faults.torn = fault
	}
}

// guard runs code for f on the goroutine that ticks, and reports if it returned.
func (x *Executor) guard(f *Func, step uint64, fn func()) (returned bool) {
	defer func() {
		if !returned {
			x.report(f, f.Owner.Crashed(step, recover()))
		}
	}()
	fn()
	return true
}
