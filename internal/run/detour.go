package run

import (
	"fmt"
	"slices"

	"github.com/tactus/tactus/internal/exec"
)

// detour runs steps again up to the given one, with the late input, calls look there,
// and puts the present back. Nobody hears of it, and no fault is reported: the frames
// have done that, or will.
func (t *Timeline) detour(step uint64, late []Timed, look func() error) (err error) {
	r, from := t.loop.Runtime, step
	if r.systemsAreRunning() {
		return errBusy
	}
	r.visitInSystems()
	defer r.visitAgain()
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
	putResourcesBack := r.Store.PinResources()
	if err := t.goTo(t.moments[t.base(t.before(from))]); err != nil {
		return err
	}
	defer func() {
		r.Done, r.Fixed = done, fixed
		putResourcesBack()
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
	faults, leaked, unrepeatable, measuring := r.Exec.Faults, r.leaked, r.unrepeatable.Load(), r.measuring
	r.Exec.Faults, r.onDetour = exec.Faults{Public: faults.Public}, true
	defer func() {
		r.Exec.Faults, r.leaked, r.measuring, r.onDetour = faults, leaked, measuring, false
		r.unrepeatable.Store(unrepeatable)
	}()
	t.runTo(step)
}
