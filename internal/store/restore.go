package store

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	arche "github.com/mlange-42/arche/ecs"

	"github.com/tactus/tactus/internal/value"
)

var errEmptySnapshot = errors.New("the snapshot is empty; take one with Scene.Snapshot")

// Restore makes the store as it was in snap. After an error nothing has changed.
// The copies of the snapshot's extra roots go to extra, as far as that reaches.
func (s *Store) Restore(snap *Snapshot, extra ...value.Run) error {
	if err := s.checkRestorable(snap); err != nil {
		return err
	}
	defer s.restored()
	return s.overwrite(snap, nil, extra)
}

// overwrite restores a snapshot that has been checked. The resources of the kept
// types stay, if snap lacks them.
func (s *Store) overwrite(snap *Snapshot, keep []reflect.Type, extra []value.Run) error {
	canonical := s.restoreLayout(snap.layout)
	s.registered = s.registered.Union(snap.registered)
	s.restoreResourceTypes(snap, keep)

	homes := s.columnRuns()
	if !canonical {
		s.orderColumns(homes, snap.layout)
		s.roots.version = 0
	}
	homes = s.loadLinks(homes, snap.runs[len(homes):][:2*snap.linkTypes])
	homes = append(s.appendResources(homes, snap.resourceKeys), extra...)
	copied := len(homes)
	if snap.frozen != nil {
		homes = s.appendResources(homes, snap.frozen.keys)
	}
	defer s.keepRuns(homes)
	bridge, err := s.frozen.restore(snap, homes[copied:])
	if err == nil {
		_, err = value.CopyOptions{InPlace: true, Bridge: bridge, Workers: s.Workers}.Copy(homes[:copied], snap.runs[:copied], value.AnyType)
	}
	return err
}

// restored tells those who follow the store that a restore has ended.
func (s *Store) restored() {
	for _, x := range extensions {
		x.Restored(s)
	}
	s.ClearSuspects()
}

// restoreLayout gives the store the layout l, and reports whether that has its
// tables in canonical order, which a file may not if a type was renamed since.
func (s *Store) restoreLayout(l *layout) (canonical bool) {
	if !s.hasLayout(l) {
		s.eachTracker(func(k *Tracker) { k.restoring(s, l) })
		s.removeAll()
		s.loadLayout(l)
		if !s.hasTablesOf(l) {
			return false
		}
	}
	if c := &s.layouts; c.current == l {
		c.version = s.version
	} else {
		c.set(l, s.version)
	}
	return true
}

// checkRestorable finds all that could go wrong, before anything has changed.
func (s *Store) checkRestorable(snap *Snapshot) error {
	switch {
	case snap.layout == nil:
		return errEmptySnapshot
	case s.queries > 0 || s.locked():
		return errors.New("a query is open; restore after it ends")
	}
	if err := s.checkRoomFor(snap); err != nil {
		return err
	}
	if f := snap.frozen; f != nil && f.Fallible && f != s.frozen.shared {
		if _, err := value.Copy(value.Blank(f.Runs), f.Runs, value.AnyType); err != nil {
			return err
		}
	}
	if snap.copied.Fallible {
		_, err := value.Copy(value.Blank(snap.runs), snap.runs, value.AnyType)
		return err
	}
	return nil
}

// checkRoomFor refuses a snapshot whose new types would pass a limit.
func (s *Store) checkRoomFor(snap *Snapshot) error {
	s.adoptComponents()
	s.adoptResources()
	var fresh []reflect.Type
	for _, t := range snap.layout.tables {
		for _, typ := range t.types {
			if s.components.find(typ) == nil && !slices.Contains(fresh, typ) {
				fresh = append(fresh, typ)
			}
		}
	}
	if total := len(s.components.all) + len(fresh); len(fresh) > 0 && total > maxComponentTypes {
		return fmt.Errorf("it would have %d component types, and holds at most %d; restore into a new scene", total, maxComponentTypes)
	}
	resources := len(s.resources.all)
	for key := range snap.eachResource {
		if s.resources.find(key) == nil {
			resources++
		}
	}
	if resources > arche.MaskTotalBits {
		return fmt.Errorf("it would have %d resource types, and holds at most %d; restore into a new scene", resources, arche.MaskTotalBits)
	}
	return nil
}

// orderColumns fills runs with the scene's columns, in the order that l has them.
func (s *Store) orderColumns(runs []value.Run, l *layout) {
	runs = runs[:0]
	for _, listed := range l.tables {
		a := s.archetypes.byMask[arche.All(s.idsOf(listed)...)]
		t := a.only
		if a.relation != nil {
			t = a.byTarget[listed.target]
		}
		for _, typ := range listed.types {
			runs = append(runs, value.Rows(t.Column(s.Lookup(typ))))
		}
	}
}

// eachResource yields each resource of the snapshot and its key, the frozen ones last.
func (snap *Snapshot) eachResource(yield func(key reflect.Type, r value.Run) bool) {
	runs := snap.runs[snap.firstResource():]
	for i, key := range snap.resourceKeys {
		if !yield(key, runs[i]) {
			return
		}
	}
	for i := 0; snap.frozen != nil && i < len(snap.frozen.keys); i++ {
		if !yield(snap.frozen.keys[i], snap.frozen.Runs[i]) {
			return
		}
	}
}

// firstResource returns the place among the runs where the resources begin.
func (snap *Snapshot) firstResource() int {
	n := 2 * snap.linkTypes
	for _, t := range snap.layout.tables {
		n += len(t.types)
	}
	return n
}

// restoreResourceTypes gives the store a resource like each of snap's, and removes
// the others unless they are to be kept.
func (s *Store) restoreResourceTypes(snap *Snapshot, keep []reflect.Type) {
	s.listResources() // the extensions must not settle a half-restored store
	before, met := s.listed.state, 0
	for key, like := range snap.eachResource {
		if r := s.resources.find(key); r != nil && r.stored.run.Type() == like.Type() {
			met++
		} else {
			s.AddResource(key, reflect.New(like.Type()).Interface())
		}
	}
	for i := 0; met < len(before) && i < len(before); i++ {
		key := before[i].key
		if !slices.Contains(keep, key) && !slices.Contains(snap.resourceKeys, key) && (snap.frozen == nil || !slices.Contains(snap.frozen.keys, key)) {
			s.RemoveResource(key)
		}
	}
}

// appendResources appends the resources that are stored under the keys.
func (s *Store) appendResources(runs []value.Run, keys []reflect.Type) []value.Run {
	s.listResources()
	for _, key := range keys {
		runs = append(runs, s.resources.find(key).stored.run)
	}
	return runs
}
