package phases

import (
	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/stock"
)

// System is code to run in a phase. Make one with [Func], [Rows2], [Reduce2] or
// [On]. It holds no state of its own, so one value can serve many runtimes.
type System interface {
	instantiate() body
}

// blueprint makes the body of a system, once for each time it is added. It
// returns nil if the system was made from a nil func.
type blueprint func() body

func (b blueprint) instantiate() body { return b() }

// body is what a system does. Its type is the system's kind: plain, *reader,
// *rowFunc or *reduce.
type body interface {
	// kind returns the name that the manual has for the kind.
	kind() string
}

// plain is the body of a system that runs alone and may touch anything.
type plain func(c *Context) error

func (plain) kind() string { return "plain" }

// Func makes a plain system, for where a [System] value is wanted;
// [SceneRuntime.AddFunc] does so for you. A plain system may touch anything, so
// it runs alone, on the goroutine that ticks.
func Func(fn func(c *Context) error) System {
	return blueprint(func() body {
		if fn == nil {
			return nil
		}
		return plain(fn)
	})
}

// system is a System that has been added to a runtime.
type system struct {
	// These never change after Add.
	body  body
	name  string
	phase Phase
	key   uint64        // the hash of the name, which seeds the random streams
	stock *stock.Traits // nil unless this module made the system
	reset *system       // runs stock.Reset, if there is one; only the planner and the profile know it
	options

	// These belong to whoever runs the frame.
	state run.System
	meter meter
}
