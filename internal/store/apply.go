package store

import (
	"cmp"
	"slices"
)

// Applier makes the workers' commands, on one goroutine.
type Applier struct {
	Store *Store
	// Face is the *phases.SceneRuntime, for the commands that emit or call a user's func.
	Face any

	row    int32     // the row of the table that gave the current command
	spawns []spawned // what the current tile has spawned so far, by row

	// These are scratch.
	despawns  []Command
	spans     []span
	rows, ids []Entity
}

// ApplyDespawns makes the commands of Rows systems in the order of serial mode:
// call by call, and by entity id within a call. Ids and row order then come out
// the same.
func (a *Applier) ApplyDespawns(buffers []*Commands) {
	a.despawns = a.despawns[:0]
	for _, b := range buffers {
		a.despawns = append(a.despawns, b.commands...)
	}
	slices.SortFunc(a.despawns, func(x, y Command) int {
		return cmp.Or(cmp.Compare(x.order, y.order), cmp.Compare(x.entity.ID(), y.entity.ID()))
	})
	for some := range slices.Chunk(a.despawns, warmCommands) {
		if a.Store.cold() {
			a.warmNoted(a.noteReach(some))
		}
		for _, c := range some {
			a.Store.Despawn(c.entity)
		}
	}
}

// ApplyJob makes the commands of a job tile by tile, which is in canonical order.
func (a *Applier) ApplyJob(buffers []*Commands) {
	a.spans = a.spans[:0]
	for _, b := range buffers {
		a.spans = append(a.spans, b.spans...)
	}
	slices.SortFunc(a.spans, func(x, y span) int { return cmp.Compare(x.tile, y.tile) })
	warmed := 0
	for n, s := range a.spans {
		if n == warmed {
			warmed += a.warm(a.spans[n:])
		}
		a.spawns = a.spawns[:0]
		for left := s.commands(); len(left) > 0; {
			queue, same := left[0].queue, 1
			if queue == despawnQueue {
				a.Store.Despawn(a.Resolve(left[0].entity))
			} else {
				for same < len(left) && left[same].queue == queue {
					same++
				}
				s.buffer.queues[queue].Apply(a, left[:same])
			}
			left = left[same:]
		}
	}
}
