package exec

import (
	"reflect"

	"github.com/tactus/tactus/internal/store"
)

// blockRows is how many rows of a table a Reduce folds into one part. The bits
// of users' sums depend on it, so it never changes.
const blockRows = 1024

// Reducer is a [Reduction] of any type.
type Reducer interface {
	// Result returns the type of the resource.
	Result() reflect.Type
	// PutBack undoes what [Executor.ReduceAside] has done to the resource.
	PutBack(st *store.Store)

	reset(blocks int)
	publish(st *store.Store)
	setAside(st *store.Store)
}

// Reduction is the part of a Reduce that surrounds its folds.
type Reduction[R any] struct {
	Merge func(total *R, part R)
	Parts []R // one for each tile

	total R    // here, so that Merge can have its address without an allocation
	aside bool // setAside has been called, and PutBack has not
	had   bool // the scene had the resource then
	kept  R    // its value then
}

func (red *Reduction[R]) reset(blocks int) { red.Parts = zeros(red.Parts, blocks) }

// publish merges the parts and sets the resource.
func (red *Reduction[R]) publish(st *store.Store) {
	var zero R
	red.total = zero
	for _, part := range red.Parts {
		red.Merge(&red.total, part)
	}
	store.SetResource(st, red.total)
}

// Result implements [Reducer].
func (red *Reduction[R]) Result() reflect.Type { return reflect.TypeFor[R]() }

func (red *Reduction[R]) setAside(st *store.Store) {
	stored, had := st.Resource(red.Result()).(*R)
	red.aside, red.had = true, had
	if had {
		red.kept = *stored
	}
}

// PutBack implements [Reducer].
func (red *Reduction[R]) PutBack(st *store.Store) {
	var zero R
	if red.aside && red.had {
		store.SetResource(st, red.kept)
	} else if red.aside {
		st.RemoveResource(red.Result())
	}
	red.aside, red.kept = false, zero
}

// ReduceAside runs a Reduce outside the schedule, and keeps its resource's old value
// until PutBack. Its despawns are dropped, and its time is left to whoever asked.
func (x *Executor) ReduceAside(f *Func, time *Time) {
	if !x.Prepare(f, time.Step) {
		return
	}
	profiling := x.Watch.Profiling
	x.Watch.Profiling = false
	defer func() {
		x.endBatch()
		x.Watch.Profiling = profiling
	}()
	x.batch.add(f, time, time.Step, 0)
	if x.runTiles(&x.batch.calls[0]) {
		f.Reducer.setAside(x.store)
		x.guard(f, time.Step, func() { f.Reducer.publish(x.store) })
	}
}
