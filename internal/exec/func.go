package exec

import (
	"context"
	"reflect"
	"runtime/pprof"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/internal/store"
)

// Time is phases.Time, which describes its fields.
type Time struct {
	Delta     time.Duration
	Dt        float64
	RealDelta time.Duration
	Elapsed   time.Duration
	Step      uint64
	Alpha     float64
	Replaying bool
}

// Owner is the system or observer under whose name code is timed, fails and draws random numbers.
type Owner struct {
	Name  string
	Phase int

	// These are for the profile, and safe from any goroutine.
	Calls     atomic.Uint64
	Spent     atomic.Int64 // nanoseconds
	OnWorkers atomic.Int64 // the part of Spent that went to tiles and to Parallel

	key    uint64 // the hash of the name
	labels context.Context
}

// Init names o.
func (o *Owner) Init(name string, phase int, phaseName string) {
	o.Name, o.Phase, o.key = name, phase, nameKey(name)
	o.labels = pprof.WithLabels(context.Background(), pprof.Labels("system", name, "phase", phaseName))
}

// ClearFigures zeroes what the profile knows of o.
func (o *Owner) ClearFigures() {
	o.Calls.Store(0)
	o.Spent.Store(0)
	o.OnWorkers.Store(0)
}

// Func is code that runs on tiles: a Rows system, a job or the fold of a Reduce.
type Func struct {
	Owner   *Owner
	Run     func(t *Tile)
	Columns []reflect.Type
	Filters []store.Filter
	Except  [][]store.Filter // it skips the tables that pass any of these
	IsJob   bool
	Reducer Reducer // nil unless it is a fold

	copies []componentCopy // one for each type that a job Sees
	queued int             // its calls in the current batch
	binding
	wantsEntities atomic.Bool // it has asked for the entities of a whole tile
	pace          pace
	sample        sample
	faultFrame    uint64 // the last frame in which its panic was reported
}

// Types lists the components and resources that f names.
func (f *Func) Types() (types []reflect.Type) {
	types = append(append(types, f.Columns...), store.FilterTypes(f.Filters)...)
	for _, c := range f.copies {
		types = append(types, c.of())
	}
	if f.Reducer != nil {
		types = append(types, f.Reducer.Result())
	}
	return types
}
