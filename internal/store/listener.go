package store

import (
	arche "github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/ecs/event"

	"github.com/tactus/tactus/internal/column"
)

// listener tells links and watchers of the changes that are made through World.
// A world has room for one listener, and a user's comes first. With that in
// place watchers miss raw changes, and links look for their dead ends.
type listener struct{ s *Store }

// needsListener reports whether raw changes are possible and matter.
func (s *Store) needsListener() bool { return s.pool.lost && s.observed() }

// observed reports whether there is more to a change than moving rows.
func (s *Store) observed() bool { return len(s.watchers)+len(s.links.ordered) > 0 }

// listen installs the listener, if it is needed and the world has none.
func (s *Store) listen() {
	if s.needsListener() && hasListener(&s.world, nil) {
		s.world.SetListener(listener{s})
	}
}

// unheard reports whether entities may have died without the store's hearing of it.
func (s *Store) unheard() bool { return s.needsListener() && !hasListener(&s.world, listener{s}) }

// userListens reports whether the world has a listener of the user's.
func (s *Store) userListens() bool {
	return !hasListener(&s.world, nil) && !hasListener(&s.world, listener{s})
}

// Subscriptions implements arche.Listener.
func (listener) Subscriptions() event.Subscription { return event.Entities | event.Components }

// Components implements arche.Listener.
func (listener) Components() *arche.Mask { return nil }

// Notify implements arche.Listener. Arche calls it before a despawn, and after
// any other change, when a removed component has lost its value.
func (l listener) Notify(_ *arche.World, change arche.EntityEvent) {
	s, e := l.s, change.Entity
	if change.Contains(event.EntityCreated) {
		s.dropLinks(e.ID(), nil) // after a Reset, even the generation comes again
	}
	if s.raw.own {
		return
	}
	s.adoptComponents()
	if s.log.despawned(e) { // a cascade has claimed it, and has told the watchers
		if change.Contains(event.EntityRemoved) {
			s.log.cancelDespawn(e)
		}
		return
	}
	if change.Contains(event.EntityRemoved) {
		s.notifyRemoved(e, nil)
		s.bury(e.ID())
		return
	}
	for _, w := range s.watchers {
		if w.removed != nil && change.Removed.Get(w.component.id) {
			w.removed(e, column.Make(&w.component.Type, 1).First)
		}
	}
	s.notifyAdded(e, &change.Added)
}

// bury removes the links of an entity that was despawned through World. The
// world may be locked, so the despawns that cascade from it wait for catchUp.
func (s *Store) bury(id uint32) {
	s.queries++
	s.despawnAll(s.dropLinks(id, s.links.doomed[:0]))
	s.queries--
}

// catchUp completes the despawns that were made through World. Unless thorough,
// it trusts the listener, which hears nothing of a Reset.
func (s *Store) catchUp(thorough bool) {
	if !s.needsListener() || s.readOnly {
		return
	}
	if unheard := s.unheard(); thorough || unheard {
		s.upkeep.unheard = s.upkeep.unheard || unheard
		for _, k := range s.links.ordered {
			for id := range k.generations {
				s.buryIfDead(k, uint32(id))
			}
		}
		s.listen()
	}
	if s.queries == 0 && len(s.log.changes) > 0 && !s.world.IsLocked() {
		s.applyWaiting()
	}
}

// buryIfDead buries the entity whose links in k stand under this id, if it is dead.
func (s *Store) buryIfDead(k *Links, id uint32) {
	if len(k.sides[Out].of(id))+len(k.sides[In].of(id)) > 0 && !s.inWorld(k.entity(id)) {
		s.bury(id)
	}
}

// buryFormerOwner buries a dead entity whose links still stand under this id.
func (s *Store) buryFormerOwner(id uint32) {
	for _, k := range s.links.ordered {
		s.buryIfDead(k, id)
	}
}
