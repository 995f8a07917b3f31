package store

import (
	"slices"
	"weak"

	arche "github.com/mlange-42/arche/ecs"

	"github.com/tactus/tactus/internal/value"
)

// After a restore, an id and generation that a tracker has reported may name
// another entity: one that is spawned in its place, or one of another past. Such a
// suspect counts as changed, unless all its components are as they were.

// mostDigests bounds the time that a restore spends on a tracker's suspects.
// Those past it count as changed in any case.
const mostDigests = 4096

// follow has the store tell k of its restores, for as long as k is in use.
func (s *Store) follow(k *Tracker) {
	s.rare.Lock()
	defer s.rare.Unlock()
	s.trackers = slices.DeleteFunc(s.trackers, func(p weak.Pointer[Tracker]) bool { return p.Value() == nil || p.Value() == k })
	s.trackers = append(s.trackers, weak.Make(k))
}

func (s *Store) eachTracker(visit func(k *Tracker)) {
	for _, p := range s.trackers {
		if k := p.Value(); k != nil && k.store == s {
			visit(k)
		}
	}
}

// whereabouts is where a layout has an id.
type whereabouts struct {
	generation uint32
	table      uint32 // from 1, or 0 if the id is not in use
}

// restoring notes the suspects, before s takes the layout l.
func (k *Tracker) restoring(s *Store, l *layout) {
	k.places = slices.Grow(k.places[:0], l.ids()+1)[:l.ids()+1]
	clear(k.places)
	k.masks = append(k.masks[:0], arche.Mask{})
	for i, t := range l.tables {
		k.masks = append(k.masks, arche.All(s.idsOf(t)...))
		for _, e := range t.entities {
			k.places[e.ID()] = whereabouts{e.Generation(), uint32(i + 1)}
		}
	}
	defer k.digester.Reset()
	for t, m := range k.mirrors {
		was := &t.archetype.mask
		for _, e := range m.entities {
			var place whereabouts
			if int(e.ID()) < len(k.places) {
				place = k.places[e.ID()]
			}
			// One that has only gained components, or only lost some, is taken to be itself.
			will := &k.masks[place.table]
			if place.table == 0 || place.generation != e.Generation() || !will.Contains(was) && !was.Contains(will) {
				k.suspect(s, e)
			}
		}
	}
}

func (k *Tracker) suspect(s *Store, e Entity) {
	if _, known := k.suspects[e]; known || e.IsZero() {
		return
	}
	var digest uint64
	if len(k.suspects) < mostDigests {
		digest = k.digestOf(s, e)
	}
	k.suspects[e] = digest
}

// ClearSuspects has the trackers trust the entities that are back as they were. It is called
// after a restore, and when a rollback is at the present again, before new steps change them.
func (s *Store) ClearSuspects() {
	s.eachTracker(func(k *Tracker) { k.clearSuspects(s) })
}

func (k *Tracker) clearSuspects(s *Store) {
	defer k.digester.Reset()
	for e, digest := range k.suspects {
		if digest != 0 && k.digestOf(s, e) == digest {
			delete(k.suspects, e)
		}
	}
}

// judgeSuspects has those reported that differ. The mirrors are aligned.
func (k *Tracker) judgeSuspects(s *Store) {
	k.clearSuspects(s)
	for _, t := range k.tables {
		m := k.mirrors[t]
		for row := 0; row < len(m.entities) && len(k.suspects) > 0; row++ {
			if _, differs := k.suspects[m.entities[row]]; differs {
				m.setUnreported(row, true)
			}
		}
	}
	clear(k.suspects)
}

// digestOf digests all of e's components. It returns 0 if e is dead, or one is refused.
func (k *Tracker) digestOf(s *Store, e Entity) (digest uint64) {
	const prime = 0x9E3779B97F4A7C15
	if !s.Alive(e) {
		return 0
	}
	mask := s.maskOf(e)
	for i, c := range s.components.all {
		if !mask.Get(c.id) {
			continue
		}
		part, err := k.digester.Digest(s.runOfCell(e, c))
		if err != nil {
			return 0
		}
		digest = (digest+uint64(i)+1)*prime ^ part
	}
	return digest
}

// runOfCell returns a component that the living entity e has.
func (s *Store) runOfCell(e Entity, c *Component) value.Run {
	return value.Rows(columnOfOne(&c.Type, s.cell(e, c)))
}
