package run

import (
	"reflect"
	"slices"

	"github.com/tactus/tactus/internal/store"
)

// MaxOriginBytes keeps Start from copying a large scene that was built beforehand.
const MaxOriginBytes = 32 << 20

// origin copies a scene ahead of its Startup systems, so that play mode can run
// them again with other parameters. It returns nil for a model that has no
// parameters or no such systems, and for a scene that is large or cannot be copied.
func (r *Runtime) origin(st *store.Store) *store.Snapshot {
	if st == nil || !slices.ContainsFunc(st.Resources(), func(r reflect.Value) bool { return NamesParameters(r.Type().String()) }) ||
		r.names(func(s *System) bool { return s.phase() == Startup }) == nil || st.Exceeds(MaxOriginBytes) {
		return nil
	}
	snapshot := new(store.Snapshot)
	if st.SnapshotInto(snapshot) != nil || snapshot.Size() > MaxOriginBytes { // a type's own encoding is measured only now
		return nil
	}
	return snapshot
}

// noteGiven makes the systems and switches as they are now those that were given.
// From then on only calls from outside the systems change those.
func (r *Runtime) noteGiven() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.given = slices.Clone(r.systems)
	for _, s := range r.given {
		s.givenOff = willBeOff(s)
	}
}

// GivenOff returns the systems that would be off if no system had switched any.
func (r *Runtime) GivenOff() []string { return r.names(func(s *System) bool { return s.givenOff }) }

// SetGivenOff brings back what [Runtime.GivenOff] has returned.
func (r *Runtime) SetGivenOff(names []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, s := range r.systems {
		s.givenOff = slices.Contains(names, s.Name)
	}
}

// ResetSystems takes back all that systems have done to the schedule since Start:
// their switches, and the systems that they have added or removed. Call it on a
// stopped runtime. The func that it returns brings back the list, but not the switches.
func (r *Runtime) ResetSystems() (undo func()) {
	r.mu.Lock()
	before, given := r.systems, slices.Clone(r.given)
	r.mu.Unlock()
	r.replaceSystems(given)
	r.Force(r.GivenOff())
	return func() { r.replaceSystems(before) }
}

func (r *Runtime) replaceSystems(systems []*System) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !slices.Equal(r.systems, systems) {
		r.systems, r.readable = systems, nil
		r.Edits.Add(1)
	}
}
