package store

import (
	"reflect"
	"slices"

	"github.com/tactus/tactus/internal/value"
)

// MarkStarted notes the resources that a program has as its Start returns. One of
// those that a file lacks is newer than the file, unless the file says it was removed.
func (s *Store) MarkStarted() {
	s.started, s.frozen.atStart = nil, s.frozen.types
	for _, r := range s.stateResources() {
		s.started = append(s.started, r.key)
	}
}

// RemovedSinceStart names the resources that were there when Start returned, and are not among these.
func (s *Store) RemovedSinceStart(resources []value.Run) (names []value.TypeName) {
	for _, t := range s.started {
		if runOf(resources, t) < 0 {
			names = append(names, value.NameOf(t))
		}
	}
	return names
}

// NewerThan returns the types of the resources that are newer than a file with
// these resources, and these that it marks as removed.
func (s *Store) NewerThan(resources []value.Run, removed []reflect.Type) []reflect.Type {
	return slices.DeleteFunc(slices.Clone(s.started), func(t reflect.Type) bool {
		return runOf(resources, t) >= 0 || slices.Contains(removed, t)
	})
}

// runOf returns the place of the run of type t, or -1.
func runOf(runs []value.Run, t reflect.Type) int {
	return slices.IndexFunc(runs, func(r value.Run) bool { return r.Type() == t })
}

var emptiers []func(resource any)

// EmptyWith adds a func that is given the pointer to each resource which outlives
// the scene's entities; see [State.Keep]. If that is one of its package's lists of
// entities, it empties it. Call it only while the program initialises.
func EmptyWith(empty func(resource any)) { emptiers = append(emptiers, empty) }
