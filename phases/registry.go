package phases

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/store"
)

// Add registers a system under a name that is unique across phases. Systems run
// in the order they were added, bent only as far as [Before] and [After] require.
//
// Add is safe from any goroutine and from inside a system, and takes effect at
// the next frame. It never fails. A duplicate or unknown name, a nil system or
// a cycle makes Start fail; on a running runtime the next frame reports it,
// drops the system at fault and runs the others.
func (rt *SceneRuntime) Add(p Phase, name string, s System, opts ...Option) {
	added := &system{name: name, phase: p, key: nameKey(name), options: options{every: 1}}
	if s != nil {
		added.body = s.instantiate()
		added.adopt(s)
	}
	for _, opt := range opts {
		if opt != nil {
			opt(added)
		}
	}
	added.always = added.dueThroughout(nil) && added.state.Reads == nil
	added.meter.label(name, p)
	added.state.Name, added.state.Fixed, added.state.Fault = name, p == FixedUpdate, func(step uint64, err error) error { return added.failed(step, err) }
	if r, ok := added.body.(*reader); ok {
		r.read = r.attach(&added.state)
	}
	added.state.Types = added.types()

	rt.mu.Lock()
	defer rt.mu.Unlock()
	rt.registered = append(rt.registered, added)
	rt.stale.Store(true)
	rt.inner.Add(&added.state)
}

// types lists the components, resources and events that s names.
func (s *system) types() (types []reflect.Type) {
	for _, g := range s.gates {
		types = append(types, g.resource)
	}
	if b, ok := s.body.(tiled); ok {
		types = slices.Concat(types, b.onTiles().columns, store.FilterTypes(b.onTiles().filters))
	}
	if b, ok := s.body.(interface{ types() []reflect.Type }); ok {
		types = append(types, b.types()...)
	}
	if s.stock != nil {
		types = append(types, s.stock.Types...)
	}
	if t := s.state.Reads; t != nil && t.Kind() != reflect.Interface {
		types = append(types, t)
	}
	return types
}

// AddFunc is [SceneRuntime.Add] for a plain system.
func (rt *SceneRuntime) AddFunc(p Phase, name string, fn func(c *Context) error, opts ...Option) {
	rt.Add(p, name, Func(fn), opts...)
}

// SetEnabled switches a system off or on: from the next step if that system is in
// FixedUpdate, and otherwise from the next frame. A system that is off keeps its
// place in the order and, if it is a reader, its events. SetEnabled is safe from
// any goroutine and from inside a system. A Rows func runs when its fused steps do,
// so call it from plain code.
//
// A switch is part of the run. A rollback takes back those that steps made, as the
// steps make them again, and keeps the others with the step that they reached.
func (rt *SceneRuntime) SetEnabled(name string, on bool) error { return rt.inner.Switch(name, on) }

// Remove takes a system out from the next frame, with its unread events. It
// refuses one that another's [Before] or [After] names. It is safe from any
// goroutine and from inside a system.
func (rt *SceneRuntime) Remove(name string) error {
	rt.mu.Lock()
	defer rt.mu.Unlock()
	i := slices.IndexFunc(rt.registered, func(s *system) bool { return s.name == name })
	if i < 0 {
		return run.NoSystem(name)
	}
	s := rt.registered[i]
	for _, other := range rt.registered {
		if other != s && (slices.Contains(other.before, name) || slices.Contains(other.after, name)) {
			return fmt.Errorf("phases: cannot remove system %q, because %q is ordered by it; remove that first, or switch %q off with SetEnabled",
				name, other.name, name)
		}
	}
	rt.registered = without(rt.registered, s)
	rt.stale.Store(true)
	rt.inner.Remove(&s.state)
	return nil
}

func without(systems []*system, s *system) []*system {
	return slices.DeleteFunc(slices.Clone(systems), func(other *system) bool { return other == s })
}

// refresh lets edits and switches take effect, ahead of a frame.
func (rt *SceneRuntime) refresh() {
	edited := rt.stale.Load()
	if edited {
		rt.rearrange()
	}
	for p := range Phase(phaseCount) {
		if edited || rt.switched(p) {
			rt.replan(p)
		}
	}
}

func (rt *SceneRuntime) rearrange() {
	rt.mu.Lock()
	defer rt.mu.Unlock()
	var problems []problem
	rt.registered, rt.schedule, problems = arrange(rt.registered)
	for _, p := range problems {
		rt.faults.add(p.err)
		rt.inner.Remove(&p.culprit.state)
	}
	rt.stale.Store(false)
	rt.inner.ListReaders()
	rt.watchChanges()
	rt.executor.reduces = reducesIn(&rt.schedule)
}

// switched reports whether any system has been switched since p was planned.
func (rt *SceneRuntime) switched(p Phase) bool { return rt.planned[p] != rt.inner.Switches.Load() }

func (rt *SceneRuntime) replan(p Phase) {
	rt.planned[p] = rt.inner.Switches.Load()
	rt.stages[p] = plan(rt.running(p), rt.executor.tiling.serial)
}
