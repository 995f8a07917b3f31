package replay

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tactus/tactus/internal/run"
)

// Rewind takes the run back to when step fixed steps were complete, and forgets
// what came after: the scene, the events, the switches and the ledger are as they were
// then. The settings, the pause, and the events and switches from outside that
// have not reached a frame stay. Readers in Update and LateUpdate hear nothing twice.
//
// It fails with [ErrTooOld], and for a step that has not been reached. If systems
// fault on the way, it completes and returns their faults.
func (h *History) Rewind(step uint64) error {
	return failed(fmt.Sprint("rewind to step ", step), h.loop.whileRunning(context.Background(), func() error {
		switch now, oldest := h.loop.runtime.Step(), h.Oldest(); {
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
	}))
}

func (h *History) rewind(step uint64) error {
	i, rt := h.first(step), h.loop.runtime
	m := h.moments[i]
	state, err := h.goTo(m, step)
	if err != nil {
		return err
	}
	state.Unread = slices.Concat(unreadIn(state.Unread, true), stillUnread(state.Unread, rt.Unread()))
	rt.SetState(state)
	rt.Jumped(&h.observer)
	h.loop.inner.Change(func(c *run.Clock) { c.SetLedger(&m.Clock) })
	if step == m.Step {
		h.cutAfter(i, step)
		h.edited = false
		return nil
	}
	// The step lay inside a burst, so the ledger never stood there. It counts the
	// steps up to it as Advance would.
	h.fixed = h.moments[i+1].fixed
	faults := h.runAgain(m, step, h.fixed)
	h.loop.inner.Change(func(c *run.Clock) { c.Grant(int(rt.Step()-m.Step), h.fixed) })
	if h.cutAfter(i, step); rt.Done {
		return errors.Join(faults, h.loop.Stop())
	}
	return errors.Join(faults, h.keep())
}

// takeArrivals sorts the events from SendAt, and rolls back for the late ones.
func (h *History) takeArrivals() (err error) {
	h.mu.Lock()
	arrived := h.arrived
	h.arrived = nil
	h.mu.Unlock()

	h.loop.runtime.ListReaders()
	earliest := h.now
	var lost []timedInput
	for _, in := range arrived {
		if in.step >= h.now {
			h.future[in.step] = append(h.future[in.step], in.event)
			continue
		}
		if h.release(1); h.before(in.step) < 0 {
			lost = append(lost, in)
			continue
		}
		h.inputs[in.step], earliest = append(h.inputs[in.step], run.Input{Event: in.event}), min(earliest, in.step)
		h.loop.runtime.Requeue(in.event, false)
	}
	if lost != nil {
		task := fmt.Sprintf("deliver a %T to step %d", lost[0].event, lost[0].step)
		if len(lost) > 1 {
			task += fmt.Sprintf(", nor %d more events", len(lost)-1)
		}
		err = failed(task, fmt.Errorf("it is %w, as the history began again at step %d", ErrTooOld, h.Oldest()))
	}
	if earliest == h.now {
		return err
	}
	return run.Join(err, h.rollBack(earliest))
}

// rollBack goes back to a step and returns, taking the snapshots on the way anew.
func (h *History) rollBack(step uint64) (faults error) {
	i, rt := h.before(step), h.loop.runtime
	m := h.moments[i]
	state, err := h.goTo(m, step)
	if err != nil {
		return err
	}
	rt.RollBack(state)
	rt.Jumped(&h.observer)
	for _, next := range h.moments[i+1:] {
		if faults = run.Join(faults, h.runAgain(m, next.Step, next.fixed)); rt.Done || !h.loop.IsRunning() {
			return faults // with the late input, the run ends here
		}
		if next.Step == m.Step {
			h.redo(h.inputs[m.Step][m.sent:next.sent])
		} else {
			h.redo(h.inputs[next.Step][:next.sent])
		}
		if err := next.Take(rt, run.State{RunState: rt.Amend(next.RunState), Clock: next.Clock}); err != nil {
			faults = run.Join(faults, fmt.Errorf("replay: the history has lost its past: %w", err))
			defer h.forget(h.now)
		}
		m = next
	}
	h.redo(h.inputs[h.now][m.sent:])
	return faults
}

// goTo restores a moment's scene, in order to change what came after a step, and
// returns the state that goes with it.
func (h *History) goTo(m *moment, step uint64) (run.RunState, error) {
	state, restoreScene := m.Open(h.loop.runtime)
	err := restoreScene()
	if err == nil {
		h.loop.runtime.Undo(step + 1)
	}
	return state.RunState, err
}

// runAgain runs the steps from a moment, where the run is, up to a step of the
// frame that followed.
func (h *History) runAgain(from *moment, until uint64, fixed time.Duration) error {
	if until == from.Step {
		return nil
	}
	known := from.sent
	return h.loop.runtime.Replay(int(until-from.Step), fixed, func(step uint64) {
		h.redo(h.inputs[step][known:])
		known = 0
	})
}

func (h *History) redo(inputs []run.Input) {
	for _, in := range inputs {
		h.loop.runtime.Redo(in)
	}
}

// unreadIn returns the queues of the readers in FixedUpdate, or of the others.
func unreadIn(queues []run.Unread, fixed bool) []run.Unread {
	return slices.DeleteFunc(slices.Clone(queues), func(u run.Unread) bool { return u.Fixed != fixed })
}

// stillUnread returns what readers outside FixedUpdate had yet to hear then, and
// have not heard since.
func stillUnread(then, now []run.Unread) (queues []run.Unread) {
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
