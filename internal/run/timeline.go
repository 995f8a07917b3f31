package run

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"
	"time"
)

// maxWaiting bounds the inputs that a timeline has accepted and not yet delivered.
const maxWaiting = 1 << 16

var errTimelineClosed = errors.New("the history is closed")

func tooOld(oldest uint64) error {
	return fmt.Errorf("it is %w, as the history begins at step %d; give NewHistory more steps, or Confirm later", ErrTooOld, oldest)
}

// Timeline is the inside of a replay.History: the last steps of a run, and the input
// that waits for a step. A step is confirmed once it is before Oldest. Unless a
// method says otherwise, it is for whoever holds the loop.
type Timeline struct {
	loop  *Loop
	reach uint64 // in steps

	mu      sync.Mutex
	oldest  uint64
	present uint64  // the steps that are complete, as other goroutines may know it
	arrived []Timed // since the last frame began
	waiting int     // those, and the ones in future
	closed  bool
	retired bool // see Retire
	prediction

	past
	future  stepLists[any] // from SendAt
	taken   []Timed        // the memory of the last arrivals
	fixed   time.Duration  // the length of the steps of the last frame
	edited  bool           // a Do has run since the last moment
	written uint64         // what was settled at the end of the last frame
	replay  replay

	observer Observer
	cancel   func()
}

// Timed is an event for a given step.
type Timed struct {
	Step     uint64
	Event    any
	Replaces bool // it takes the place of the step's last input of its type
}

// NewTimeline begins to keep the last so many steps of a running loop.
func (l *Loop) NewTimeline(steps uint64) (*Timeline, error) {
	t := &Timeline{loop: l, reach: steps}
	t.replay.feed, t.predictedFrom = t.feed, math.MaxUint64
	t.forget(l.Runtime.Step())
	if err := t.Keep(); err != nil {
		return nil, err
	}
	t.observer = Observer{
		Name: "history", Input: t.logInput, Stopping: t.stopping,
		AfterDo: func() { t.edited = true }, Jumped: func() { t.forget(l.Runtime.Step()) }, Started: t.started,
	}
	unobserve, unlist := l.Runtime.Observe(&t.observer), enlist(&l.Runtime.timelines, t)
	t.cancel = func() {
		unobserve()
		unlist()
	}
	return t, nil
}

// Close drops the past, and the events that wait.
func (t *Timeline) Close() {
	t.cancel()
	t.past, t.future = past{}, stepLists[any]{}
	t.loop.Runtime.releaseConfirmed()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.closed, t.arrived = true, nil
}

// Retire takes no more input, and closes the timeline when the run next moves or starts.
// Until then its steps can still be looked at.
func (t *Timeline) Retire() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.retired, t.predictedFrom = true, math.MaxUint64
}

// Oldest returns the first step that is not confirmed. It is safe from any goroutine.
func (t *Timeline) Oldest() uint64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.oldest
}

// Confirm moves Oldest up to a step, at most to the present. It is safe from any goroutine.
func (t *Timeline) Confirm(step uint64) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.oldest = max(t.oldest, min(step, t.present))
}

// Send accepts an event, which is not nil. It is safe from any goroutine.
func (t *Timeline) Send(in Timed) error {
	r := t.loop.Runtime
	unreadable := r.CheckReader(in.Event)
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case t.closed || t.retired:
		return errTimelineClosed
	case !r.Running.Load():
		return ErrNotRunning
	case unreadable != nil:
		return unreadable
	case in.Step < t.oldest:
		return tooOld(t.oldest)
	case t.waiting >= maxWaiting:
		return ErrInboxFull
	}
	t.arrived = append(t.arrived, in)
	t.waiting++
	return nil
}

// settled returns the first step that may yet run again: all before it are confirmed,
// and have had their input.
func (t *Timeline) settled() uint64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	step := t.oldest
	if t.heldEnd != 0 {
		step = min(step, t.heldEnd-1)
	}
	for _, in := range t.arrived {
		step = min(step, in.Step) // it was accepted before oldest moved on
	}
	return step
}

func (t *Timeline) started() {
	if t.retired {
		t.Close()
		return
	}
	t.future = stepLists[any]{}
	t.mu.Lock()
	t.arrived, t.waiting = nil, 0
	t.mu.Unlock()
	t.forget(0)
}

// forget begins again at the given step. The next frame takes the first moment,
// and reports the events that waited for a step which is now past.
func (t *Timeline) forget(now uint64) {
	t.restart(now)
	t.written = now
	t.mu.Lock()
	defer t.mu.Unlock()
	t.oldest, t.present, t.heldEnd = now, now, 0
	for _, step := range slices.Sorted(maps.Keys(t.future.of)) {
		if step >= now {
			break
		}
		for _, event := range t.future.of[step] {
			t.arrived = append(t.arrived, Timed{Step: step, Event: event})
		}
		t.future.drop(step)
	}
}

// follow forgets the past if steps have run without the loop.
func (t *Timeline) follow() {
	if now := t.loop.Runtime.Step(); now != t.now {
		t.forget(now)
	}
}

// rollBack puts late input in ahead of a frame, and lets readers have the events that are then confirmed.
func (r *Runtime) rollBack(f *Frame) {
	if len(r.timelines) == 0 {
		return
	}
	for _, t := range r.timelines {
		t.beginFrame(f)
	}
	r.releaseConfirmed()
}

// keepFrame has the timelines keep a frame that the ledger has counted.
func (r *Runtime) keepFrame(f *Frame) {
	for _, t := range r.timelines {
		t.endFrame(f)
	}
}

// beginFrame puts late input into the steps that it was meant for.
func (t *Timeline) beginFrame(f *Frame) {
	r := t.loop.Runtime
	r.timed(t.observer.meter, func() {
		t.follow()
		if len(t.moments) == 0 || t.edited && f.Steps > 0 {
			r.Exec.Faults.Add(t.Keep())
		}
		t.takeArrivals()
	})
	if !t.ended() {
		t.fixed = f.Fixed
	}
	if t.retired {
		t.Close()
	}
}

func (t *Timeline) setPresent(step uint64) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.present = step
}

// endFrame takes a moment after a frame that the ledger has counted.
func (t *Timeline) endFrame(f *Frame) {
	r := t.loop.Runtime
	if !r.Running.Load() {
		return
	}
	t.now = r.Step()
	t.Confirm(t.now - min(t.now, t.reach))
	settled := t.settled()
	if r.IsRecorded() {
		// A recording is yet to hash the frames that have been confirmed since the last.
		settled, t.written = min(t.written, settled), settled
	}
	t.dropBefore(settled)
	if f.Steps > 0 {
		r.timed(t.observer.meter, func() { r.Exec.Faults.Add(t.Keep()) })
	}
}

// stopping keeps the run as its Shutdown systems find it, for those who look at its last steps.
func (t *Timeline) stopping() {
	if t.loop.inFrame {
		t.now = t.loop.Runtime.Step()
	}
	if i := len(t.moments) - 1; i >= 0 && (t.moments[i].Step != t.now || t.moments[i].stale || t.edited) {
		_ = t.Keep() // it then forgets the past, which is all that the error would say
	}
}

// Keep takes a moment of the present.
func (t *Timeline) Keep() error {
	t.follow()
	t.loop.Runtime.TakeSwitches()
	t.edited = false
	if err := t.add(t.loop, t.fixed); err != nil {
		t.forget(t.now)
		return lostPast(err)
	}
	return nil
}

func lostPast(cause error) error {
	return fmt.Errorf("replay: the history has lost its past: %w", cause)
}

// Timelines lists the timelines of a run.
func (r *Runtime) Timelines() []*Timeline { return r.timelines }

// Settled returns the last step whose state no timeline can change, or
// math.MaxUint64 if there is none.
func (r *Runtime) Settled() uint64 {
	settled := uint64(math.MaxUint64)
	for _, t := range r.timelines {
		settled = min(settled, t.settled())
	}
	return settled
}

// CatchUp rolls back now, between frames, for the late input that has been
// accepted. The next frame reports the faults, and ends the run if a step has.
func (l *Loop) CatchUp() {
	r := l.Runtime
	if len(r.timelines) == 0 || !r.Running.Load() || r.systemsAreRunning() {
		return
	}
	first := r.Now
	r.visitInSystems()
	defer r.visitAgain()
	for _, t := range r.timelines {
		t.follow()
		r.timed(t.observer.meter, t.takeArrivals)
	}
	if r.Now.Step < first.Step {
		l.Change(func(c *Clock) { c.takeBack(first.Step-r.Now.Step, first.Elapsed-r.Now.Elapsed) })
	}
}
