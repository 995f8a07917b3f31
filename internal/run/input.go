package run

import "reflect"

// Input is something that reaches the steps from outside FixedUpdate, and so is
// not made again when they are.
type Input struct {
	Kind   InputKind
	On     bool   // of a switch
	wasOff bool   // of a switch: what it found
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

// reachesSteps reports whether a rollback would have to give in again.
func (r *Runtime) reachesSteps(in Input) bool {
	return in.Kind == Postponed || in.Kind == Switched || r.stepsRead(reflect.TypeOf(in.Event))
}

// redo gives the steps an input again, and tells no observer.
func (r *Runtime) redo(in *Input) {
	switch in.Kind {
	case Sent, Emitted:
		for _, s := range r.readersOf(reflect.TypeOf(in.Event)) {
			if s.fixed() {
				r.offer(s, in.Event)
			}
		}
	case Postponed:
		r.delayed.add(in.Due, in.Event)
	case Switched:
		r.mu.Lock()
		defer r.mu.Unlock()
		if s, err := r.named(in.System); err == nil {
			in.wasOff = s.off
			r.setOff(s, !in.On)
		}
	}
}

// Reemit gives the steps what Update or LateUpdate emitted in a recorded frame; see
// [Script]. Unless due is zero, the event waits for that step.
func (r *Runtime) Reemit(event any, due uint64) {
	in := Input{Kind: Emitted, Event: event, Due: due}
	if due != 0 {
		in.Kind = Postponed
	}
	r.redo(&in)
	r.tellInput(in)
}

func (r *Runtime) tellInput(in Input) {
	for _, o := range r.observers {
		if o.Input != nil {
			o.Input(in)
		}
	}
}
