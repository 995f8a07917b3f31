package store

import (
	"slices"

	"github.com/tactus/tactus/internal/value"
)

// Exceeds reports whether a snapshot would take more than about limit bytes, without taking one.
func (s *Store) Exceeds(limit int) bool {
	s.rare.Lock()
	defer s.rare.Unlock()
	s.catchUp(true)
	limit -= s.IDs() * entityBytes
	for _, k := range s.LinkTypes() {
		limit -= k.Len() * (2*entityBytes + int(k.Bytes))
	}
	runs := slices.Clone(s.columnRuns())
	for _, r := range s.stateResources() {
		runs = append(runs, r.run)
	}
	return value.Exceeds(runs, limit)
}
