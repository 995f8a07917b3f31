package store

import (
	"bytes"
	"cmp"
	"fmt"
	"reflect"
	"slices"

	arche "github.com/mlange-42/arche/ecs"

	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/value"
)

// Tracker keeps a copy of one component's columns, or digests of their rows, to tell what has changed.
type Tracker struct {
	typ      column.Type // of what mirrors hold
	deep     bool        // the component has references, so mirrors hold a digest of each in its place
	digester value.Digester

	store   *Store // the store that mirrors follows
	version uint64 // the store's version when mirrors was aligned, or zero
	mirrors map[*Table]*mirror
	removed []Entity // the entities whose removal is yet to be reported, last first

	suspects map[Entity]uint64 // each with the digest of its components, or 0; see Tracker.restoring

	tables  []*Table      // scratch for the selected tables
	current []Entity      // scratch for a table's entities
	moved   mirror        // scratch for the rows that have left their place
	movedAt []uint32      // scratch: by id, one more than the entity's row in moved
	places  []whereabouts // scratch: by id
	masks   []arche.Mask  // scratch: by whereabouts.table
}

// mirror is the rows of a table as they were last reported.
type mirror struct {
	entities   []Entity      // the zero entity stands for a row whose despawn waits
	values     column.Column // has at least as many rows
	unreported []bool        // the rows whose entities are new, so that values has nothing for them
	pending    int           // the number of unreported rows
	selected   bool          // a mark for Tracker.align
}

// Init readies a zero Tracker for the component type t.
func (k *Tracker) Init(t reflect.Type) {
	column.MustBeValue(t, "component")
	zero := []value.Run{value.Make(t, 1)}
	mustCopy("a tracker", []value.Run{value.Make(t, 1)}, zero)
	k.deep, k.mirrors, k.suspects = zero[0].Linked(), map[*Table]*mirror{}, map[Entity]uint64{}
	if k.deep {
		t = reflect.TypeFor[uint64]()
	}
	k.typ = column.TypeOf(t)
}

// Diff reports the selected entities that have gone, and then those whose c has
// changed. Each is recorded just before its report, so after a panic in one the
// next call goes on with the rest.
func (k *Tracker) Diff(s *Store, c *Component, sel Selection, changed func(Entity, column.Cell), removed func(Entity)) {
	version := s.Begin()
	defer s.End()
	k.tables = k.tables[:0]
	s.EachTable(sel, func(t *Table) bool {
		k.tables = append(k.tables, t)
		return true
	})
	if k.store != s {
		s.follow(k)
	}
	if k.store != s || k.version != version || s.DespawnsWait() {
		k.align(s)
		k.store, k.version = s, version
		if s.DespawnsWait() {
			k.version = 0
		}
	}
	if len(k.suspects) > 0 {
		k.judgeSuspects(s)
	}
	defer k.digester.Reset()
	for len(k.removed) > 0 {
		e := k.removed[len(k.removed)-1]
		k.removed = k.removed[:len(k.removed)-1]
		removed(e)
	}
	for _, t := range k.tables {
		if k.deep {
			k.compareDigests(s, k.mirrors[t], t.Column(c), changed)
		} else {
			k.compare(s, k.mirrors[t], t.Column(c), changed)
		}
	}
}

// compareDigests is compare for a component with references. What many rows
// refer to is read once.
func (k *Tracker) compareDigests(s *Store, m *mirror, live column.Column, changed func(Entity, column.Cell)) {
	now, before := value.Rows(live), column.All[uint64](m.values)
	for row, e := range m.entities {
		if e.IsZero() || s.Despawned(e) {
			continue
		}
		digest, err := k.digester.Digest(now.Cut(row, row+1))
		if err != nil {
			panic(fmt.Sprintf("ecs: a tracker cannot copy a component: %v", err))
		}
		if m.unreported[row] || digest != before[row] {
			before[row] = digest
			m.setUnreported(row, false)
			changed(e, live.Cell(row))
		}
	}
}

// compare reports the rows of live that differ from the mirror's.
func (k *Tracker) compare(s *Store, m *mirror, live column.Column, changed func(Entity, column.Cell)) {
	const blockBytes = 2048
	size := int(k.typ.Bytes)
	block := max(1, blockBytes/max(1, size))
	now, before := live.Memory(), m.values.Memory()
	same := func(lo, hi int) bool { return bytes.Equal(now[lo*size:hi*size], before[lo*size:hi*size]) }
	nowRun, beforeRun := value.Rows(live), value.Rows(m.values)
	for lo := 0; lo < live.Rows; lo += block {
		hi := min(lo+block, live.Rows)
		if (m.pending == 0 || !slices.Contains(m.unreported[lo:hi], true)) && same(lo, hi) {
			continue
		}
		for row := lo; row < hi; row++ {
			e, isNew := m.entities[row], m.unreported[row]
			if !isNew && same(row, row+1) || e.IsZero() || s.Despawned(e) {
				continue
			}
			differs := isNew || !value.Equal(nowRun.Cut(row, row+1), beforeRun.Cut(row, row+1))
			k.typ.Copy(m.values.Cell(row), live.Cell(row)) // even if only padding differs, so that the next call is quick
			if differs {
				m.setUnreported(row, false)
				changed(e, live.Cell(row))
			}
		}
	}
}

// align gives each selected table a mirror with the same entities in the same
// rows, and notes the entities that are in none any more.
func (k *Tracker) align(s *Store) {
	for _, t := range k.tables {
		if k.mirrors[t] == nil {
			k.mirrors[t] = new(mirror)
		}
		k.current = slices.Grow(k.current[:0], t.rows)[:t.rows]
		t.CopyEntities(k.current, 0)
		for row := 0; s.DespawnsWait() && row < t.rows; row++ {
			if s.Despawned(k.current[row]) {
				k.current[row] = Entity{}
			}
		}
		k.replace(k.mirrors[t], k.current)
		k.mirrors[t].selected = true
	}
	for t, m := range k.mirrors {
		if !m.selected {
			k.replace(m, nil)
			delete(k.mirrors, t)
		}
		m.selected = false
	}
	for _, t := range k.tables {
		k.reclaim(k.mirrors[t])
	}
	for _, e := range k.moved.entities {
		if !e.IsZero() {
			k.movedAt[e.ID()], k.removed = 0, append(k.removed, e)
		}
	}
	k.moved.resize(&k.typ, 0)
	slices.SortFunc(k.removed, func(a, b Entity) int { return cmp.Compare(b.ID(), a.ID()) })
}

// replace gives m these entities, and sets aside the rows that had others.
func (k *Tracker) replace(m *mirror, entities []Entity) {
	m.resize(&k.typ, max(len(m.entities), len(entities)))
	for row, old := range m.entities {
		var e Entity
		if row < len(entities) {
			e = entities[row]
		}
		if e == old {
			continue
		}
		if !old.IsZero() && !m.unreported[row] {
			at := len(k.moved.entities)
			k.moved.resize(&k.typ, at+1)
			k.movedAt = grownTo(k.movedAt, old.ID())
			k.moved.entities[at], k.movedAt[old.ID()] = old, uint32(at+1)
			k.typ.Copy(k.moved.values.Cell(at), m.values.Cell(row))
		}
		m.entities[row] = e
		m.setUnreported(row, !e.IsZero())
	}
	m.resize(&k.typ, len(entities))
}

// reclaim gives the entities that have only moved to m their values back.
func (k *Tracker) reclaim(m *mirror) {
	for row, left := 0, m.pending; left > 0; row++ {
		if !m.unreported[row] {
			continue
		}
		left--
		e := m.entities[row]
		if int(e.ID()) >= len(k.movedAt) {
			continue
		}
		if at := int(k.movedAt[e.ID()]) - 1; at >= 0 && k.moved.entities[at] == e {
			k.typ.Copy(m.values.Cell(row), k.moved.values.Cell(at))
			k.moved.entities[at], k.movedAt[e.ID()] = Entity{}, 0
			m.setUnreported(row, false)
		}
	}
}

func (m *mirror) setUnreported(row int, unreported bool) {
	if m.unreported[row] {
		m.pending--
	}
	m.unreported[row] = unreported
	if unreported {
		m.pending++
	}
}

// resize adds empty rows, or drops rows that are not unreported.
func (m *mirror) resize(t *column.Type, rows int) {
	old := len(m.entities)
	if rows <= old {
		if t.HoldsPointers && rows < old {
			m.values.Cut(rows, old).Value().Clear()
		}
		m.entities, m.unreported = m.entities[:rows], m.unreported[:rows]
		return
	}
	m.entities, m.unreported = slices.Grow(m.entities, rows-old)[:rows], slices.Grow(m.unreported, rows-old)[:rows]
	clear(m.entities[old:])
	if rows > m.values.Rows {
		grown := column.Make(t, cap(m.entities))
		if old > 0 {
			grown.Cut(0, old).CopyFrom(m.values.Cut(0, old))
		}
		m.values = grown
	}
}
