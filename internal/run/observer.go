package run

import (
	"slices"
	"sync"
	"time"

	"github.com/tactus/tactus/internal/exec"
)

// audience is all that watches a runtime.
type audience struct {
	observers     []*Observer
	measuring     *profiler     // nil unless the present frame is profiled
	began         time.Duration // when that frame did, by exec.Clock
	replayed      time.Duration // the time in all replays, which no observer's meter counts
	warnOfElapsed sync.Once

	// These are written under the runtime's mu.
	probes  []*Probe
	meters  []*meter
	columns []Column
}

// meter is what the profile knows of a probe or an observer.
type meter struct {
	exec.Owner
	every uint64 // the steps between its looks at the scene; 0 for once in a frame
}

// Observer hears what happens to a run. Its funcs, any of which may be nil, are
// called by whoever holds the loop. An error from one joins the frame's faults.
type Observer struct {
	// Name, unless empty, lists the observer in the profile.
	Name  string
	meter *meter

	// BeforeFrame is called when a frame is due, before the inbox is
	// delivered. The ledger does not count the frame yet.
	BeforeFrame func(f Frame) error
	// BeforeStep is called ahead of each step but those that run again. The steps stay
	// fused, so it must not look at the scene; it may deliver events.
	BeforeStep func(step uint64)
	// Input hears each input, as it takes effect.
	Input func(in Input)
	// Delivered is called after the inbox has been delivered, and after all the
	// calls of BeforeStep, when no reader has had those inputs yet.
	Delivered func()
	// AfterSteps is called between a frame's steps and its Update.
	AfterSteps func()
	// AfterFrame is called when the ledger counts the frame, with the steps that
	// ran. After ErrDone the loop has stopped by then.
	AfterFrame func(f Frame) error
	// Failed is called after AfterFrame with the frame's faults, if it had any.
	Failed func(err error)
	// BeforeDo and AfterDo are called around the func of a Do.
	BeforeDo, AfterDo func()
	// Jumped is called for a load, a rewind or a rollback, which may not be complete yet.
	Jumped func()
	// RolledBack is called for a rollback, with the first step that may now go differently.
	RolledBack func(step uint64)
	// Corrected is called when a rollback is complete, in place of Jumped. For an
	// observer that has it, timelines keep the scene of each frame until it is settled.
	Corrected func(t *Timeline, c *Correction)
	// Started is called after each successful Start of the loop, and Stopping ahead
	// of the Shutdown systems.
	Started, Stopping func()
}

// Observe adds an observer.
func (r *Runtime) Observe(o *Observer) (cancel func()) {
	unlist := enlist(&r.observers, o)
	if o.Name == "" {
		return unlist
	}
	o.meter = newMeter(o.Name, 0)
	return r.metered(o.meter, unlist)
}

func newMeter(name string, every uint64) *meter {
	m := &meter{every: every}
	m.Init(name, int(FixedUpdate), FixedUpdate.String())
	return m
}

// metered lists m until the func that it returns is called, which also calls cancel under mu.
func (r *Runtime) metered(m *meter, cancel func()) func() {
	var unlist func()
	r.changePlans(func() { unlist = enlist(&r.meters, m) })
	return func() {
		r.changePlans(func() {
			cancel()
			unlist()
		})
	}
}

// enlist adds item to a list, and returns the func that takes it out. Both replace
// the list, so an item may cancel itself, or another, while the list is being called.
func enlist[T any](list *[]*T, item *T) (cancel func()) {
	*list = append(slices.Clip(*list), item)
	return func() {
		*list = slices.DeleteFunc(slices.Clone(*list), func(other *T) bool { return other == item })
	}
}

// Tell calls the func that pick chooses of each observer.
func (r *Runtime) Tell(pick func(o *Observer) func()) {
	for _, o := range r.observers {
		if fn := pick(o); fn != nil {
			fn()
		}
	}
}

func (r *Runtime) tellDelivered() {
	for _, o := range r.observers {
		if o.Delivered != nil {
			o.Delivered()
		}
	}
}

func (r *Runtime) tellFrame(f *Frame, pick func(o *Observer) func(Frame) error) {
	for _, o := range r.observers {
		if fn := pick(o); fn != nil {
			r.timed(o.meter, func() { r.Exec.Faults.Add(fn(*f)) })
		}
	}
}

// tellOutcome ends a frame for the observers, and returns err.
func (r *Runtime) tellOutcome(err error) error {
	for _, o := range r.observers {
		if o.meter != nil && r.measuring != nil {
			o.meter.Calls.Add(1)
		}
		if o.Failed != nil && err != nil && !IsDone(err) {
			o.Failed(err)
		}
	}
	return err
}

// Jumped tells the observers that the run has been changed other than by a frame
// or a Do: all of them but the one that did it, which may be nil.
func (r *Runtime) Jumped(by *Observer) {
	for _, o := range r.observers {
		if o != by && o.Jumped != nil {
			o.Jumped()
		}
	}
}

// tellRollback tells the observers but by that the steps from the given one on will run again.
func (r *Runtime) tellRollback(by *Observer, step uint64) {
	for _, o := range r.observers {
		if o != by && o.Jumped != nil && o.Corrected == nil {
			o.Jumped()
		}
		if o.RolledBack != nil {
			o.RolledBack(step)
		}
	}
}

// IsRecorded reports whether an observer keeps a record of the steps.
func (r *Runtime) IsRecorded() bool {
	return slices.ContainsFunc(r.observers, func(o *Observer) bool { return o.Corrected != nil })
}

func (r *Runtime) tellCorrected(t *Timeline, c *Correction) {
	for _, o := range r.observers {
		if o.Corrected != nil {
			o.Corrected(t, c)
		}
	}
}
