package phases

import (
	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/stock"
)

// System is code to run in a phase. Make one with [Func], [Rows2], [Job2], [Reduce2],
// [On] or [OnEnter]. It holds no state of its own, so one value can serve many runtimes.
type System interface {
	instantiate(c *Context) run.Body
}

// blueprint makes the body of a system, once for each time it is added. c is the
// runtime's one Context. The body is zero if the system was made from a nil func.
type blueprint func(c *Context) run.Body

func (b blueprint) instantiate(c *Context) run.Body { return b(c) }

// Func makes a plain system, for where a [System] value is wanted;
// [SceneRuntime.AddFunc] does so for you. A plain system may touch anything, so
// it runs alone, on the goroutine that ticks.
func Func(fn func(c *Context) error) System {
	return blueprint(func(c *Context) run.Body {
		if fn == nil {
			return run.Body{}
		}
		return run.Body{Kind: run.Plain, Call: func() error { return fn(c.current()) }}
	})
}

// Add registers a system under a name that is unique across phases. Systems run
// in the order they were added, bent only as far as [Before] and [After] require.
//
// Add is safe from any goroutine and from inside a system, and takes effect at
// the next frame. It never fails. A duplicate or unknown name, a nil system or
// a cycle makes Start fail; on a running runtime the next frame reports it,
// drops the system at fault and runs the others.
func (rt *SceneRuntime) Add(p Phase, name string, s System, opts ...Option) {
	var body run.Body
	if s != nil {
		body = s.instantiate(&rt.context)
		body.Stock = stock.Of(s)
	}
	if body.Stock != nil && body.Stock.Reset != nil {
		body.Reset = body.Stock.Reset.(System).instantiate(&rt.context).Rows
	}
	added := system{options: run.Options{Every: 1}, context: &rt.context}
	for _, opt := range opts {
		if opt != nil {
			opt(&added)
		}
	}
	rt.inner.Add(run.Phase(p), name, body, added.options)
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
func (rt *SceneRuntime) Remove(name string) error { return rt.inner.Remove(name) }
