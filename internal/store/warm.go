package store

import (
	"reflect"

	arche "github.com/mlange-42/arche/ecs"

	"github.com/tactus/tactus/internal/column"
)

// A change to an entity meets about ten cache misses, and its code is too long for
// the processor to overlap them with those of the next. The funcs here read the same
// places for many entities in tight loops, where they do overlap. They take any
// entity and change nothing. They return a sum only so that the compiler keeps the reads.

const (
	// coldIDs is the number of ids from which what is kept by id no longer stays in the cache.
	coldIDs = 1 << 14
	// warmCommands is about how many commands are warmed at a time: enough for their cache
	// misses to overlap, and few enough for all that they read to stay in the cache.
	warmCommands = 128
)

// Reach is what a command is going to read, beside where its entity's row is.
type Reach uint8

// The reaches.
const (
	ReachesRow    Reach = iota
	ReachesID           // a despawn
	ReachesLinks        // a change of the entity's links
	ReachesFreeID       // a spawn
	ReachesValue        // a component of its entity, which its payload names by a method Reads
)

type valueReader interface{ Reads() reflect.Type }

// cold reports whether warming pays in a store of this size.
func (s *Store) cold() bool { return s.pool.highest >= coldIDs && !s.pool.lost }

// warm fetches what the commands of the first spans will read, and returns their number.
func (a *Applier) warm(spans []span) (n int) {
	if !a.Store.cold() {
		return len(spans)
	}
	spawns := 0
	for seen := 0; n < len(spans) && seen < warmCommands; n++ {
		spawns += a.noteReach(spans[n].commands())
		seen += len(spans[n].commands())
	}
	anyRows := len(a.rows) > 0
	a.warmNoted(spawns)
	for i := 0; anyRows && i < n; i++ {
		a.prefetchValues(spans[i])
	}
	return n
}

// noteReach lists the commands' entities for warmNoted, and counts their spawns.
func (a *Applier) noteReach(commands []Command) (spawns int) {
	for _, c := range commands {
		if c.reach == ReachesFreeID {
			spawns++
		} else if !c.entity.IsZero() {
			a.rows = append(a.rows, c.entity)
		}
		if c.reach == ReachesID || c.reach == ReachesLinks {
			a.ids = append(a.ids, c.entity)
		}
	}
	return spawns
}

func (a *Applier) warmNoted(spawns int) {
	a.Store.warmRows(a.rows)
	a.Store.warmIDs(a.ids)
	a.Store.warmSpawns(spawns)
	a.rows, a.ids = a.rows[:0], a.ids[:0]
}

func (a *Applier) prefetchValues(s span) {
	queue := int32(despawnQueue)
	var read *Component
	for _, c := range s.commands() {
		if c.reach != ReachesValue {
			continue
		}
		if c.queue != queue {
			queue = c.queue
			read = a.Store.components.guess(s.buffer.queues[queue].(interface{ reads() reflect.Type }).reads())
		}
		if read != nil && a.Store.pool.isSettled(c.entity) {
			one := column.Column{Type: &read.Type, First: a.Store.Stored(c.entity, read.id)}
			one.Prefetch(0, 1)
		}
	}
}

// warmRows reads where the entities' rows are.
//
//go:noinline
func (s *Store) warmRows(entities []Entity) (sum uint32) {
	for _, e := range entities {
		if s.pool.isSettled(e) && s.world.HasUnchecked(e, arche.ID{}) {
			sum++
		}
	}
	return sum
}

// warmIDs reads what else a despawn of the entities needs, or a link to them.
//
//go:noinline
func (s *Store) warmIDs(entities []Entity) (sum uint32) {
	for _, e := range entities {
		if s.pool.isSettled(e) && s.world.Alive(e) {
			sum++
		}
	}
	return sum + s.warmLinks(entities)
}

// warmSpawns reads what the next n spawns need of the free ids.
//
//go:noinline
func (s *Store) warmSpawns(n int) (sum uint32) {
	next := s.pool.free[max(len(s.pool.free)-n, 0):]
	for _, e := range next {
		if !s.pool.isSettled(e) && s.world.Alive(e) {
			sum++
		}
	}
	return sum + s.warmLinks(next)
}

// Walks counts the walks along links that a job makes on one tile.
type Walks struct {
	Tile interface {
		Entity(row int) Entity
		Entities() []Entity
	}
	Rows  int
	begun int
}

// A job whose first so many walks have come as far down its rows is taken to walk from every row.
const walksToWarm = 4

// count notes a walk from e. Once the job seems to walk from every row, it reads what all those walks begin with.
//
//go:noinline
func (w *Walks) count(s *Store, side *adjacency, e Entity) (sum uint32) {
	w.begun++
	if w.begun < walksToWarm || w.Rows <= walksToWarm || !s.cold() || w.Tile.Entity(walksToWarm-1) != e {
		return 0
	}
	for _, e := range w.Tile.Entities() {
		sum += elementOr0(s.pool.settled, e.ID()) + elementOr0(side.lists, e.ID()).len
	}
	return sum
}

func (s *Store) warmLinks(entities []Entity) (sum uint32) {
	for _, k := range s.links.ordered {
		out, in := k.sides[Out].lists, k.sides[In].lists
		for _, e := range entities {
			sum += elementOr0(out, e.ID()).len + elementOr0(in, e.ID()).len + elementOr0(k.generations, e.ID())
		}
		for _, e := range entities {
			if b := elementOr0(out, e.ID()); b.len == 1 {
				sum += elementOr0(in, b.only[0].other).len
			}
		}
	}
	return sum
}

func elementOr0[T any](byID []T, id uint32) (element T) {
	if uint(id) < uint(len(byID)) {
		element = byID[id]
	}
	return element
}
