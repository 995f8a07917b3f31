package run

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"
	"time"
)

// maxWaiting bounds the inputs that have been accepted and not yet read.
const maxWaiting = 1 << 16

// Timeline is the inside of a replay.History, which states the rules that it keeps.
type Timeline struct {
	loop  *Loop
	reach uint64 // in steps

	mu      sync.Mutex
	oldest  uint64
	arrived []timedInput // since the last frame began
	waiting int          // those, and the ones in future
	closed  bool

	// These belong to whoever holds the scene.
	past
	future   map[uint64][]any // from SendAt, by step
	observer Observer
	cancel   func()
	fixed    time.Duration // the length of the steps of the last frame
	edited   bool          // a Do has run since the last snapshot
}

type timedInput struct {
	step  uint64
	event any
}

// NewTimeline begins to keep the last so many steps. Call it inside Hold.
func (l *Loop) NewTimeline(steps uint64) (*Timeline, error) {
	r, h := l.Runtime, &Timeline{loop: l, reach: steps, future: map[uint64][]any{}}
	h.forget(r.Step())
	if err := h.keep(); err != nil {
		return nil, err
	}
	h.observer = Observer{
		Name: "history", Input: h.logInput, AfterFrame: h.afterFrame,
		AfterDo: func() { h.edited = true }, Jumped: func() { h.forget(r.Step()) }, Started: h.started,
	}
	unobserve, unlist := r.Observe(&h.observer), enlist(&r.timelines, h)
	h.cancel = func() {
		unobserve()
		unlist()
	}
	return h, nil
}

// Settled returns the last step whose state no timeline can change, or
// math.MaxUint64 if there is none.
func (r *Runtime) Settled() uint64 {
	settled := uint64(math.MaxUint64)
	for _, h := range r.timelines {
		settled = min(settled, h.settled())
	}
	return settled
}

// Oldest returns the earliest step that Rewind and SendAt take. It is safe from any goroutine.
func (h *Timeline) Oldest() uint64 {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.oldest
}

// SendAt queues an event, which is not nil, for a step. It is safe from any goroutine.
func (h *Timeline) SendAt(step uint64, event any) error {
	err := h.loop.Runtime.CheckReader(event)
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case h.closed:
		err = errClosed
	case !h.loop.Runtime.Running.Load():
		err = ErrNotRunning
	case err != nil:
	case step < h.oldest:
		err = tooOld(h.oldest)
	case h.waiting >= maxWaiting:
		err = ErrInboxFull
	default:
		h.arrived = append(h.arrived, timedInput{step, event})
		h.waiting++
		return nil
	}
	return err
}

var errClosed = errors.New("the history is closed")

func tooOld(oldest uint64) error {
	return fmt.Errorf("it is %w, as the history begins at step %d; give NewHistory more steps", ErrTooOld, oldest)
}

// Close drops the timeline, with the events that wait in it.
func (h *Timeline) Close() error {
	return h.loop.Hold(context.Background(), func() error {
		h.cancel()
		h.past, h.future = past{}, nil
		h.mu.Lock()
		defer h.mu.Unlock()
		h.closed, h.arrived = true, nil
		return nil
	})
}

func (h *Timeline) started() {
	clear(h.future)
	h.mu.Lock()
	h.arrived, h.waiting = nil, 0
	h.mu.Unlock()
	h.forget(0)
}

// forget begins again at the given step. The next frame takes the first snapshot,
// and reports the events that waited for a step which is now past.
func (h *Timeline) forget(now uint64) {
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
func (h *Timeline) settled() uint64 {
	h.mu.Lock()
	defer h.mu.Unlock()
	step := h.oldest
	for _, in := range h.arrived {
		step = min(step, in.step) // it was accepted before oldest moved on
	}
	return step
}

// logInput leaves out what changes no step, which would pile up while time stands still.
func (h *Timeline) logInput(in Input) {
	step := h.loop.Runtime.Step()
	if h.loop.Runtime.ReachesSteps(in) && !repeatsSwitch(h.inputs[step], in) {
		h.inputs[step] = append(h.inputs[step], in)
	}
}

// repeatsSwitch reports whether in is the same as the last switch of its system in log.
func repeatsSwitch(log []Input, in Input) bool {
	for i := len(log) - 1; i >= 0 && in.Kind == Switched; i-- {
		if log[i].System == in.System {
			return log[i].On == in.On
		}
	}
	return false
}

// rollBack puts late input into the steps that it was meant for, ahead of the frame f.
func (h *Timeline) rollBack(f *Frame) {
	r := h.loop.Runtime
	r.timed(h.observer.meter, func() {
		if r.Step() != h.now {
			h.forget(r.Step()) // steps have run without the loop
		}
		if len(h.moments) == 0 || h.edited && f.Steps > 0 {
			r.Exec.Faults.Add(h.keep())
		}
		if earliest := h.takeArrivals(); earliest < h.now {
			h.redoFrom(earliest)
		}
	})
	h.fixed = f.Fixed
}

// deliver delivers the events that waited for a step.
func (h *Timeline) deliver(step uint64) {
	if events := h.future[step]; len(events) > 0 {
		delete(h.future, step)
		h.release(len(events))
		for _, event := range events {
			h.loop.Runtime.Exec.Faults.Add(h.loop.Runtime.Deliver(event))
		}
	}
}

func (h *Timeline) release(events int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.waiting -= events
}

func (h *Timeline) afterFrame(f Frame) error {
	if f.Steps == 0 || !h.loop.Runtime.Running.Load() {
		return nil
	}
	h.now = h.loop.Runtime.Step()
	h.mu.Lock()
	h.oldest = max(h.oldest, h.now-min(h.now, h.reach))
	h.mu.Unlock()
	h.dropBefore(h.settled())
	return h.keep()
}

// keep takes a snapshot of the present.
func (h *Timeline) keep() error {
	h.loop.Runtime.TakeSwitches()
	h.edited = false
	if err := h.add(h.loop, h.fixed); err != nil {
		h.forget(h.now)
		return fmt.Errorf("replay: the history has lost its past: %w", err)
	}
	return nil
}
