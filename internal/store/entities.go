package store

import (
	"slices"

	arche "github.com/mlange-42/arche/ecs"
)

// entityPool mirrors Arche's pool of ids, which Arche shows only slowly.
type entityPool struct {
	// settled is a shortcut past inWorld and the change log. By id, it holds one
	// more than the generation of each entity that is known to be alive with no
	// change waiting. A zero says nothing.
	settled []uint32
	free    []Entity // the free list; the next spawn takes the last
	alive   int      // the number of entities that have a row
	highest uint32   // the highest id seen, so no table has more rows
	lost    bool     // ids come and go unseen: settled and free stay empty, and alive is unknown
}

func (p *entityPool) isSettled(e Entity) bool {
	id := uint(e.ID())
	return id < uint(len(p.settled)) && uint64(p.settled[id]) == uint64(e.Generation())+1
}

// settle records that e is alive with no change waiting.
func (p *entityPool) settle(e Entity) {
	id := e.ID()
	p.highest = max(p.highest, id)
	if int(id) >= len(p.settled) {
		if p.lost {
			return
		}
		p.settled = grownTo(p.settled, id)
	}
	p.settled[id] = e.Generation() + 1
}

// unsettle records that e is dead or has a change waiting.
func (p *entityPool) unsettle(e Entity) {
	if id := uint(e.ID()); id < uint(len(p.settled)) {
		p.settled[id] = 0
	}
}

// settleNext settles the next n entities to be taken: those with free ids, then
// new ids in their first generation.
func (p *entityPool) settleNext(n int) {
	if p.lost {
		return
	}
	reused := p.free[max(len(p.free)-n, 0):]
	first := p.highest + 1
	p.highest += uint32(n - len(reused))
	p.settled = grownTo(p.settled, p.highest)
	for _, e := range reused {
		p.settled[e.ID()] = e.Generation() + 1
	}
	for id := first; id <= p.highest; id++ {
		p.settled[id] = 1
	}
}

// take accounts for n new entities, which use the free ids first.
func (p *entityPool) take(n int) {
	p.alive += n
	p.free = p.free[:max(len(p.free)-n, 0)]
}

func (p *entityPool) recycle(e Entity) {
	p.alive--
	if !p.lost {
		p.free = append(p.free, MakeEntity(e.ID(), e.Generation()+1))
	}
}

// load makes the pool that of a world with the layout l.
func (p *entityPool) load(l *layout) {
	p.alive, p.highest = len(l.entities), uint32(l.ids())
	if p.lost {
		return
	}
	clear(p.settled)
	p.settled, p.free = grownTo(p.settled, p.highest), appendReversed(p.free[:0], l.free)
	for _, e := range l.entities {
		p.settled[e.ID()] = e.Generation() + 1
	}
}

// appendFree appends the entities that the next spawns will return.
func (s *Store) appendFree(dst []Entity) []Entity {
	if !s.pool.lost {
		return appendReversed(dst, s.pool.free)
	}
	dump := s.world.DumpEntities()
	for i, id := uint32(0), dump.Next; i < dump.Available; i++ {
		slot := dump.Entities[id] // a free slot holds the id of the next
		dst, id = append(dst, MakeEntity(id, slot.Generation())), slot.ID()
	}
	return dst
}

// Len returns the number of living entities, waiting changes included.
func (s *Store) Len() int {
	if !s.pool.lost {
		return s.pool.alive - s.log.despawns
	}
	s.rare.Lock()
	defer s.rare.Unlock()
	q := s.world.Query(&everything)
	defer q.Close()
	return q.Count() - s.log.despawns
}

// IDs returns a number above the id of every entity.
func (s *Store) IDs() int {
	if !s.pool.lost {
		return int(s.pool.highest) + 1
	}
	s.rare.Lock()
	defer s.rare.Unlock()
	return s.world.Stats().Entities.Total + 1
}

// Alive reports whether e lives, waiting changes included. It writes nothing.
func (s *Store) Alive(e Entity) bool {
	return s.pool.isSettled(e) || s.inWorld(e) && !s.log.despawned(e)
}

// inWorld reports whether Arche has a row for e. Arche's own Alive panics on an
// id out of range, and is true for the next generation of a free id; asking
// for a component then panics too, which is the only way to learn it.
func (s *Store) inWorld(e Entity) (found bool) {
	answered := false
	defer func() {
		if !answered {
			_ = recover()
		}
	}()
	if s.world.Alive(e) {
		s.world.HasUnchecked(e, arche.ID{})
		found = true
	}
	answered = true
	return found
}

// grownTo lengthens byID with zeros until it has a place for id.
func grownTo[T any](byID []T, id uint32) []T {
	if int(id) < len(byID) {
		return byID
	}
	longer := make([]T, max(int(id)+1, len(byID)+len(byID)/2+firstRows))
	copy(longer, byID)
	return longer
}

func appendReversed(dst, src []Entity) []Entity {
	dst = append(dst, src...)
	slices.Reverse(dst[len(dst)-len(src):])
	return dst
}
