package store

import (
	"runtime"
	"slices"

	arche "github.com/mlange-42/arche/ecs"

	"github.com/tactus/tactus/internal/column"
)

// clearPointers zeroes the components that hold pointers, through the write
// barrier that Arche's Reset would bypass. It must precede loadLayout.
func (s *Store) clearPointers() {
	for _, t := range s.listTables() {
		for _, c := range t.archetype.components {
			if c.HoldsPointers {
				t.Column(c).Value().Clear()
			}
		}
	}
}

// removeAll readies the store for loadLayout. A user's listener, which hears
// nothing of a Reset, is told that each entity goes.
func (s *Store) removeAll() {
	if !s.userListens() {
		s.clearPointers()
		return
	}
	var held []column.Column // as in Store.hold
	for _, col := range s.allColumns() {
		if col.Type.HoldsPointers {
			held = append(held, column.Make(col.Type, col.Rows))
			held[len(held)-1].CopyFrom(col)
		}
	}
	s.world.Batch().RemoveEntities(&everything)
	runtime.KeepAlive(held)
}

// loadLayout replaces the scene's entities with those of l, all components
// zeroed. Resources stay.
//
// Arche cannot be told which id to give a row, but it takes them from the head
// of its free list. So every id starts out free, in the order they are needed.
func (s *Store) loadLayout(l *layout) {
	// Tables with a target come last, because the target must exist by then.
	c := &s.layouts
	c.ordered = append(c.ordered[:0], l.tables...)
	tables := c.ordered
	defer clear(tables)
	slices.SortStableFunc(tables, func(a, b tableLayout) int { return int(min(a.target.ID(), 1)) - int(min(b.target.ID(), 1)) })

	s.adoptResources()
	if hasListener(&s.world, listener{s}) {
		s.world.SetListener(nil)
		defer s.listen()
	}
	c.resources = c.resources[:0]
	for _, r := range s.resources.all {
		c.resources = append(c.resources, s.world.Resources().Get(r.id))
	}
	s.world.Reset()
	for i, r := range s.resources.all {
		s.world.Resources().Add(r.id, c.resources[i])
	}
	clear(c.resources)
	s.world.LoadEntities(c.freePool(tables, l.free, l.ids()))
	s.version++
	s.pool.load(l)
	for _, t := range tables {
		if t.target.IsZero() {
			s.makeRows(t.entities, s.idsOf(t))
		} else {
			s.makeRows(t.entities, nil)
		}
	}
	for _, t := range tables {
		if !t.target.IsZero() {
			s.attach(t)
		}
	}
}

// makeRows makes the entities, which are next in Arche's free list. Arche walks that
// list link by link, so where ids are scattered, as after a sort, each link would wait
// for memory. Asking about a few hundred beforehand lets those waits overlap.
func (s *Store) makeRows(entities []Entity, ids []arche.ID) {
	const batch = 512
	if len(entities) < coldIDs || !scattered(entities) {
		s.world.Batch().New(len(entities), ids...)
		return
	}
	for part := range slices.Chunk(entities, batch) {
		s.warmPool(part)
		s.world.Batch().New(len(part), ids...)
	}
}

// scattered reports whether, in a sample of many entities, some ids are far from those before them.
func scattered(entities []Entity) bool {
	const samples, near = 64, 8
	far := 0
	for i := 1; i < len(entities); i += len(entities) / samples {
		if entities[i].ID()-entities[i-1].ID()+near > 2*near {
			far++
		}
	}
	return far > samples/8
}

// warmPool reads the entities' places in Arche's pool, as the funcs in warm.go read theirs.
//
//go:noinline
func (s *Store) warmPool(entities []Entity) (sum uint32) {
	for _, e := range entities {
		if s.world.Alive(e) {
			sum++
		}
	}
	return sum
}

// attach moves entities without components into their table, one by one: it is
// the only call of Arche's that accepts a dead target.
func (s *Store) attach(t tableLayout) {
	ids := s.idsOf(t)
	relation := s.Lookup(t.types[slices.IndexFunc(t.types, isRelation)])
	for _, e := range t.entities {
		s.world.Relations().Exchange(e, ids, nil, relation.id, t.target)
	}
}

// idsOf returns the ids of t's types, in a list that is good until the next call.
func (s *Store) idsOf(t tableLayout) []arche.ID {
	c := &s.layouts
	c.ids = c.ids[:0]
	for _, typ := range t.types {
		c.ids = append(c.ids, s.Register(typ).id)
	}
	return c.ids
}

// ids returns how many ids have been given out.
func (l *layout) ids() int { return len(l.entities) + len(l.free) }

// freePool returns a pool that gives out the tables' entities, then the free ones.
func (c *layouts) freePool(tables []tableLayout, free []Entity, total int) *arche.EntityDump {
	c.pool = slices.Grow(c.pool[:0], total+1)[:total+1]
	c.pool[0] = MakeEntity(0, ^uint32(0)) // so that the zero entity is never alive
	next := chainFree(c.pool, free, 0)
	for _, t := range slices.Backward(tables) {
		next = chainFree(c.pool, t.entities, next)
	}
	return &arche.EntityDump{Entities: c.pool, Next: next, Available: uint32(total)}
}

// chainFree puts entities ahead of the free id next, and returns the first.
func chainFree(pool, entities []Entity, next uint32) uint32 {
	for i := len(entities) - 1; i >= 0; i-- {
		e := entities[i]
		pool[e.ID()], next = MakeEntity(next, e.Generation()), e.ID()
	}
	return next
}
