package phases

import (
	"reflect"

	"github.com/tactus/tactus/internal/run"
)

// emit is [Context.Emit] for an event whose type is known, which need not be boxed.
func emit[E any](c *Context, event E) {
	if reflect.TypeFor[E]().Kind() == reflect.Interface {
		c.Emit(event)
	} else {
		run.Emit(c.runtime.inner, &c.system.state, event)
	}
}

// Emit queues an event for every [On] reader of its type. With no reader the
// event is dropped. It panics on nil. An &E{} is no E: if only an On[E] could
// have been meant, the runtime logs a warning.
func (c *Context) Emit(event any) {
	if event == nil {
		panic(errNilEvent)
	}
	c.mustNotBeInParallel()
	c.runtime.inner.Emit(&c.system.state, event)
}

// EmitAfter is [Context.Emit] as the fixed step Step+steps begins, behind that
// step's input; with 0 it is Emit. Until then the event is part of the run: it is
// saved, and a rollback takes it back with the step that emitted it.
//
// 1,048,576 events can wait. One more is lost, which is a fault of this system.
func (c *Context) EmitAfter(steps uint64, event any) {
	if steps == 0 || event == nil {
		c.Emit(event)
		return
	}
	c.mustNotBeInParallel()
	c.runtime.inner.EmitAfter(&c.system.state, steps, event)
}
