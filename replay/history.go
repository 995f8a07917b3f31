package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/loop"
)

// maxWaiting bounds the inputs that have been accepted and not yet read.
const maxWaiting = 1 << 16

// History keeps the last steps of a run, to go back to them or to put late input
// into them. Make one with [NewHistory].
//
// It keeps a snapshot from the end of each frame that ran a step, and the events
// and switches that reached each step. To get to a step it restores the snapshot before, and
// runs FixedUpdate alone, with Replaying set. So what Update, LateUpdate or a Do
// wrote to the scene since that snapshot is not written again, and an event must
// not be changed once it has been sent or emitted.
//
// Start and [Load] make it forget the past.
type History struct {
	loop  parts
	reach uint64 // in steps

	mu      sync.Mutex
	oldest  uint64
	arrived []timedInput // since the last frame began
	waiting int          // those, and the ones in future
	closed  bool

	// These belong to whoever holds the loop.
	timeline
	future   map[uint64][]any // from SendAt, by step
	observer run.Observer
	cancel   func()
	fixed    time.Duration // the length of the steps of the last frame
	edited   bool          // a Do has run since the last snapshot
	fault    error         // from inside a burst
}

type timedInput struct {
	step  uint64
	event any
}

// NewHistory begins to keep the last so many steps of l, which is started. It
// takes up to one snapshot for each step, and one more after a Do, and reuses
// their memory. A scene that cannot be copied is an error here, or later the
// fault of a frame.
func NewHistory(l *loop.RuntimeLoop, steps int) (*History, error) {
	p, err := open(l)
	if err == nil && steps < 1 {
		err = fmt.Errorf("it would reach back %d steps; give 1 or more", steps)
	}
	h := &History{loop: p, reach: uint64(steps), future: map[uint64][]any{}}
	if err == nil {
		err = p.whileRunning(context.Background(), h.begin)
	}
	if err != nil {
		return nil, failed("keep a history", err)
	}
	return h, nil
}

func (h *History) begin() error {
	h.forget(h.loop.runtime.Step())
	if err := h.keep(); err != nil {
		return err
	}
	h.observer = run.Observer{
		Name: "history", Correct: h.correct, Settled: h.settled, BeforeStep: h.beforeStep, Input: h.logInput, AfterFrame: h.afterFrame,
		AfterDo: func() { h.edited = true }, Jumped: func() { h.forget(h.loop.runtime.Step()) }, Started: h.started,
	}
	h.cancel = h.loop.inner.Observe(&h.observer)
	return nil
}

// Oldest returns the earliest step that [History.Rewind] and [History.SendAt]
// take. It is safe from any goroutine and from inside a system.
func (h *History) Oldest() uint64 {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.oldest
}

// SendAt queues an event for the fixed step whose Time.Step is step. It is safe
// from any goroutine and from inside a system.
//
// If that step is yet to run, the event waits for it. If it has run, the next
// frame first goes back, once for all such events, and returns to the present
// with them in place; the ledger is as it was. Either way the step reads it after
// the events from elsewhere, in the order of the calls. Readers in Update and
// LateUpdate hear it once, and nothing else from the steps that ran again.
//
// It fails with [ErrTooOld], or as Send does; 65,536 events can wait.
func (h *History) SendAt(step uint64, event any) error {
	err := h.loop.checkReadable(event)
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case h.closed:
		err = errClosed
	case !h.loop.IsRunning():
		err = loop.ErrNotRunning
	case err != nil:
	case step < h.oldest:
		err = tooOld(h.oldest)
	case h.waiting >= maxWaiting:
		err = loop.ErrInboxFull
	default:
		h.arrived = append(h.arrived, timedInput{step, event})
		h.waiting++
		return nil
	}
	return failed(fmt.Sprint("send at step ", step), err)
}

var errClosed = errors.New("the history is closed")

func tooOld(oldest uint64) error {
	return fmt.Errorf("it is %w, as the history begins at step %d; give NewHistory more steps", ErrTooOld, oldest)
}

// Close stops keeping the history, and drops it with the events that wait in it.
// Closing twice is harmless.
func (h *History) Close() error {
	return failed("close the history", h.loop.inner.Hold(context.Background(), func() error {
		h.cancel()
		h.timeline, h.future = timeline{}, nil
		h.mu.Lock()
		defer h.mu.Unlock()
		h.closed, h.arrived = true, nil
		return nil
	}))
}

func (h *History) started() {
	clear(h.future)
	h.mu.Lock()
	h.arrived, h.waiting = nil, 0
	h.mu.Unlock()
	h.forget(0)
}

// forget begins again at the given step. The next frame takes the first snapshot,
// and reports the events that waited for a step which is now past.
func (h *History) forget(now uint64) {
	h.restart(now)
	h.mu.Lock()
	defer h.mu.Unlock()
	h.oldest = now
	for _, step := range slices.Sorted(maps.Keys(h.future)) {
		if step >= now {
			break
		}
		for _, event := range h.future[step] {
			h.arrived = append(h.arrived, timedInput{step, event})
		}
		delete(h.future, step)
	}
}

// settled returns the earliest step that the history may yet go back to.
func (h *History) settled() uint64 {
	h.mu.Lock()
	defer h.mu.Unlock()
	step := h.oldest
	for _, in := range h.arrived {
		step = min(step, in.step) // it was accepted before oldest moved on
	}
	return step
}

// logInput leaves out what changes no step, which would pile up while time stands still.
func (h *History) logInput(in run.Input) {
	step := h.loop.runtime.Step()
	if h.loop.runtime.ReachesSteps(in) && !repeatsSwitch(h.inputs[step], in) {
		h.inputs[step] = append(h.inputs[step], in)
	}
}

// repeatsSwitch reports whether in is the same as the last switch of its system in log.
func repeatsSwitch(log []run.Input, in run.Input) bool {
	for i := len(log) - 1; i >= 0 && in.Kind == run.Switched; i-- {
		if log[i].System == in.System {
			return log[i].On == in.On
		}
	}
	return false
}

// correct puts late input into the steps that it was meant for.
func (h *History) correct(f run.Frame) error {
	var err error
	if now := h.loop.runtime.Step(); now != h.now {
		h.forget(now) // steps have run without the loop
	}
	if len(h.moments) == 0 || h.edited && f.Steps > 0 {
		err = h.keep()
	}
	err = run.Join(err, h.takeArrivals())
	h.fixed = f.Fixed
	return err
}

// beforeStep delivers the events that waited for a step.
func (h *History) beforeStep(step uint64) {
	if events := h.future[step]; len(events) > 0 {
		delete(h.future, step)
		h.release(len(events))
		for _, event := range events {
			h.fault = cmp.Or(h.fault, h.loop.runtime.Deliver(event))
		}
	}
}

func (h *History) release(events int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.waiting -= events
}

func (h *History) afterFrame(f run.Frame) error {
	err := h.fault
	h.fault = nil
	if f.Steps == 0 || !h.loop.IsRunning() {
		return err
	}
	h.now = h.loop.runtime.Step()
	h.mu.Lock()
	h.oldest = max(h.oldest, h.now-min(h.now, h.reach))
	h.mu.Unlock()
	h.dropBefore(h.settled())
	return run.Join(err, h.keep())
}

// keep takes a snapshot of the present.
func (h *History) keep() error {
	h.loop.runtime.TakeSwitches()
	h.edited = false
	if err := h.add(h.loop, h.fixed); err != nil {
		h.forget(h.now)
		return fmt.Errorf("replay: the history has lost its past: %w", err)
	}
	return nil
}
