package run

import (
	"fmt"
	"iter"
	"slices"

	"github.com/tactus/tactus/internal/store"
	"github.com/tactus/tactus/internal/value"
)

// Snapshot is a whole run between two frames: its state and a copy of its scene.
// Events are copied with the scene, so one that points into the scene comes back
// pointing into it. An event that cannot be copied is shared with the run.
type Snapshot struct {
	State
	scene    store.Snapshot
	copyable []any  // scratch for Take
	copied   []bool // for each event of the state, whether scene has a copy of it
}

// Capture overwrites snap with the run, and reuses its memory.
func (l *Loop) Capture(snap *Snapshot) error { return snap.Take(l.Runtime, l.State()) }

// Restore replaces the run with snap, which stays good. After an error nothing has changed.
func (l *Loop) Restore(snap *Snapshot) error { return l.Install(snap.Open(l.Runtime.Store)) }

// Take overwrites snap with state and the scene of r.
func (snap *Snapshot) Take(r *Runtime, state State) error {
	snap.State, snap.copied = state, snap.copied[:0]
	events := snap.copyable[:0]
	for event := range state.events() {
		copyable := value.Copyable(*event)
		snap.copied = append(snap.copied, copyable)
		if copyable {
			events = append(events, *event)
		}
	}
	snap.copyable = events
	defer clear(events)
	return r.Store.SnapshotInto(&snap.scene, value.Elements(events))
}

// Open returns the state, and the func that restores a scene. That func
// also puts new copies of the events into the state.
func (snap *Snapshot) Open(scene *store.Store) (state State, restoreScene func() error) {
	state = snap.State
	state.Unread, state.Delayed, state.Inbox = slices.Clone(state.Unread), slices.Clone(state.Delayed), slices.Clone(state.Inbox)
	for i := range state.Unread {
		state.Unread[i].Events = slices.Clone(state.Unread[i].Events)
	}
	var places []*any
	for i, event := range slices.Collect(state.events()) {
		if snap.copied[i] {
			places = append(places, event)
		}
	}
	return state, func() error {
		copies := make([]any, len(places))
		if err := scene.Restore(&snap.scene, value.Elements(copies)); err != nil {
			return fmt.Errorf("ecs: cannot restore the scene: %w", err)
		}
		for i, place := range places {
			*place = copies[i]
		}
		return nil
	}
}

// Size returns about how many bytes of memory the snapshot holds.
func (snap *Snapshot) Size() int {
	const eventBytes = 16 // an interface
	return snap.scene.Size() + len(snap.copied)*eventBytes
}

// events yields the place of each event that waits.
func (s State) events() iter.Seq[*any] {
	return func(yield func(*any) bool) {
		all := func(events []any) bool {
			for i := range events {
				if !yield(&events[i]) {
					return false
				}
			}
			return true
		}
		for _, u := range s.Unread {
			if !all(u.Events) {
				return
			}
		}
		for i := range s.Delayed {
			if !yield(&s.Delayed[i].Event) {
				return
			}
		}
		all(s.Inbox)
	}
}
