package run

import (
	"math"
	"slices"
	"sync/atomic"
	"time"
)

// Probe looks at the scene between fixed steps, and leaves the steps between
// two looks fused. Its errors and panics are faults under its name.
type Probe struct {
	Name  string
	Every uint64 // at least 1
	// Take is called after Startup; at the start of the next frame if the probe
	// joins a run, or the run has been replaced; whenever the number of completed
	// steps is a multiple of Every; and ahead of the Shutdown systems, even if that
	// step has been taken, since Update or a Do may have changed it.
	Take func(step uint64, elapsed time.Duration) error
	// Undo says that what was taken at this step or later is void, and will be
	// taken again as the run gets there. With math.MaxUint64, the run has been
	// replaced. A probe without Undo is never called twice in a row for one step.
	Undo func(step uint64)
	// Done, unless nil, is called after the last Take of a run.
	Done func() error

	Next  uint64 // the first step that it has not taken; zero before its first Take
	Meter *Meter
}

// AddProbe adds a probe.
func (r *Runtime) AddProbe(p Probe) (remove func()) {
	p.Meter = &Meter{Name: p.Name, Every: p.Every}
	return r.metered(p.Meter, enlist(&r.Probes, &p))
}

// Undo tells the probes that the steps from this one on are void.
func (r *Runtime) Undo(step uint64) {
	for _, p := range r.Probes {
		if p.Undo != nil {
			p.Next = min(p.Next, step)
			p.Undo(step)
		}
	}
}

// Settled returns the last step whose state no History can change, or
// math.MaxUint64 if there is no History.
func (r *Runtime) Settled() uint64 {
	settled := uint64(math.MaxUint64)
	for _, o := range r.observers {
		if o.Settled != nil {
			settled = min(settled, o.Settled())
		}
	}
	return settled
}

// Meter is what the profile knows of a probe or an observer.
type Meter struct {
	Name  string
	Every uint64 // the steps between its looks at the scene; 0 for once in a frame
	Calls atomic.Uint64
	Spent atomic.Int64 // nanoseconds
}

// Meters lists the meters of the probes and the named observers. It is safe from any goroutine.
func (r *Runtime) Meters() []*Meter {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.meters
}

// metered lists m until the func that it returns is called, which also calls cancel.
func (r *Runtime) metered(m *Meter, cancel func()) func() {
	r.mu.Lock()
	defer r.mu.Unlock()
	unlist := enlist(&r.meters, m)
	return func() {
		cancel()
		r.mu.Lock()
		defer r.mu.Unlock()
		unlist()
	}
}

// Column is a number that a sampler reads from the scene, for play mode to plot.
type Column struct {
	Name string
	Read func() float64
}

// AddColumns adds columns, or replaces those of their names. They outlast a stop.
func (r *Runtime) AddColumns(columns ...Column) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, c := range columns {
		if i := slices.IndexFunc(r.columns, func(old Column) bool { return old.Name == c.Name }); i >= 0 {
			r.columns[i] = c
		} else {
			r.columns = append(r.columns, c)
		}
	}
}

// Columns lists the columns. It is safe from any goroutine.
func (r *Runtime) Columns() []Column {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.columns)
}
