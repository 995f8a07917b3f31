package store

import (
	"cmp"
	"reflect"
	"slices"
)

// Applier makes the workers' commands, on one goroutine.
type Applier struct {
	Store *Store
	// Face is the *phases.SceneRuntime, for the commands that emit or call a user's func.
	Face any
	// These describe the job: a hash of it and of the step, and the types of its columns.
	Key     uint64
	Columns []reflect.Type

	command *Command  // the one that is being made
	left    []Command // those of its tile that have not been made
	ahead   []span    // its tile's and the later ones
	names   names
	run     spawnRun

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
	defer a.run.clear()
	warmed := 0
	for n, s := range a.spans {
		if n == warmed {
			warmed += a.warm(a.spans[n:])
		}
		a.ahead, a.left, a.names.entities = a.spans[n:], s.commands(), a.names.entities[:0]
		for len(a.left) > 0 {
			a.left = a.left[a.applyNext(s.buffer):]
		}
	}
}

// applyNext makes the next command, and those of its kind that follow it. It returns their number.
func (a *Applier) applyNext(b *Commands) (n int) {
	c, n := &a.left[0], 1
	if c.queue == despawnQueue {
		e := c.entity
		if a.hasNames(c) {
			e = a.resolve(e)
		}
		a.Store.Despawn(e)
		return 1
	}
	for c.reach != ReachesFreeID && n < len(a.left) && a.left[n].queue == c.queue {
		n++
	}
	b.queues[c.queue].Apply(a, a.left[:n])
	return n
}
