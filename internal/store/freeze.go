package store

import (
	"reflect"
	"slices"

	"github.com/tactus/tactus/internal/value"
)

// freezer is what a store knows of its frozen resources. Snapshots share one copy
// of them all, and a restore of such a snapshot leaves them as they are.
//
// Its lists of types are replaced and never changed, as snapshots hold them too.
type freezer struct {
	types    []reflect.Type // frozen now; a restore takes this back, as steps may have written before they froze
	promised []reflect.Type // ever given to Freeze
	atStart  []reflect.Type // frozen when Start returned

	shared    *frozenResources // nil until it is needed, and once one of them has been replaced
	pairing   *value.Pairing   // of shared and live
	live      []value.Run
	entangled bool // they refer to what is not frozen, so snapshots copy them like the rest
}

// frozenResources is the copy that snapshots share.
type frozenResources struct {
	*value.Frozen
	keys []reflect.Type
}

func (f *freezer) has(r storedResource) bool { return slices.Contains(f.types, r.key) }

func (f *freezer) forget() { f.shared, f.pairing, f.live, f.entangled = nil, nil, nil, false }

// Freeze takes the promise that the resource of type t is not written again.
func (s *Store) Freeze(t reflect.Type) {
	s.rare.Lock()
	defer s.rare.Unlock()
	f := &s.frozen
	f.types, f.promised = withType(f.types, t), withType(f.promised, t)
	f.forget()
}

func withType(types []reflect.Type, t reflect.Type) []reflect.Type {
	if slices.Contains(types, t) {
		return types
	}
	return append(slices.Clip(types), t)
}

// among returns those of the types that are in the set, and allocates only if some are not.
func among(types, set []reflect.Type) []reflect.Type {
	outside := func(t reflect.Type) bool { return !slices.Contains(set, t) }
	if !slices.ContainsFunc(types, outside) {
		return types
	}
	return slices.DeleteFunc(slices.Clone(types), outside)
}

// Replaced says that the resource of type t has been given a new value, which is
// allowed even if it is frozen.
func (s *Store) Replaced(t reflect.Type) {
	if slices.Contains(s.frozen.types, t) {
		s.frozen.forget()
	}
}

// UnfreezeSinceStart takes back the calls of Freeze since Start returned. It is
// for a run that has gone back to before them, perhaps, other than by a snapshot.
func (s *Store) UnfreezeSinceStart() {
	s.frozen.types = among(s.frozen.types, s.frozen.atStart)
	s.frozen.forget()
}

// pairs reports whether the pairing is of just the frozen ones among the resources.
func (f *freezer) pairs(resources []storedResource) bool {
	live := f.live
	for _, r := range resources {
		if !f.has(r) {
			continue
		}
		if len(live) == 0 || live[0] != r.run {
			return false
		}
		live = live[1:]
	}
	return len(live) == 0
}

// share brings the shared copy up to date. It stays nil if nothing is frozen.
func (f *freezer) share(resources []storedResource, types value.Types) error {
	if len(f.types) == 0 || f.pairs(resources) {
		return nil
	}
	f.shared, f.pairing, f.live = nil, nil, nil
	var keys []reflect.Type
	var live []value.Run
	for _, r := range resources {
		if f.has(r) {
			keys, live = append(keys, r.key), append(live, r.run)
		}
	}
	if live == nil {
		return nil
	}
	pairing, err := value.Freeze(live, types)
	if err == nil {
		f.shared, f.pairing, f.live = &frozenResources{pairing.Frozen, keys}, pairing, live
	}
	return err
}

// restore makes the frozen resources those of snap, whose homes are live, and
// returns the bridge for the rest of snap. It copies only if they are others.
func (f *freezer) restore(snap *Snapshot, live []value.Run) (*value.Bridge, error) {
	f.types = among(snap.frozenTypes, f.promised)
	if snap.frozen == nil {
		f.forget()
		f.entangled = snap.entangled
		return nil, nil
	}
	pairing := f.pairing
	if f.shared != snap.frozen || !slices.Equal(f.live, live) {
		f.forget()
		var err error
		pairing, err = snap.frozen.Thaw(live)
		if err != nil {
			return nil, err
		}
		f.shared, f.pairing, f.live = snap.frozen, pairing, slices.Clone(live)
	}
	if len(f.types) < len(snap.frozenTypes) { // it is another scene's snapshot, and this one has promised less
		f.forget()
	}
	return &pairing.ToLive, nil
}

// FrozenWrite is a frozen resource that has been written to.
type FrozenWrite struct {
	Type              reflect.Type
	*value.Difference // from the frozen value to the present one
}

// FindFrozenWrite returns the first write to a frozen resource since it was last
// copied or looked at, or nil.
func (s *Store) FindFrozenWrite() (*FrozenWrite, error) {
	f := &s.frozen
	if len(f.types) == 0 {
		return nil, nil
	}
	if err := f.share(s.stateResources(), s.registered); err != nil {
		return nil, err
	}
	for i, live := range f.live {
		if was := f.shared.Runs[i]; !value.Equal(was, live) {
			return &FrozenWrite{live.Type(), value.Diff(was, live)}, nil
		}
	}
	return nil, nil
}
