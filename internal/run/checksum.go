package run

import (
	"fmt"
	"slices"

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
			sum, err = t.loop.Runtime.checksum(scene, state.SystemState)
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
func (r *Runtime) checksum(scene uint64, state SystemState) (uint64, error) {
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
		digest, err := d.Digest()
		if err != nil {
			return 0, unhashable(err)
		}
		numbers = append(numbers, d.Step, digest.Sum)
	}
	runs := []value.Run{value.Elements(numbers), among(state.Off), among(state.InState), value.Elements(readers), value.Elements(events)}
	sum, err := value.Hash(runs, value.AnyType)
	if err != nil {
		return 0, unhashable(err)
	}
	return sum, nil
}

func unhashable(cause error) error {
	return fmt.Errorf("an event waits that cannot be hashed: %w", cause)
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
