package store

import (
	"fmt"
	"reflect"
	"slices"

	arche "github.com/mlange-42/arche/ecs"

	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/value"
)

// resourceType is what a store knows about one resource type. The values live
// in the Arche world, where existing Arche code finds them too.
type resourceType struct {
	id  arche.ResID
	typ reflect.Type

	pointer any            // what the world held when resources were last listed, if that was a pointer
	stored  storedResource // the same, or zero
}

// Resource returns the pointer to the resource of type t, or nil. It writes nothing.
func (s *Store) Resource(t reflect.Type) any {
	if r := s.resources.find(t); r != nil {
		return s.world.Resources().Get(r.id)
	}
	column.MustBeValue(t, "resource")
	for n := len(s.resources.all); n < arche.MaskTotalBits; n++ {
		if raw, ok := arche.ResourceType(&s.world, resourceID(n)); !ok {
			break
		} else if raw == t {
			return s.world.Resources().Get(resourceID(n))
		}
	}
	return nil
}

// AddResource stores a resource under the type t, in place of any other.
func (s *Store) AddResource(t reflect.Type, pointer any) {
	if s.readOnly {
		panic(fmt.Sprintf("ecs: the resource %v cannot be added inside a Rows func, a job or Parallel, which run on many workers; "+
			"set it beforehand, as in Startup, and use a job's commands or a plain system for other changes", t))
	}
	s.adoptResources()
	if s.resources.find(t) == nil && len(s.resources.all) == arche.MaskTotalBits {
		panic(fmt.Sprintf("ecs: %v would be resource type number %d, and a scene holds at most %d; gather several in one struct",
			t, arche.MaskTotalBits+1, arche.MaskTotalBits))
	}
	id := arche.ResourceTypeID(&s.world, t)
	s.adoptResources()
	if s.world.Resources().Has(id) {
		s.world.Resources().Remove(id)
	}
	s.world.Resources().Add(id, pointer)
}

// RemoveResource removes the resource of type t, if there is one.
func (s *Store) RemoveResource(t reflect.Type) {
	s.adoptResources()
	if r := s.resources.find(t); r != nil && s.world.Resources().Has(r.id) {
		s.world.Resources().Remove(r.id)
	}
}

// PinResources returns the func that puts each resource that is not transient back at the
// address it has now, for a restore of the present to write into.
func (s *Store) PinResources() (putBack func()) {
	pinned := s.stateResources()
	return func() {
		for _, r := range pinned {
			if pointer := r.value.Addr().Interface(); s.Resource(r.key) != pointer {
				s.AddResource(r.key, pointer)
			}
		}
	}
}

// adoptResources makes records for the types that only Arche knows so far.
func (s *Store) adoptResources() {
	for n := len(s.resources.all); n < arche.MaskTotalBits; n++ {
		t, ok := arche.ResourceType(&s.world, resourceID(n))
		if !ok {
			return
		}
		s.resources.add(t, &resourceType{id: resourceID(n), typ: t})
	}
}

// ResourcePointers yields the pointer to each resource, in no fixed order.
func (s *Store) ResourcePointers(yield func(any) bool) {
	s.adoptResources()
	for _, r := range s.resources.all {
		if pointer := s.world.Resources().Get(r.id); pointer != nil && !yield(pointer) {
			return
		}
	}
}

// storedResource is a resource and the type it is stored under, which Arche code
// may have chosen to be another than its own, such as an interface.
type storedResource struct {
	key   reflect.Type
	value reflect.Value
	run   value.Run
}

// resourceList is a store's resources in canonical order. The lists are replaced and never changed.
type resourceList struct{ all, state []storedResource }

// listResources brings s.listed up to date with the world, which Arche code may have changed.
func (s *Store) listResources() {
	s.adoptResources()
	changed := false
	for _, r := range s.resources.all {
		pointer := s.world.Resources().Get(r.id)
		v := reflect.ValueOf(pointer)
		if v.Kind() != reflect.Pointer || v.IsNil() {
			pointer = nil
		}
		if pointer == r.pointer {
			continue
		}
		changed, r.pointer, r.stored = true, pointer, storedResource{}
		if pointer != nil {
			r.stored = storedResource{r.typ, v.Elem(), value.At(v)}
		}
	}
	if !changed {
		return
	}
	var all []storedResource
	for _, r := range s.resources.all {
		if r.pointer != nil {
			all = append(all, r.stored)
		}
	}
	slices.SortStableFunc(all, func(a, b storedResource) int { return compareTypes(a.value.Type(), b.value.Type()) })
	s.listed = resourceList{all, slices.DeleteFunc(slices.Clone(all), func(r storedResource) bool { return s.isTransient(r.value.Type()) })}
}

// storedResources returns the resources in canonical order.
func (s *Store) storedResources() []storedResource {
	s.settleExtensions()
	s.listResources()
	return s.listed.all
}

// stateResources returns the resources that are not transient.
func (s *Store) stateResources() []storedResource {
	s.storedResources()
	return s.listed.state
}

func (s *Store) isTransient(t reflect.Type) bool { return embeds(t, s.markers.Transient) }

// Resources returns the resources in canonical order. They can be set.
func (s *Store) Resources() []reflect.Value {
	var list []reflect.Value
	for _, r := range s.storedResources() {
		list = append(list, r.value)
	}
	return list
}

const oddResourceAdvice = "wrap it in a struct and store that with ecs.SetResource; if the struct embeds ecs.Transient, it is left out"

// checkCopyable refuses a resource that Arche code has stored by value, which
// hashes and snapshots do not see.
func (s *Store) checkCopyable() error {
	s.adoptResources()
	for _, r := range s.resources.all {
		if t := reflect.TypeOf(s.world.Resources().Get(r.id)); t != nil && t.Kind() != reflect.Pointer && !s.isTransient(t) {
			return fmt.Errorf("the Arche resource %v is a %v, and not a pointer; %s", r.typ, t, oddResourceAdvice)
		}
	}
	return nil
}

// CheckSavable refuses the resources of Arche code that a file cannot bring back.
func (s *Store) CheckSavable() error {
	for _, r := range s.stateResources() {
		if t := r.value.Type(); t != r.key || t.Kind() == reflect.Interface || t.Kind() == reflect.Pointer {
			return fmt.Errorf("the Arche resource %v, a %v, cannot be saved; %s", r.key, r.value.Addr().Type(), oddResourceAdvice)
		}
	}
	return s.checkCopyable()
}

// SetResource is ecs.SetResource.
func SetResource[R any](s *Store, r R) {
	stored, _ := s.Resource(reflect.TypeFor[R]()).(*R)
	if stored == nil {
		stored = new(R)
		s.AddResource(reflect.TypeFor[R](), stored)
	}
	*stored = r
	s.Replaced(reflect.TypeFor[R]())
}
