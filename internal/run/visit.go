package run

import (
	"math"
	"reflect"
	"slices"

	"github.com/tactus/tactus/internal/store"
)

// Visit shows look the whole run as a step began, with all accepted input for earlier
// steps and none for later ones. The scene and the state are good until look returns.
func (t *Timeline) Visit(step uint64, look func(scene *store.Store, state State) error) error {
	if err := t.checkStep(step); err != nil {
		return err
	}
	return t.visitWhole(step, t.lateBefore(step), look)
}

// VisitPresent shows look the whole run as it is, with all accepted input for earlier
// steps. Call it inside Hold. A run that has stopped with such input waiting is not
// changed, and is shown as it would have been ahead of Shutdown.
func (l *Loop) VisitPresent(look func(scene *store.Store, state State) error) error {
	r := l.Runtime
	l.CatchUp()
	present := l.State()
	for _, t := range r.timelines {
		if late := t.lateBefore(present.Step); late != nil && !r.Running.Load() && !r.systemsAreRunning() {
			return t.detour(present.Step, late, func() error {
				t.give(math.MaxInt)
				return look(r.Store, r.combine(State{SystemState: r.State()}, present))
			})
		}
	}
	return look(r.Store, present)
}

// Revisit is Visit for a step that the rollback under way has passed, even if it is confirmed.
func (t *Timeline) Revisit(step uint64, look func(scene *store.Store, state State) error) error {
	return t.visitWhole(step, nil, look)
}

func (t *Timeline) visitWhole(step uint64, late []Timed, look func(scene *store.Store, state State) error) error {
	frames := t.framesAt(step)
	return t.visit(step, late, func(scene *store.Store, steps State) error {
		return look(scene, t.loop.Runtime.combine(steps, frames))
	})
}

// framesAt returns a state whose ledger, and whose systems outside FixedUpdate, are
// as a rewind to a step would leave them.
func (t *Timeline) framesAt(step uint64) State {
	r, clock := t.loop.Runtime, t.loop.Clock()
	if step == r.Step() {
		return State{SystemState: r.State(), Clock: clock}
	}
	i := t.before(step)
	state := t.moments[i].state()
	clock.SetLedger(&state.Clock)
	if step > state.Step {
		clock.Grant(int(step-state.Step), t.moments[i+1].fixed)
	}
	state.Clock = clock
	return state
}

// combine returns the state that has all that steps change from one, and the rest from another.
func (r *Runtime) combine(steps, frames State) State {
	fixed := r.names((*System).fixed)
	state := steps
	state.Clock, state.Updates, state.LateUpdates = frames.Clock, frames.Updates, frames.LateUpdates
	state.Off = slices.Sorted(slices.Values(steps.Off))
	state.InState = mix(steps.InState, frames.InState, func(name string) bool { return slices.Contains(fixed, name) })
	slices.Sort(state.InState)
	state.Unread = r.withUnconfirmed(mix(steps.Unread, frames.Unread, func(u Unread) bool { return u.Fixed }), steps.Step)
	return state
}

// mix returns the items of a that pass a test, and those of b that fail it.
func mix[T any](a, b []T, test func(T) bool) []T {
	passed := slices.DeleteFunc(slices.Clone(a), func(item T) bool { return !test(item) })
	return append(passed, slices.DeleteFunc(slices.Clone(b), test)...)
}

// visit shows look all that steps change, as a step began.
func (t *Timeline) visit(step uint64, late []Timed, look func(scene *store.Store, state State) error) error {
	r := t.loop.Runtime
	if m := t.momentAt(step); m != nil && late == nil {
		scene := r.Store.NewSibling()
		state, err := m.restore(scene)
		if err != nil {
			return err
		}
		return look(scene, t.withoutInputs(state, m.sent))
	}
	if step == r.Step() && late == nil {
		return look(r.Store, t.withoutInputs(State{SystemState: r.State()}, len(t.inputs.of[step])))
	}
	return t.detour(step, late, func() error { return look(r.Store, State{SystemState: r.State()}) })
}

// momentAt returns the moment that shows a step as it began, or nil. The present is its own
// best witness, until Shutdown.
func (t *Timeline) momentAt(step uint64) *moment {
	r, i := t.loop.Runtime, t.before(step)
	if i < 0 || t.moments[i].Step != step || t.moments[i].stale || step == r.Step() && r.Running.Load() {
		return nil
	}
	return t.moments[i]
}

// lateBefore returns the input for earlier steps that the next frame will roll back for.
func (t *Timeline) lateBefore(step uint64) (late []Timed) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, in := range t.arrived {
		if in.Step < step && len(t.moments) > 0 && in.Step >= t.moments[0].Step && t.now == t.loop.Runtime.Step() {
			late = append(late, in)
		}
	}
	return late
}

// withoutInputs takes the first n inputs of its step out of state, which has them last.
func (t *Timeline) withoutInputs(state State, n int) State {
	if n == 0 {
		return state
	}
	state.Unread, state.Delayed, state.Off = slices.Clone(state.Unread), slices.Clone(state.Delayed), slices.Clone(state.Off)
	for i := range state.Unread {
		state.Unread[i].Events = slices.Clone(state.Unread[i].Events)
	}
	for _, in := range slices.Backward(t.inputs.of[state.Step][:n]) {
		isInput := func(event any) bool { return reflect.TypeOf(event) == reflect.TypeOf(in.Event) }
		switch in.Kind {
		case Sent, Emitted:
			for i, u := range state.Unread {
				if u.Fixed {
					state.Unread[i].Events = withoutLast(u.Events, isInput)
				}
			}
		case Postponed:
			state.Delayed = withoutLast(state.Delayed, func(d Delayed) bool { return d.Step == in.Due && isInput(d.Event) })
		case Switched:
			state.Off = withoutLast(state.Off, func(name string) bool { return name == in.System })
			if in.wasOff {
				state.Off = append(state.Off, in.System)
			}
		}
	}
	state.Unread = slices.DeleteFunc(state.Unread, func(u Unread) bool { return len(u.Events) == 0 })
	return state
}

func withoutLast[T any](list []T, test func(T) bool) []T {
	for i, item := range slices.Backward(list) {
		if test(item) {
			return slices.Delete(list, i, i+1)
		}
	}
	return list
}

// Pending returns the inputs that the coming step has had so far.
func (t *Timeline) Pending() []Input { return t.inputs.of[t.now] }
