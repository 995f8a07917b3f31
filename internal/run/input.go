package run

import (
	"reflect"
	"slices"
)

// Input is something that reaches the steps from outside FixedUpdate, and so is
// not made again when they are.
type Input struct {
	Kind   InputKind
	On     bool   // of a switch
	System string // of a switch
	Event  any
	Due    uint64 // the step that a postponed event waits for
}

// InputKind says where an [Input] came from.
type InputKind uint8

// The kinds of input.
const (
	Sent      InputKind = iota // an event from outside the systems
	Emitted                    // an event from a system
	Postponed                  // an event that a system gave to EmitAfter
	Switched                   // a call of SetEnabled
)

// ReachesSteps reports whether a rollback would have to give in again.
func (r *Runtime) ReachesSteps(in Input) bool {
	return in.Kind == Postponed || in.Kind == Switched ||
		slices.ContainsFunc(r.readersOf(reflect.TypeOf(in.Event)), func(s *System) bool { return s.fixed() })
}

// Redo gives the steps an input again, and tells no observer.
func (r *Runtime) Redo(in Input) {
	switch in.Kind {
	case Sent, Emitted:
		r.Requeue(in.Event, true)
	case Postponed:
		r.delayed.add(in.Due, in.Event)
	case Switched:
		r.mu.Lock()
		defer r.mu.Unlock()
		if s, err := r.named(in.System); err == nil {
			r.setOff(s, !in.On)
		}
	}
}

func (r *Runtime) tellInput(in Input) {
	for _, o := range r.observers {
		if o.Input != nil {
			o.Input(in)
		}
	}
}
