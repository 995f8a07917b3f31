package run

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
)

// State is all that a run depends on besides its scene. Checkpoints, History, the
// check and play mode all go through it, so new state is added here alone.
type State struct {
	SystemState
	Clock Clock
	Inbox []any // the events that have been sent for the next frame
}

// SystemState is the part of a [State] that systems see.
type SystemState struct {
	Progress
	Seed    uint64
	Off     []string  // the systems that are switched off, sorted
	Unread  []Unread  // for the readers that have any, by name
	Delayed []Delayed // in the order they will come
	InState []string  // the transitions whose state held at their last turn, sorted
	Reduced []string  // the Reduces that ran in the last step, sorted
}

// Unread is the events that wait for one reader.
type Unread struct {
	Reader string
	Fixed  bool // the reader is in FixedUpdate
	Events []any
	Heard  uint64 // how many events it has ever read; SetState leaves that alone
}

// State captures the run. It shares the events, but not the lists, with the loop.
func (l *Loop) State() State {
	state := State{SystemState: l.Runtime.State(), Clock: l.Clock()}
	state.Off, state.Unread = l.Runtime.NextOff(), l.Runtime.withUnconfirmed(state.Unread, math.MaxUint64)
	l.Runtime.changeInbox(func(in *inbox) { state.Inbox = slices.Clone(in.events) })
	return state
}

// Install replaces the run: the scene by setScene, and the rest by state. If
// setScene changes all or nothing, so does Install.
func (l *Loop) Install(state State, setScene func() error) error {
	r := l.Runtime
	if err := cmp.Or(state.Clock.Check(), r.check(state.SystemState)); err != nil {
		return err
	}
	if err := setScene(); err != nil {
		return err
	}
	if r.branches {
		state.Seed = r.Seed
	}
	r.Force(state.Off)
	r.SetState(state.SystemState)
	r.changeInbox(func(in *inbox) { in.events = slices.Clone(state.Inbox) })
	l.Change(func(c *Clock) { *c = state.Clock })
	r.Fixed = l.Clock().Fixed
	r.undoProbes(math.MaxUint64)
	r.restartProbes()
	r.Jumped(nil)
	return nil
}

// State captures the runtime's part of the run, without the switches that wait.
func (r *Runtime) State() SystemState {
	r.ListReaders()
	return SystemState{
		Progress: r.Now, Seed: r.Seed, Off: r.Off(), Unread: r.Unread(), Delayed: r.Delayed(),
		InState: r.InState(), Reduced: r.Reduced(),
	}
}

// SetState replaces the runtime's part of the run. What it says of systems that
// have been removed is ignored.
func (r *Runtime) SetState(state SystemState) {
	r.Now, r.Seed = state.Progress, state.Seed
	r.setState(state, false)
	r.netted = nil
	for j := range r.journals {
		j.reset()
	}
}

// RollBack is SetState for all that fixed steps change. The other phases keep
// their counts, their unread events and what they remember of states.
func (r *Runtime) RollBack(state SystemState) {
	r.Now.Step, r.Now.Elapsed, r.Seed = state.Step, state.Elapsed, state.Seed
	r.setState(state, true)
}

func (r *Runtime) setState(state SystemState, fixedOnly bool) {
	r.ListReaders()
	r.delayed.set(state.Delayed)
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, s := range r.systems {
		r.setOff(s, slices.Contains(state.Off, s.Name))
		if fixedOnly && !s.fixed() {
			continue
		}
		s.inState = s.Kind == Transition && slices.Contains(state.InState, s.Name)
		s.reduced = s.Kind == Reduce && slices.Contains(state.Reduced, s.Name)
		if s.Kind != Reader {
			continue
		}
		var events []any
		if i := slices.IndexFunc(state.Unread, func(u Unread) bool { return u.Reader == s.Name }); i >= 0 {
			// A reader of another type may have taken the name since.
			events = slices.DeleteFunc(slices.Clone(state.Unread[i].Events), func(event any) bool { return !s.accepts(reflect.TypeOf(event)) })
		}
		s.setEvents(events)
	}
}

// check returns an error if state names a reader or a system that the runtime lacks.
func (r *Runtime) check(state SystemState) error {
	if err := r.CheckNames(state.Off); err != nil {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, d := range state.Delayed {
		if d.Event == nil || d.Step < state.Step || len(state.Delayed) > maxDelayed {
			return fmt.Errorf("phases: no run at step %d can have %d delayed events, with a %T for step %d", state.Step, len(state.Delayed), d.Event, d.Step)
		}
	}
	for _, u := range state.Unread {
		s, err := r.named(u.Reader)
		if err != nil {
			return fmt.Errorf("%w, but %d events wait for it", err, len(u.Events))
		}
		for _, event := range u.Events {
			if event == nil || !s.accepts(reflect.TypeOf(event)) {
				return fmt.Errorf("phases: an event of type %T waits for system %q, which does not read that type", event, s.Name)
			}
		}
	}
	return nil
}

// Unread returns State().Unread, and may be called after any system too.
func (r *Runtime) Unread() (all []Unread) {
	for _, s := range r.readers {
		if s.unread > 0 {
			all = append(all, Unread{s.Name, s.fixed(), s.queue.appendTo(nil), s.heard})
		}
	}
	slices.SortFunc(all, byReader)
	return all
}

func byReader(a, b Unread) int { return cmp.Compare(a.Reader, b.Reader) }

// InState returns State().InState.
func (r *Runtime) InState() []string { return r.names(func(s *System) bool { return s.inState }) }

// Reduced returns State().Reduced.
func (r *Runtime) Reduced() []string { return r.names(func(s *System) bool { return s.reduced }) }
