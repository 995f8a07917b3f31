package store

import (
	"fmt"
	"slices"

	"github.com/tactus/tactus/internal/pool"
	"github.com/tactus/tactus/internal/value"
)

// Hash digests all that a Snapshot would hold.
func (s *Store) Hash() (uint64, error) {
	s.rare.Lock()
	defer s.rare.Unlock()
	if err := s.checkSettled("hash"); err != nil {
		return 0, err
	}
	live := s.Roots()
	return s.captureLayout().hashWith(s.Workers, live, s.registered)
}

// Hash returns what [Store.Hash] would have when the snapshot was taken.
func (snap *Snapshot) Hash() (uint64, error) {
	if snap.layout == nil {
		return 0, errEmptySnapshot
	}
	first := snap.firstResource()
	runs := slices.Clone(snap.runs[:first])
	for _, r := range snap.eachResource {
		runs = append(runs, r)
	}
	slices.SortStableFunc(runs[first:], func(a, b value.Run) int { return compareTypes(a.Type(), b.Type()) })
	return snap.layout.hashWith(snap.workers.Spare(), runs, snap.registered)
}

// hashWith returns the hash of a scene with this layout and these values.
func (l *layout) hashWith(workers *pool.Pool, runs []value.Run, types value.Types) (uint64, error) {
	values, err := value.HashOn(workers, runs, types)
	if err != nil {
		return 0, fmt.Errorf("ecs: cannot hash the scene: %w", err)
	}
	if l.digest.Load() == 0 {
		var outline []uint32
		for _, t := range l.tables {
			outline = append(outline, uint32(len(t.types)), uint32(len(t.entities)), t.target.ID(), t.target.Generation())
		}
		runs := []value.Run{value.Elements(outline), value.Elements(l.entities), value.Elements(l.free)}
		digest, _ := value.HashOn(workers, runs, value.Types{}) // numbers are never refused
		l.digest.Store(digest)
	}
	return value.Hash([]value.Run{value.Of(&[2]uint64{values, l.digest.Load()})}, value.Types{})
}
