package phases

import (
	"fmt"
	"reflect"

	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/store"
)

func gateOf[S comparable](state S) run.Gate {
	t := reflect.TypeFor[S]()
	column.MustBeValue(t, "resource")
	if !reflect.ValueOf(state).Comparable() {
		panic(fmt.Sprintf("phases: the state %#v holds a slice, a map or a func, so it cannot be compared", state))
	}
	return run.Gate{Resource: t, Value: state, Label: fmt.Sprintf("%v=%v", t, state), Holds: func(st *store.Store) bool {
		now, _ := st.Resource(t).(*S)
		return now != nil && *now == state
	}}
}

// InState runs the system only while the scene's resource of type S equals state.
// With no such resource it does not run. Several InState must all hold.
//
// The resource is read at the system's turn, so the system sees what earlier ones
// set in the same step. Unlike [If], that costs no fusion. A reader that is
// outside its state keeps its events.
func InState[S comparable](state S) Option {
	g := gateOf(state)
	return func(s *system) { s.options.Gates = append(s.options.Gates, g) }
}

// OnEnter makes a plain system that runs at its turn if the scene's resource of
// type S equals state, and did not at its last turn; so also at its first, if the
// run begins in that state. A state that comes and goes between two turns is not
// seen. It remembers the state as its own func left it. On the turns when it does not
// run, it costs no fusion.
//
// Systems keep the order that they were added in, so add the OnExit systems of a type
// first, then its OnEnter systems, then those that are [InState]. Start warns of any other order.
//
// Where an option or SetEnabled skips the system, it has no turn. What it saw at
// its last is part of the run, so checkpoints and rollbacks bring it back.
func OnEnter[S comparable](state S, fn func(c *Context) error) System {
	return transitionSystem(gateOf(state), true, fn)
}

// OnExit is [OnEnter] for when the resource equalled state at the system's last
// turn, and no longer does or is gone.
func OnExit[S comparable](state S, fn func(c *Context) error) System {
	return transitionSystem(gateOf(state), false, fn)
}

func transitionSystem(g run.Gate, enter bool, fn func(c *Context) error) System {
	return blueprint(func(c *Context) run.Body {
		if fn == nil {
			return run.Body{}
		}
		return run.Body{Kind: run.Transition, Gate: g, Enter: enter, Call: func() error { return fn(c.current()) }}
	})
}
