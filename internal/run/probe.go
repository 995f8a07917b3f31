package run

import (
	"slices"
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

	next  uint64 // the first step that it has not taken; zero before its first Take
	meter *meter
}

// AddProbe adds a probe.
func (r *Runtime) AddProbe(p Probe) (remove func()) {
	p.meter = newMeter(p.Name, p.Every)
	var unlist func()
	r.changePlans(func() { unlist = enlist(&r.probes, &p) })
	return r.metered(p.meter, unlist)
}

// due leaves out the steps that a replay passes on its way to those that change.
func (p *Probe) due(step uint64) bool { return step%p.Every == 0 && p.next != 0 && step >= p.next }

// undoProbes tells the probes that the steps from this one on are void.
func (r *Runtime) undoProbes(step uint64) {
	for _, p := range r.probes {
		if p.Undo != nil {
			p.next = min(p.next, step)
			p.Undo(step)
		}
	}
}

func (r *Runtime) restartProbes() {
	for _, p := range r.probes {
		p.next = 0
	}
}

func (r *Runtime) takeFirstProbes() {
	for _, p := range r.probes {
		if p.next == 0 {
			r.take(p)
		}
	}
}

func (r *Runtime) finishProbes() {
	for _, p := range r.probes {
		if p.Undo != nil || p.next != r.Now.Step+1 {
			r.take(p)
		}
		if p.Done != nil {
			r.guardProbe(p, p.Done)
		}
	}
}

func (r *Runtime) take(p *Probe) {
	now := r.Now
	p.next = now.Step + 1
	r.guardProbe(p, func() error { return p.Take(now.Step, now.Elapsed) })
	if r.measuring != nil {
		p.meter.Calls.Add(1)
	}
}

func (r *Runtime) guardProbe(p *Probe, fn func() error) {
	r.guard(&p.meter.Owner, func() (err error) {
		r.WithCurrentReduces(func() { err = fn() })
		return err
	})
	if r.measuring != nil {
		p.meter.Spent.Add(int64(r.Exec.Watch.Lap()))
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
