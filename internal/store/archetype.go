package store

import (
	"cmp"
	"maps"
	"slices"

	arche "github.com/mlange-42/arche/ecs"
)

// archetype is a set of components. It has one table, or one for each target if a
// component is a relation.
type archetype struct {
	mask       arche.Mask
	exact      arche.MaskFilter
	components []*Component      // its components, in canonical order
	relation   *Component        // the component that is a relation, or nil
	only       *Table            // its table, if it has no relation
	byTarget   map[Entity]*Table // its tables, if it has a relation
	pruneAt    int               // the size of byTarget at which the tables of dead targets are dropped

	version  uint64   // the store's version when tables was filled
	tables   []*Table // its tables that have rows, in canonical order
	despawns int      // its rows whose despawn waits, as far as Store.tally has counted
}

// archetypes is every archetype that a world has had a table for.
type archetypes struct {
	ordered []*archetype // in canonical order
	byMask  map[arche.Mask]*archetype
	fresh   []arche.Mask // masks that Matches has seen, and that are not yet made into archetypes
}

// watch has Arche tell us of each new table, whoever makes it and at no cost
// per entity: Arche offers every new table to its cached filters, and we are one.
func (all *archetypes) watch(w *arche.World) {
	all.byMask = map[arche.Mask]*archetype{}
	w.Cache().Register(all)
}

// Matches implements arche.Filter. It takes note of the table and declines it.
func (all *archetypes) Matches(mask *arche.Mask) bool {
	if _, seen := all.byMask[*mask]; !seen {
		all.byMask[*mask] = nil
		all.fresh = append(all.fresh, *mask)
	}
	return false
}

// discoverArchetypes makes archetypes of the tables that have appeared.
func (s *Store) discoverArchetypes() {
	if len(s.archetypes.fresh) == 0 {
		return
	}
	s.adoptComponents()
	for _, mask := range s.archetypes.fresh {
		if s.archetypes.byMask[mask] == nil {
			s.addArchetype(mask)
		}
	}
	s.archetypes.fresh = s.archetypes.fresh[:0]
}

func (s *Store) addArchetype(mask arche.Mask) {
	a := &archetype{mask: mask, exact: mask.Exclusive(), components: s.componentsIn(mask)}
	if i := slices.IndexFunc(a.components, func(c *Component) bool { return c.relation }); i >= 0 {
		a.relation, a.byTarget = a.components[i], map[Entity]*Table{}
	} else {
		a.only = newTable(&s.world, a, Entity{})
	}
	s.archetypes.byMask[mask] = a
	s.archetypes.ordered = insertArchetype(s.archetypes.ordered, a)
	for _, c := range a.components {
		c.archetypes = insertArchetype(c.archetypes, a)
	}
}

func insertArchetype(ordered []*archetype, a *archetype) []*archetype {
	i, _ := slices.BinarySearchFunc(ordered, a, func(x, y *archetype) int {
		return slices.CompareFunc(x.components, y.components, compareComponents)
	})
	return slices.Insert(ordered, i, a)
}

// componentsIn lists the components of a mask in canonical order.
func (s *Store) componentsIn(mask arche.Mask) []*Component {
	s.adoptComponents()
	var list []*Component
	for _, c := range s.components.all {
		if mask.Get(c.id) {
			list = append(list, c)
		}
	}
	slices.SortStableFunc(list, compareComponents)
	return list
}

// tablesOf returns the tables of a that have rows, in canonical order.
func (s *Store) tablesOf(a *archetype) []*Table {
	if a.version != s.version {
		s.measure(a)
	}
	return a.tables
}

func (s *Store) measure(a *archetype) {
	if a.relation != nil {
		s.findTargets(a)
	} else {
		a.only.measure()
		a.tables = a.tables[:0]
		if a.only.rows > 0 {
			a.tables = append(a.tables, a.only)
		}
	}
	for _, t := range a.tables {
		s.pool.highest = max(s.pool.highest, uint32(t.rows))
	}
	a.version, a.despawns = s.version, 0
	s.noteOutlines(a)
}

// findTargets lists the tables of an archetype with a relation.
func (s *Store) findTargets(a *archetype) {
	// Keep what still holds of the old list, which spares most calls a sort.
	a.tables = slices.DeleteFunc(a.tables, func(t *Table) bool { return a.byTarget[t.target] != t || !t.holdsTarget() })
	for _, t := range a.tables {
		t.kept = true
	}
	kept := len(a.tables)
	q := s.world.Query(&a.exact)
	for more := q.Next(); more; {
		t := s.tableFor(a, q.Relation(a.relation.id))
		if !t.kept {
			a.tables = append(a.tables, t)
		}
		t.kept = false
		t.measure()
		more = q.Step(t.rows)
	}
	if len(a.tables) > kept {
		slices.SortFunc(a.tables, func(x, y *Table) int {
			return cmp.Or(cmp.Compare(x.target.ID(), y.target.ID()), cmp.Compare(x.target.Generation(), y.target.Generation()))
		})
	}
}

// tableFor returns the table of a target, which has rows.
func (s *Store) tableFor(a *archetype, target Entity) *Table {
	if t := a.byTarget[target]; t != nil && t.holdsTarget() {
		return t
	}
	// An empty table may fill again while its target lives.
	if len(a.byTarget) > a.pruneAt {
		maps.DeleteFunc(a.byTarget, func(target Entity, t *Table) bool { return !t.holdsTarget() && !s.inWorld(target) })
		a.pruneAt = 2*len(a.byTarget) + firstRows
	}
	t := newTable(&s.world, a, target)
	t.measure()
	a.byTarget[target] = t
	return t
}
