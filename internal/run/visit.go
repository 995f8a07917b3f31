package run

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/tactus/tactus/internal/exec"
	"github.com/tactus/tactus/internal/store"
	"github.com/tactus/tactus/internal/value"
)

// Checksum digests the run as a step began: all that the steps from there on
// depend on, but for their input.
func (t *Timeline) Checksum(step uint64) (sum uint64, err error) {
	if err := t.checkStep(step); err != nil {
		return 0, err
	}
	digest := func(hashScene func() (uint64, error), state State) error {
		scene, err := hashScene()
		if err == nil {
			sum, err = t.loop.Runtime.checksum(scene, state.RunState)
		}
		return err
	}
	late := t.lateBefore(step)
	if m := t.momentAt(step); m != nil && late == nil && !slices.Contains(m.copied, true) { // the common case, which needs no restore
		err = digest(m.scene.Hash, t.withoutInputs(m.state(), m.sent))
		return sum, err
	}
	err = t.visit(step, late, func(scene *store.Store, state State) error { return digest(scene.Hash, state) })
	return sum, err
}

// checksum leaves out all that belongs to the systems outside FixedUpdate.
func (r *Runtime) checksum(scene uint64, state RunState) (uint64, error) {
	fixed := r.names((*System).fixed)
	among := func(names []string) value.Run {
		return value.Elements(slices.DeleteFunc(slices.Clone(fixed), func(name string) bool { return !slices.Contains(names, name) }))
	}
	numbers := []uint64{scene, state.Seed, state.Step}
	var readers []string
	var events []any
	for _, u := range slices.SortedFunc(slices.Values(state.Unread), byReader) {
		if u.Fixed && len(u.Events) > 0 {
			readers, numbers, events = append(readers, u.Reader), append(numbers, uint64(len(u.Events))), append(events, u.Events...)
		}
	}
	for _, d := range state.Delayed {
		numbers, events = append(numbers, d.Step), append(events, d.Event)
	}
	runs := []value.Run{value.Elements(numbers), among(state.Off), among(state.InState), value.Elements(readers), value.Elements(events)}
	sum, err := value.Hash(runs, value.AnyType)
	if err != nil {
		return 0, fmt.Errorf("an event waits that cannot be hashed: %w", err)
	}
	return sum, nil
}

// SceneHash returns the hash of the scene after the frame that completed a step, if
// the timeline has that moment.
func (t *Timeline) SceneHash(step uint64) (hash uint64, found bool) {
	i := t.first(step)
	if i < 0 || t.moments[i].Step != step || t.moments[i].stale {
		return 0, false
	}
	hash, err := t.moments[i].scene.Hash()
	return hash, err == nil
}

// Visit shows look the whole run as a step began, with all accepted input for earlier
// steps and none for later ones. The scene and the state are good until look returns.
func (t *Timeline) Visit(step uint64, look func(scene *store.Store, state State) error) error {
	if err := t.checkStep(step); err != nil {
		return err
	}
	return t.visitWhole(step, t.lateBefore(step), look)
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
		return State{RunState: r.State(), Clock: clock}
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
		return look(r.Store, t.withoutInputs(State{RunState: r.State()}, len(t.inputs.of[step])))
	}
	return r.runAsVisitor(func() error {
		return t.detour(step, late, func() error { return look(r.Store, State{RunState: r.State()}) })
	})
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

// detour runs steps again up to the given one, with the late input, calls look there,
// and puts the present back. Nobody hears of it, and no fault is reported: the frames
// have done that, or will.
func (t *Timeline) detour(step uint64, late []Timed, look func() error) (err error) {
	r, from := t.loop.Runtime, step
	t.replay.overlay = map[uint64][]Input{}
	defer func() { t.replay.overlay = nil }()
	for _, in := range late {
		inputs, found := t.replay.overlay[in.Step]
		if !found {
			inputs = slices.Clone(t.inputs.of[in.Step])
		}
		from, t.replay.overlay[in.Step] = min(from, in.Step), putInput(inputs, in)
	}
	r.refresh()
	if !r.Running.Load() {
		r.watchChanges(slices.Concat(r.schedule[:]...))
		defer r.detach()
	}
	present, done, fixed := t.newMoment(), r.Done, r.Fixed
	defer func() { t.spare = append(t.spare, present) }()
	if err := present.take(t.loop); err != nil {
		return err
	}
	if err := t.goTo(t.moments[t.base(t.before(from))]); err != nil {
		return err
	}
	defer func() {
		r.Done, r.Fixed = done, fixed
		err = Join(err, t.goTo(present))
	}()
	r.Done = false
	t.runQuietlyTo(step)
	if r.Step() < step {
		return fmt.Errorf("with the late input, the run ends at step %d", r.Step())
	}
	return look()
}

// runQuietlyTo is runTo for steps whose faults and cost the frames report.
func (t *Timeline) runQuietlyTo(step uint64) {
	r := t.loop.Runtime
	faults, leaked, spoiled, measuring := r.Exec.Faults, r.leaked, r.spoiled.Load(), r.measuring
	r.Exec.Faults, r.onDetour = exec.Faults{Public: faults.Public}, true
	defer func() {
		r.Exec.Faults, r.leaked, r.measuring, r.onDetour = faults, leaked, measuring, false
		r.spoiled.Store(spoiled)
	}()
	r.timed(t.observer.meter, func() { t.runTo(step) })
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
