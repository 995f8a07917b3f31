package run

import (
	"fmt"
	"reflect"
)

// takeArrivals sorts the events from Send, and rolls back for the late ones.
func (t *Timeline) takeArrivals() {
	r := t.loop.Runtime
	t.mu.Lock()
	arrived := t.arrived
	t.arrived = t.taken[:0]
	t.mu.Unlock()
	defer clear(arrived)
	t.taken = arrived

	late, from, done := arrived[:0], t.now, 0
	var lost []Timed
	for _, in := range arrived {
		switch {
		case in.Step >= t.now:
			if i := lastOfType(t.future.of[in.Step], in, func(event any) any { return event }); i >= 0 {
				t.future.of[in.Step][i] = in.Event
				done++
			} else {
				t.future.add(in.Step, in.Event)
			}
		case t.before(in.Step) < 0:
			lost = append(lost, in)
		default:
			late, from = append(late, in), min(from, in.Step)
		}
	}
	t.release(done + len(late) + len(lost))
	if lost != nil {
		more := ""
		if len(lost) > 1 {
			more = fmt.Sprintf(", nor %d more events", len(lost)-1)
		}
		r.Exec.Faults.Add(fmt.Errorf("replay: cannot deliver a %T to step %d%s: it is %w, as the history began again at step %d",
			lost[0].Event, lost[0].Step, more, ErrTooOld, t.Oldest()))
	}
	from = t.takeEnd(from)
	if from < t.now {
		r.timeRollback(func() { t.rollBack(from, late) })
	}
}

// lastOfType returns the index of the item whose event in replaces, or -1.
func lastOfType[T any](items []T, in Timed, event func(T) any) int {
	for i := len(items) - 1; i >= 0 && in.Replaces; i-- {
		if reflect.TypeOf(event(items[i])) == reflect.TypeOf(in.Event) {
			return i
		}
	}
	return -1
}

func (t *Timeline) release(events int) {
	if events > 0 {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.waiting -= events
	}
}

// deliver delivers the events that waited for a step.
func (t *Timeline) deliver(step uint64) {
	if events := t.future.of[step]; len(events) > 0 {
		t.release(len(events))
		for _, event := range events {
			t.loop.Runtime.Exec.Faults.Add(t.loop.Runtime.Deliver(event))
		}
		t.future.drop(step)
	}
}

// logInput leaves out what changes no step, which would pile up while time stands still.
func (t *Timeline) logInput(in Input) {
	step := t.loop.Runtime.Step()
	if t.loop.Runtime.reachesSteps(in) && !repeatsSwitch(t.inputs.of[step], in) {
		t.inputs.add(step, in)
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
