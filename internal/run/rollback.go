package run

import (
	"context"
	"fmt"
	"slices"
	"time"
)

// Rewind takes the run back to when step fixed steps were complete.
func (h *Timeline) Rewind(step uint64) error {
	r := h.loop.Runtime
	return r.withLock(context.Background(), visitorInSystems, func() error {
		switch now, oldest := r.Step(), h.Oldest(); {
		case !r.Running.Load():
			return ErrNotRunning
		case h.future == nil:
			return errClosed
		case step > now:
			return fmt.Errorf("the run is only at step %d", now)
		case len(h.moments) == 0 && step == now:
			return nil
		case step < oldest:
			return tooOld(oldest)
		case now != h.now:
			return tooOld(now)
		}
		return h.rewind(step)
	})
}

func (h *Timeline) rewind(step uint64) error {
	i, r := h.first(step), h.loop.Runtime
	m := h.moments[i]
	state, err := h.goTo(m, step)
	if err != nil {
		return err
	}
	state.Unread = slices.Concat(unreadIn(state.Unread, true), stillUnread(state.Unread, r.Unread()))
	r.SetState(state)
	r.Jumped(&h.observer)
	h.loop.Change(func(c *Clock) { c.SetLedger(&m.Clock) })
	if step == m.Step {
		h.cutAfter(i, step)
		h.edited = false
		return nil
	}
	// The step lay inside a burst, so the ledger never stood there. It counts the
	// steps up to it as Advance would.
	h.fixed = h.moments[i+1].fixed
	h.runAgain(m, step, h.fixed)
	h.loop.Change(func(c *Clock) { c.Grant(int(r.Step()-m.Step), h.fixed) })
	h.cutAfter(i, step)
	if !r.Done {
		r.Exec.Faults.Add(h.keep())
	}
	return r.outcome(r.stopIfEnded())
}

// takeArrivals sorts the events from SendAt, and returns the earliest step that a late
// one is for, or else the present.
func (h *Timeline) takeArrivals() (earliest uint64) {
	r := h.loop.Runtime
	h.mu.Lock()
	arrived := h.arrived
	h.arrived = nil
	h.mu.Unlock()

	r.ListReaders()
	earliest = h.now
	var lost []timedInput
	for _, in := range arrived {
		if in.step >= h.now {
			h.future[in.step] = append(h.future[in.step], in.event)
			continue
		}
		h.release(1)
		if h.before(in.step) < 0 {
			lost = append(lost, in)
			continue
		}
		h.inputs[in.step], earliest = append(h.inputs[in.step], Input{Event: in.event}), min(earliest, in.step)
		r.Requeue(in.event, false)
	}
	if lost != nil {
		task := fmt.Sprintf("deliver a %T to step %d", lost[0].event, lost[0].step)
		if len(lost) > 1 {
			task += fmt.Sprintf(", nor %d more events", len(lost)-1)
		}
		r.Exec.Faults.Add(fmt.Errorf("replay: cannot %s: it is %w, as the history began again at step %d", task, ErrTooOld, h.Oldest()))
	}
	return earliest
}

// redoFrom goes back to a step and returns, taking the snapshots on the way anew.
func (h *Timeline) redoFrom(step uint64) {
	i, r := h.before(step), h.loop.Runtime
	m := h.moments[i]
	state, err := h.goTo(m, step)
	if err != nil {
		r.Exec.Faults.Add(err)
		return
	}
	r.RollBack(state)
	r.Jumped(&h.observer)
	for _, o := range r.observers {
		if o.RolledBack != nil {
			o.RolledBack(step)
		}
	}
	for _, next := range h.moments[i+1:] {
		h.runAgain(m, next.Step, next.fixed)
		if r.Done || !r.Running.Load() {
			return // with the late input, the run ends here
		}
		if next.Step == m.Step {
			h.redo(h.inputs[m.Step][m.sent:next.sent])
		} else {
			h.redo(h.inputs[next.Step][:next.sent])
		}
		if err := next.Take(r, State{RunState: r.withStepsRedone(next.RunState), Clock: next.Clock}); err != nil {
			r.Exec.Faults.Add(fmt.Errorf("replay: the history has lost its past: %w", err))
			defer h.forget(h.now)
		}
		m = next
	}
	h.redo(h.inputs[h.now][m.sent:])
}

// goTo restores a moment's scene, in order to change what came after a step, and
// returns the state that goes with it.
func (h *Timeline) goTo(m *moment, step uint64) (RunState, error) {
	state, restoreScene := m.Open(h.loop.Runtime)
	err := restoreScene()
	if err == nil {
		h.loop.Runtime.undoProbes(step + 1)
	}
	return state.RunState, err
}

// runAgain runs the steps from a moment, where the run is, up to a step of the
// frame that followed.
func (h *Timeline) runAgain(from *moment, until uint64, fixed time.Duration) {
	if until == from.Step {
		return
	}
	known := from.sent
	h.loop.Runtime.runAgain(int(until-from.Step), fixed, func(step uint64) {
		h.redo(h.inputs[step][known:])
		known = 0
	})
}

func (h *Timeline) redo(inputs []Input) {
	for _, in := range inputs {
		h.loop.Runtime.Redo(in)
	}
}

// unreadIn returns the queues of the readers in FixedUpdate, or of the others.
func unreadIn(queues []Unread, fixed bool) []Unread {
	return slices.DeleteFunc(slices.Clone(queues), func(u Unread) bool { return u.Fixed != fixed })
}

// stillUnread returns what readers outside FixedUpdate had yet to hear then, and
// have not heard since.
func stillUnread(then, now []Unread) (queues []Unread) {
	for _, old := range unreadIn(then, false) {
		for _, u := range now {
			if heard := u.Heard - old.Heard; u.Reader == old.Reader && heard < uint64(len(old.Events)) {
				old.Events = old.Events[heard:]
				queues = append(queues, old)
			}
		}
	}
	return queues
}
