package phases

//go:generate go run ../internal/arity arity.tmpl arity_gen.go

import (
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/exec"
	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/seed"
	"github.com/tactus/tactus/internal/store"
	"github.com/tactus/tactus/random"
)

// Rows is what a [Rows2] func is given beside its columns. It is good until
// that func returns. Row numbers are indexes into those columns.
type Rows struct {
	Time

	tileDoor
	tile *exec.Tile
	job  Job // wraps these Rows

	streams     []random.Stream
	streamsCall uint64 // the tile's Calls when they were seeded
}

type tileDoor = seam.Door[*exec.Tile]

// rowsOf returns the face of t, ready for its current call.
func rowsOf(t *exec.Tile) *Rows {
	r, ok := t.Face.(*Rows)
	if !ok {
		r = newRows(t)
	}
	r.Time = Time(t.Call.Time)
	return r
}

func newRows(t *exec.Tile) *Rows {
	padded := new(struct {
		Rows
		_ [128]byte // keeps workers off each other's cache lines
	})
	r := &padded.Rows
	r.tileDoor, r.tile, r.job.Rows, t.Face = seam.NewDoor(t), t, r, r
	return r
}

// Entity returns the entity in row i.
func (r *Rows) Entity(i int) ecs.Entity { return r.tile.Entity(i) }

// Entities returns the entity of each row. Do not write to the result.
func (r *Rows) Entities() []ecs.Entity { return r.tile.Entities() }

// Despawn removes the entity in row i, as if when the system has seen all its
// rows, and before any plain code runs. Until then this func, and others that
// it is fused with, may be handed the row again, and must tolerate it. In a job
// it is a command like the others.
func (r *Rows) Despawn(i int) { r.tile.Despawn(i) }

// Streams returns a random stream for each row. A stream depends on the seed, the
// system's name, the step (or frame) and the entity alone. A second call in the same
// func gives the same slice, so the draws go on. In a marked func they are vector code.
func (r *Rows) Streams() []random.Stream {
	if t := r.tile; r.streamsCall != t.Calls {
		entities := t.Entities()
		r.streams, r.streamsCall = slices.Grow(r.streams[:0], len(entities))[:len(entities)], t.Calls
		seed.Entities(r.streams, t.Key(), entities)
	}
	return slices.Clip(r.streams)
}

// Rand returns a generator for row i, for what [Rows.Streams] lacks; it is several
// times slower, and has other numbers. It depends on the same things. Repeated calls
// for one row continue it, whatever other rows have drawn in between.
func (r *Rows) Rand(i int) *rand.Rand { return r.tile.Rand(i) }

// Optional returns the components of type C of the rows that the func was given,
// or nil if they have none. It works in Rows systems, Reduces and jobs, and costs
// no fusion. Do not write to the result.
func Optional[C any](r *Rows) []C { return exec.Optional[C](r.tile) }

// ReadResource returns the scene's resource of type R, or nil if it has none.
// Other workers read it at the same time, so do not write to it.
func ReadResource[R any](r *Rows) *R {
	resource, _ := r.tile.Store().Resource(reflect.TypeFor[R]()).(*R)
	return resource
}

// tiledSystem makes a system over the given columns, whose func complete fills in.
// It panics on the mistakes that ecs.Columns2 panics on.
func tiledSystem(kind run.Kind, isNil bool, columns []reflect.Type, filters []ecs.Filter, complete func(f *exec.Func)) System {
	column.MustBeComponents(columns...)
	own := make([]store.Filter, len(filters))
	for i, f := range filters {
		own[i] = store.Filter(f)
	}
	return blueprint(func(*Context) run.Body {
		if isNil {
			return run.Body{}
		}
		f := &exec.Func{Columns: columns, Filters: own, IsJob: kind == run.Job}
		complete(f)
		return run.Body{Kind: kind, Rows: f}
	})
}

func rowsSystem(kind run.Kind, isNil bool, columns []reflect.Type, filters []ecs.Filter, fn func(t *exec.Tile)) System {
	return tiledSystem(kind, isNil, columns, filters, func(f *exec.Func) { f.Run = fn })
}

// reduceSystem makes a Reduce whose fold is told its part.
func reduceSystem[R any](isNil bool, columns []reflect.Type, filters []ecs.Filter, fold func(t *exec.Tile, acc *R), merge func(total *R, part R)) System {
	column.MustBeValue(reflect.TypeFor[R](), "resource")
	return tiledSystem(run.Reduce, isNil || merge == nil, columns, filters, func(f *exec.Func) {
		red := &exec.Reduction[R]{Merge: merge}
		f.Reducer, f.Run = red, func(t *exec.Tile) { fold(t, &red.Parts[t.Number]) }
	})
}

// A generic func is compiled in its user's package, where the compiler inlines a
// func of an internal package only if it has done so in this package too.
var _ = []any{
	Rows1[int], Job1[int], Get[int], Optional[int], ReadResource[int], Targets[int], Sources[int],
	Spawn1[int], Add[int], Remove[int], Change[int, int], Link[int],
}
