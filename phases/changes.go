package phases

import (
	"reflect"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/run"
)

// Added is the event for an entity that gets a C, by a spawn or by ecs.Add.
// Overwriting a C makes none, and neither does a restore. But after a history's
// rollback or rewind, an [On] reader outside FixedUpdate gets the net change: a
// Removed for each entity that no longer has a C, and an Added for each that now does.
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

func (Added[C]) change() *run.Change {
	t := reflect.TypeFor[C]()
	return &run.Change{
		Event: reflect.TypeFor[Added[C]](), Component: t,
		Watch: func(r *run.Runtime) func() {
			return r.Store.Watch(t, func(e ecs.Entity) { run.Post(r, Added[C]{e}) }, nil)
		},
		Box:     func(e ecs.Entity, _ column.Cell) any { return Added[C]{e} },
		Subject: func(event any) ecs.Entity { return event.(Added[C]).Entity },
	}
}

func (Removed[C]) change() *run.Change {
	t := reflect.TypeFor[C]()
	return &run.Change{
		Event: reflect.TypeFor[Removed[C]](), Component: t, Removal: true,
		Watch: func(r *run.Runtime) func() {
			return r.Store.Watch(t, nil, func(e ecs.Entity, cell column.Cell) { run.Post(r, Removed[C]{e, *column.As[C](cell)}) })
		},
		Box:     func(e ecs.Entity, cell column.Cell) any { return Removed[C]{e, *column.As[C](cell)} },
		Subject: func(event any) ecs.Entity { return event.(Removed[C]).Entity },
	}
}

// changeOf returns nil unless E is an Added or a Removed. It panics on a C that can be no component.
func changeOf[E any]() *run.Change {
	t := reflect.TypeFor[E]()
	if t.PkgPath() != reflect.TypeFor[Context]().PkgPath() { // a pointer to one, or a struct that embeds one, has the method too
		return nil
	}
	event, ok := any(*new(E)).(interface{ change() *run.Change })
	if !ok {
		return nil
	}
	ch := event.change()
	column.MustBeComponents(ch.Component)
	return ch
}
