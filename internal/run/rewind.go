package run

import (
	"context"
	"reflect"
	"slices"
)

// Rewind takes the run back to a step, and forgets what came after. It takes the scene's lock itself.
func (t *Timeline) Rewind(step uint64) error {
	r := t.loop.Runtime
	return r.withLock(context.Background(), visitorInSystems, func() error {
		if !r.Running.Load() {
			return ErrNotRunning
		}
		if err := t.checkStep(step); err != nil || len(t.moments) == 0 {
			return err
		}
		if r.Step() != t.now {
			return tooOld(r.Step())
		}
		r.Done = r.Done && step == t.now
		if err := t.rewind(step); err != nil {
			return err
		}
		return r.outcome(r.stopIfEnded())
	})
}

func (t *Timeline) rewind(step uint64) error {
	r := t.loop.Runtime
	r.refresh()
	i, before := t.first(step), r.takeCensus()
	defer before.close()
	m := t.moments[i]
	if err := t.refresh(i); err != nil {
		return err
	}
	state, err := m.restore(r.Store)
	if err != nil {
		return err
	}
	r.undoProbes(step + 1)
	r.rewindTo(state.SystemState, step)
	r.Jumped(&t.observer)
	t.loop.Change(func(c *Clock) { c.SetLedger(&m.Clock) })

	t.replay.given = m.sent
	t.runTo(step)
	if step > m.Step {
		// The step lay inside a burst, so the ledger never stood there. It counts the
		// steps up to it as Advance would.
		t.fixed = t.moments[i+1].fixed
		t.loop.Change(func(c *Clock) { c.Grant(int(r.Step()-m.Step), t.fixed) })
	}
	before.reportChanges()
	t.cutAfter(i, r.Step())
	t.dropEnd(r.Step())
	t.setPresent(r.Step())
	t.edited = false
	if step > m.Step {
		r.Exec.Faults.Add(t.Keep())
	}
	return nil
}

// refresh takes a stale moment anew, and leaves the run there.
func (t *Timeline) refresh(i int) error {
	m := t.moments[i]
	if !m.stale {
		return nil
	}
	if err := t.goToMoment(i); err != nil {
		return err
	}
	return m.retake(t.loop.Runtime)
}

// rewindTo is SetState for a rewind to a step at or after that of state. The readers
// outside FixedUpdate hear nothing twice, and keep what tells them how the scene has changed.
func (r *Runtime) rewindTo(state SystemState, step uint64) {
	then := state.Unread
	state.Unread = slices.DeleteFunc(slices.Clone(then), func(u Unread) bool { return !u.Fixed })
	for _, s := range r.readers {
		if s.fixed() {
			continue
		}
		events := s.queue.appendTo(nil)
		if s.journal == nil {
			kept := stillUnread(then, s)
			events = append(slices.Clip(kept), slices.DeleteFunc(events[min(len(kept), len(events)):], func(event any) bool {
				return !r.isChange(reflect.TypeOf(event))
			})...)
		}
		state.Unread = append(state.Unread, Unread{Reader: s.Name, Events: events})
	}
	r.Now, r.Seed = state.Progress, state.Seed
	r.setState(state, false)
	r.forgetFrom(step, state.LateUpdates)
}

// stillUnread returns what a reader had yet to hear then, and has not heard since.
func stillUnread(then []Unread, s *System) []any {
	i := slices.IndexFunc(then, func(u Unread) bool { return u.Reader == s.Name })
	if i < 0 || s.unread == 0 || s.change != nil {
		return nil
	}
	return then[i].Events[min(s.heard-then[i].Heard, uint64(len(then[i].Events))):]
}
