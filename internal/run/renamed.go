package run

import (
	"cmp"
	"reflect"
	"slices"
)

// TransitionName is what a file says of an OnEnter or OnExit system, so that what
// the system remembers can follow it to a new name. Files have the names of its fields.
type TransitionName struct {
	System string
	State  string // the label of its gate
	Enter  bool
}

func (s *System) transitionName() TransitionName {
	return TransitionName{s.Name, s.Gate.Label, s.Enter}
}

func (n TransitionName) waitsAs(other TransitionName) bool {
	return n.State == other.State && n.Enter == other.Enter
}

// Transitions lists the OnEnter and OnExit systems, by name. It never returns nil,
// which stands for a file that has no such list.
func (r *Runtime) Transitions() []TransitionName {
	names := []TransitionName{}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, s := range r.systems {
		if s.Kind == Transition {
			names = append(names, s.transitionName())
		}
	}
	slices.SortFunc(names, func(a, b TransitionName) int { return cmp.Compare(a.System, b.System) })
	return names
}

// FollowRenames is called once a file has been installed, and gives the transitions
// that were renamed since what they remembered. saved is the file's transitions, which
// old files lack, and held is the names of those that were in their states. The
// resources of the newer types did not come from the file.
func (r *Runtime) FollowRenames(saved []TransitionName, held []string, newer []reflect.Type) {
	r.mu.Lock()
	systems := slices.Clone(r.systems)
	r.mu.Unlock()

	// A transition is itself by name and state, or else by state, or else by name.
	left := slices.Clone(saved)
	unknown := slices.DeleteFunc(slices.Clone(systems), func(s *System) bool { return s.Kind != Transition })
	for _, same := range []func(old, now TransitionName) bool{
		func(old, now TransitionName) bool { return old == now },
		TransitionName.waitsAs,
		func(old, now TransitionName) bool { return old.System == now.System },
	} {
		unknown = slices.DeleteFunc(unknown, func(s *System) bool {
			i := slices.IndexFunc(left, func(old TransitionName) bool { return same(old, s.transitionName()) })
			if i < 0 {
				return false
			}
			s.inState = slices.Contains(held, left[i].System)
			left = slices.Delete(left, i, i+1)
			return true
		})
	}

	orphaned := func(name string) bool {
		if saved != nil {
			return slices.ContainsFunc(left, func(old TransitionName) bool { return old.System == name })
		}
		return !slices.ContainsFunc(systems, func(s *System) bool { return s.Name == name })
	}
	if slices.ContainsFunc(held, orphaned) {
		r.adoptStates(unknown, systems, newer)
	}
}

// adoptStates is for a file in which a transition was in its state, and cannot be found.
// The unknown ones are taken to have seen their states, unless the state is newer than
// the file, or another transition shows that it has only just changed.
func (r *Runtime) adoptStates(unknown, systems []*System, newer []reflect.Type) {
	for _, s := range unknown {
		behind := func(other *System) bool {
			return other.inState && other.Gate.Resource == s.Gate.Resource && !other.Gate.Holds(r.Store)
		}
		if !s.inState && !slices.Contains(newer, s.Gate.Resource) && !slices.ContainsFunc(systems, behind) {
			s.inState = s.Gate.Holds(r.Store)
		}
	}
}
