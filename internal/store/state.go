package store

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/value"
)

// State is all that a snapshot holds.
type State struct {
	Free      []Entity // the entities that the next spawns will return, in order
	Tables    []TableState
	Links     []LinkState // the link types that have links, in canonical order
	Resources []value.Run // the resources that are not transient

	// Keep is for SetState: the store's resources of these types stay as they are.
	// If the state lacks one, and it lists entities, it is emptied.
	Keep []reflect.Type
}

// TableState is a table that has rows.
type TableState struct {
	Target   Entity
	Entities []Entity
	Columns  []value.Run
}

// State returns a view of the store, which is good until the store changes.
func (s *Store) State() (State, error) {
	if err := s.checkSettled("read"); err != nil {
		return State{}, err
	}
	l, runs := s.captureLayout(), s.stateRuns(nil)
	state := State{Free: l.free, Links: s.appendLinkStates(nil)}
	for _, t := range l.tables {
		state.Tables = append(state.Tables, TableState{Target: t.target, Entities: t.entities, Columns: runs[:len(t.types)]})
		runs = runs[len(t.types):]
	}
	state.Resources = runs
	return state, nil
}

// SetState makes the store a deep copy of state, whose tables and columns may be
// in any order. If no store can be so, it returns an error and changes nothing.
// The extra roots are copied with the state, and then overwritten by their copies.
func (s *Store) SetState(state State, extra ...value.Run) error {
	snap := &Snapshot{layout: &layout{free: slices.Clone(state.Free)}, frozenTypes: s.frozen.types}
	l := snap.layout
	for _, t := range state.Tables {
		l.entities = append(l.entities, t.Entities...)
	}
	rest := l.entities
	for _, t := range state.Tables {
		types, err := columnTypes(t.Columns, len(t.Entities))
		if err != nil {
			return fmt.Errorf("%w: %w", value.ErrMalformed, err)
		}
		l.tables, rest = append(l.tables, tableLayout{types, t.Target, rest[:len(t.Entities)]}), rest[len(t.Entities):]
		snap.runs = append(snap.runs, t.Columns...)
	}
	_, err := columnTypes(state.Resources, 1)
	if err := errors.Join(err, l.check()); err != nil {
		return fmt.Errorf("%w: %w", value.ErrMalformed, err)
	}
	if err := s.checkLinks(state.Links, l); err != nil {
		return fmt.Errorf("%w: %w", value.ErrMalformed, err)
	}
	snap.linkTypes = len(state.Links)
	for _, k := range state.Links {
		snap.runs = append(snap.runs, value.Elements(k.Pairs), k.Values)
	}
	for _, r := range state.Resources {
		if !s.isTransient(r.Type()) { // it may have opted out since the file was written
			snap.runs, snap.resourceKeys = append(snap.runs, r), append(snap.resourceKeys, r.Type())
		}
	}
	copies := make([]value.Run, len(extra))
	for i, root := range extra {
		snap.runs, copies[i] = append(snap.runs, root), value.Make(root.Type(), root.Len())
	}
	snap.copied.Fallible = slices.ContainsFunc(snap.runs, value.Run.Linked)
	if err := s.checkRestorable(snap); err != nil {
		return err
	}
	defer s.restored()
	defer s.setAside(state)()
	if err := s.overwrite(snap, state.Keep, copies); err != nil {
		return err
	}
	for i, root := range extra {
		reflect.Copy(root.Slice(), copies[i].Slice())
	}
	return nil
}

// setAside takes the resources that state is to keep out of the way of a restore,
// and returns the func that puts them back.
func (s *Store) setAside(state State) (putBack func()) {
	var kept []storedResource
	var values []reflect.Value
	for _, r := range s.stateResources() {
		if slices.Contains(state.Keep, r.key) {
			kept, values = append(kept, r), append(values, reflect.New(r.value.Type()).Elem())
			values[len(values)-1].Set(r.value)
			if runOf(state.Resources, r.key) >= 0 {
				r.value.SetZero() // so that nothing is written into its storage
			}
		}
	}
	return func() {
		for i, r := range kept {
			r.value.Set(values[i])
			for j := 0; j < len(emptiers) && runOf(state.Resources, r.key) < 0; j++ {
				emptiers[j](r.value.Addr().Interface())
			}
		}
	}
}

// columnTypes checks that the runs can be the columns of a table of so many rows.
func columnTypes(runs []value.Run, rows int) ([]reflect.Type, error) {
	var types []reflect.Type
	for _, r := range runs {
		switch t := r.Type(); {
		case t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface:
			return nil, fmt.Errorf("%v cannot be a component or a resource", t)
		case slices.Contains(types, t):
			return nil, fmt.Errorf("two of its types are both %v", t)
		case r.Len() != rows:
			return nil, fmt.Errorf("it has %d values of %v, and needs %d", r.Len(), t, rows)
		case uint64(rows) > maxRows(t.Size()):
			return nil, fmt.Errorf("%d rows of %v are past the limit of 4 GiB for a column", rows, t)
		}
		types = append(types, r.Type())
	}
	return types, nil
}

// check makes sure of what loadLayout takes on trust.
func (l *layout) check() error {
	seen := make([]bool, l.ids()+1)
	seen[0] = true
	for _, list := range [][]Entity{l.entities, l.free} {
		for _, e := range list {
			if uint64(e.ID()) >= uint64(len(seen)) || seen[e.ID()] {
				return fmt.Errorf("entity id %d is out of range or appears twice", e.ID())
			}
			seen[e.ID()] = true
		}
	}
	type tableKey struct {
		types  string
		target Entity
	}
	tables := map[tableKey]bool{}
	for _, t := range l.tables {
		var keys []uintptr
		relations := 0
		for _, typ := range t.types {
			keys = append(keys, column.Key(typ))
			if isRelation(typ) {
				relations++
			}
		}
		slices.Sort(keys)
		key := tableKey{fmt.Sprint(keys), t.target}
		switch {
		case len(t.entities) == 0:
			return fmt.Errorf("the table of %v is empty", t.types)
		case tables[key]:
			return fmt.Errorf("the table of %v appears twice; if two types were renamed or migrated to one, "+
				"load them as two, and join them afterwards", t.types)
		case relations > 1:
			return fmt.Errorf("the table of %v has more than one relation", t.types)
		case t.target != Entity{} && (relations == 0 || t.target.IsZero() || uint64(t.target.ID()) >= uint64(len(seen))):
			return fmt.Errorf("the table of %v cannot have the relation target %v", t.types, t.target)
		}
		tables[key] = true
	}
	return nil
}

// Roots returns the runs of [Store.State] alone, which spares it listing the entities.
func (s *Store) Roots() []value.Run { return s.stateRuns(s.appendLinkStates(nil)) }
