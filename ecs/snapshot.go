package ecs

import (
	"errors"
	"fmt"

	"github.com/tactus/tactus/internal/store"
)

// Snapshot is a deep copy of a scene at one moment: entity ids, the ids that
// come next, row order, relations, links, components and resources. It can be
// restored any number of times, into any scene. The zero Snapshot is empty.
type Snapshot struct{ store store.Snapshot }

// Snapshot copies the scene, with all that its components and resources refer
// to, unexported fields too. What is shared inside the scene stays shared in the
// copy, even by a pointer to a field, to an element or to a resource. A slice's
// copy has no spare capacity.
//
// A resource that embeds [Transient] is left out. A type that declares both
// MarshalBinary and UnmarshalBinary, or GobEncode and GobDecode, is copied,
// hashed and saved by those. Otherwise a func, a channel, an unsafe.Pointer or
// an interface that holds a type unknown to [Register] is an error that names
// the type and the field. So is a call while changes wait for a query to end.
func (s *Scene) Snapshot() (*Snapshot, error) {
	snap := new(Snapshot)
	if err := s.SnapshotInto(snap); err != nil {
		return nil, err
	}
	return snap, nil
}

// SnapshotInto is [Scene.Snapshot] that overwrites snap and reuses its memory.
// After an error snap is empty.
func (s *Scene) SnapshotInto(snap *Snapshot) error {
	if snap == nil {
		return errors.New("ecs: SnapshotInto was given nil; pass new(ecs.Snapshot)")
	}
	return s.store.SnapshotInto(&snap.store)
}

// Size returns about how many bytes of memory the snapshot holds, not counting
// what it shares: the text of strings, prefabs, and the resources of [Freeze].
func (snap *Snapshot) Size() int {
	if snap == nil {
		return 0
	}
	return snap.store.Size()
}

// Restore makes the scene as it was in snap, which may come from another scene
// and stays good. After an error nothing has changed.
//
// Resources are overwritten in place, so pointers from [Resource] stay good, and so
// is the storage of a field, a grid and an index. What your own pointers, slices and
// maps lead to gets new memory. A resource that snap lacks is removed, unless it embeds
// [Transient]. Pointers from [Get] go stale, and Restore is refused inside a query.
func (s *Scene) Restore(snap *Snapshot) error {
	if snap == nil {
		snap = new(Snapshot)
	}
	if err := s.store.Restore(&snap.store); err != nil {
		return fmt.Errorf("ecs: cannot restore the scene: %w", err)
	}
	return nil
}

// Hash digests all that a [Snapshot] would hold: two scenes that hash alike have
// the same entities in the same order, the same values, and give out the same
// ids next. It is the same on every platform, and is not cryptographic.
//
// The names of component and resource types count. Padding, addresses, the order
// of a map and the capacity of a slice do not, and all NaNs count as one value.
// It fails as [Scene.Snapshot] does.
func (s *Scene) Hash() (uint64, error) { return s.store.Hash() }
