package run

import (
	"slices"
	"time"
)

// audience is all that watches a runtime.
type audience struct {
	Probes    []*Probe
	observers []*Observer
	Profiling bool          // the meters count
	replayed  time.Duration // the time in all replays, which no observer's meter counts

	// These are guarded by the runtime's lock.
	meters  []*Meter
	columns []Column
}

// Observer hears what happens to a run. Its funcs, any of which may be nil, are
// called by whoever holds the loop. An error from one joins the frame's faults.
type Observer struct {
	// Name, unless empty, lists the observer in the profile.
	Name  string
	meter *Meter

	// Correct may take the run back and forth before a frame, to put late input in.
	Correct func(f Frame) error
	// Settled returns the last step that Correct will never change.
	Settled func() uint64
	// BeforeFrame is called when a frame has been planned, before the inbox is
	// delivered. The ledger does not count the frame yet.
	BeforeFrame func(f Frame) error
	// BeforeStep is called ahead of each step but those of a Replay. The steps stay
	// fused, so it must not look at the scene; it may deliver events.
	BeforeStep func(step uint64)
	// Input hears each input, as it takes effect.
	Input func(in Input)
	// Delivered is called after the inbox has been delivered, and after all the
	// calls of BeforeStep, when no reader has had those inputs yet.
	Delivered func()
	// AfterFrame is called when the ledger counts the frame, with the steps that
	// ran. After ErrDone the loop has stopped by then.
	AfterFrame func(f Frame) error
	// Failed is called after AfterFrame with the frame's faults, if it had any.
	Failed func(err error)
	// BeforeDo and AfterDo are called around the func of a Do.
	BeforeDo, AfterDo func()
	// Jumped is called for a load, a rewind or a rollback, which may not be complete yet.
	Jumped func()
	// Started is called after each successful Start of the loop, and Stopping ahead
	// of the Shutdown systems.
	Started, Stopping func()
}

// Observe adds an observer.
func (r *Runtime) Observe(o *Observer) (cancel func()) {
	if cancel = enlist(&r.observers, o); o.Name == "" {
		return cancel
	}
	o.meter = &Meter{Name: o.Name}
	return r.metered(o.meter, cancel)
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

func (r *Runtime) tellFrame(f *Frame, pick func(o *Observer) func(Frame) error) (err error) {
	for _, o := range r.observers {
		switch fn := pick(o); {
		case fn == nil:
		case o.meter == nil || !r.Profiling:
			err = Join(err, fn(*f))
		default:
			start, replayed := time.Now(), r.replayed
			err = Join(err, fn(*f))
			o.meter.Spent.Add(int64(time.Since(start) - (r.replayed - replayed)))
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
