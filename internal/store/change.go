package store

import (
	arche "github.com/mlange-42/arche/ecs"

	"github.com/tactus/tactus/internal/column"
)

// Despawn removes e and reports whether this call was the one that did.
func (s *Store) Despawn(e Entity) bool {
	if !s.Alive(e) {
		return false
	}
	s.mustBeUnlocked()
	switch {
	case s.observed():
		s.despawnAll(append(s.links.doomed[:0], e))
	case s.queries > 0:
		s.despawnLater(e)
	default:
		s.removeRow(e)
	}
	return true
}

// despawnAll despawns the entities in turn, and after them those that cascade
// from each: by link type, then in the order they were linked.
func (s *Store) despawnAll(doomed []Entity) {
	for i := 0; i < len(doomed); i++ {
		e := doomed[i]
		if !s.Alive(e) {
			continue
		}
		s.notifyRemoved(e, nil)
		doomed = s.dropLinks(e.ID(), doomed)
		if s.queries > 0 {
			s.despawnLater(e)
		} else {
			s.removeRow(e)
		}
	}
	s.links.doomed = doomed
}

func (s *Store) despawnLater(e Entity) {
	s.pool.unsettle(e)
	s.log.record(change{kind: despawning, entity: e})
}

// Add returns the place of e's component, which it makes if need be, or nil if
// e is dead.
func (s *Store) Add(e Entity, c *Component) column.Cell {
	if cell, alive := s.find(e, c); cell != nil || !alive {
		return cell
	}
	if s.moveCanFail(c) {
		s.checkMove(e, c, true)
	}
	if len(s.watchers) > 0 {
		mask := arche.All(c.id)
		s.notifyAdded(e, &mask)
	}
	if s.queries > 0 {
		s.pool.unsettle(e)
		return s.log.recordValue(addition, e, c)
	}
	s.moveRow(e, c.asList, nil)
	return s.Stored(e, c.id)
}

// Remove takes c, which may be nil, from e, and reports whether e had it.
func (s *Store) Remove(e Entity, c *Component) bool {
	if s.Cell(e, c) == nil {
		return false
	}
	if s.moveCanFail(c) {
		s.checkMove(e, c, false)
	}
	if len(s.watchers) > 0 {
		s.notifyRemoved(e, c)
	}
	if s.queries > 0 {
		s.pool.unsettle(e)
		s.log.record(change{kind: removal, entity: e, component: c})
	} else {
		s.moveRow(e, nil, c.asList)
	}
	return true
}

// moveCanFail is the quick test that spares most moves checkMove.
func (s *Store) moveCanFail(c *Component) bool {
	return s.readOnly || s.pool.lost || c.relation || !s.surelyFits(0)
}

// checkMove panics unless e can move to the table with, or without, c.
func (s *Store) checkMove(e Entity, c *Component, with bool) {
	s.mustBeUnlocked()
	s.pool.highest = max(s.pool.highest, e.ID())
	if !c.relation && s.surelyFits(0) {
		return
	}
	mask := s.maskOf(e)
	mask.Set(c.id, with)
	if c.relation && with {
		mustHaveOneRelation(s.componentsIn(mask))
	}
	if !s.surelyFits(0) {
		var target Entity
		if !c.relation {
			target = s.world.Relations().GetUnchecked(e, c.id)
		}
		s.mustFit(mask, target, 1)
	}
}
