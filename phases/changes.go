package phases

import (
	"reflect"
	"slices"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/run"
)

// Added is the event for an entity that gets a C, by a spawn or by ecs.Add.
// Overwriting a C makes none, and neither does a restore.
//
// It is made from Start on, and only while an [On] system reads exactly this type;
// a reader of an interface then gets it too. By the time it is read, the entity
// may have lost its C or died.
type Added[C any] struct{ Entity ecs.Entity }

// Removed is the event for an entity that loses its C, by ecs.Remove or by any
// despawn. Value is that C at the moment of the removal. It is made as [Added] is.
//
// Its reader ends a fused group at each of its turns, and a Rows system with a C
// among its columns begins a new one.
type Removed[C any] struct {
	Entity ecs.Entity
	Value  C
}

// changeKind describes an [Added] or a [Removed] type.
type changeKind struct {
	event, component reflect.Type
	removal          bool
	watch            func(r *run.Runtime) (cancel func())
}

func (Added[C]) change() *changeKind {
	t := reflect.TypeFor[C]()
	return &changeKind{reflect.TypeFor[Added[C]](), t, false, func(r *run.Runtime) func() {
		return r.Store.Watch(t, func(e ecs.Entity) { run.Post(r, Added[C]{e}) }, nil)
	}}
}

func (Removed[C]) change() *changeKind {
	t := reflect.TypeFor[C]()
	return &changeKind{reflect.TypeFor[Removed[C]](), t, true, func(r *run.Runtime) func() {
		return r.Store.Watch(t, nil, func(e ecs.Entity, cell column.Cell) { run.Post(r, Removed[C]{e, *column.As[C](cell)}) })
	}}
}

// changeOf returns nil unless E is an Added or a Removed. It panics on a C that can be no component.
func changeOf[E any]() *changeKind {
	t := reflect.TypeFor[E]()
	if t.PkgPath() != reflect.TypeFor[changeKind]().PkgPath() { // a pointer to one, or a struct that embeds one, has the method too
		return nil
	}
	event, ok := any(*new(E)).(interface{ change() *changeKind })
	if !ok {
		return nil
	}
	ch := event.change()
	column.MustBeComponents(ch.component)
	return ch
}

// watchChanges has the scene make the events that have a reader. It also marks
// where fusion must end, so that they come out as in serial mode.
func (rt *SceneRuntime) watchChanges() {
	rt.unwatchChanges()
	var removals []*changeKind
	watched := map[reflect.Type]bool{}
	for _, s := range rt.registered {
		r, ok := s.body.(*reader)
		if !ok || r.change == nil || watched[r.change.event] {
			continue
		}
		if watched[r.change.event] = true; r.change.removal {
			removals = append(removals, r.change)
		}
		rt.guard(s, rt.inner.Now.Step, func(*Context) error {
			rt.unwatch = append(rt.unwatch, r.change.watch(rt.inner))
			return nil
		})
	}
	rt.flushEachStep = false
	for _, s := range rt.registered {
		f, fusible := s.body.(*rowFunc)
		s.sealed.Store(fusible && slices.ContainsFunc(removals, func(ch *changeKind) bool { return slices.Contains(f.columns, ch.component) }))
		s.readsRemovals = slices.ContainsFunc(removals, func(ch *changeKind) bool { return s.state.Accepts(ch.event) })
		// The next step's input must not get ahead of this step's removals in one queue.
		rt.flushEachStep = rt.flushEachStep || s.readsRemovals && s.state.Reads.Kind() == reflect.Interface
	}
}

func (rt *SceneRuntime) unwatchChanges() {
	for _, cancel := range rt.unwatch {
		cancel()
	}
	rt.unwatch = nil
}
