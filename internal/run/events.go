package run

import (
	"fmt"
	"log/slog"
	"reflect"
	"slices"
	"sync/atomic"
)

// router takes events to their readers.
type router struct {
	mail atomic.Bool // the inbox holds events

	readers    []*System
	routes     map[reflect.Type][]*System // the readers of each type of event
	warned     map[reflect.Type]bool      // the types of pointer that have been warned of
	delayed    calendar
	overflowed bool // an event has been lost in this frame

	// These are guarded by the runtime's mu.
	listed   uint64                // the value of Edits when readers was listed
	readable map[reflect.Type]bool // the answers of CheckReader
	inbox    inbox
}

// ListReaders lets the readers that were added or removed take effect, and has the
// scene learn the types of all systems. Call it between frames.
func (r *Runtime) ListReaders() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if edits := r.Edits.Load(); r.listed != edits && r.Store != nil {
		r.readers = slices.DeleteFunc(slices.Clone(r.systems), func(s *System) bool { return s.Kind != Reader })
		r.routes, r.listed = map[reflect.Type][]*System{}, edits
		for _, s := range r.systems {
			for _, t := range s.types() {
				r.Store.Learn(t)
			}
		}
	}
}

func (r *Runtime) readersOf(t reflect.Type) []*System {
	route, known := r.routes[t]
	if !known && len(r.readers) > 0 {
		route = slices.DeleteFunc(slices.Clone(r.readers), func(s *System) bool { return !s.accepts(t) })
		r.routes[t] = route
		if len(route) == 0 && t.Kind() == reflect.Pointer {
			r.warnOfPointer(t)
		}
	}
	return route
}

// warnOfPointer logs, once, that a pointer was emitted where only its value has a reader.
func (r *Runtime) warnOfPointer(t reflect.Type) {
	i := slices.IndexFunc(r.readers, func(s *System) bool { return s.reads == t.Elem() })
	if i < 0 || r.warned[t] {
		return
	}
	if r.warned == nil {
		r.warned = map[reflect.Type]bool{}
	}
	r.warned[t] = true
	slog.Warn("phases: an event was emitted as a pointer, and is dropped because its reader takes the value; leave out the &",
		"event", t.String(), "reader", r.readers[i].Name)
}

// CheckReader returns an error that wraps [ErrNoReader] unless event, which is
// not nil, would be read in the next frame. It is safe from any goroutine.
func (r *Runtime) CheckReader(event any) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	t := reflect.TypeOf(event)
	readable, known := r.readable[t]
	if !known {
		if r.readable == nil {
			r.readable = map[reflect.Type]bool{}
		}
		readable = slices.ContainsFunc(r.systems, func(s *System) bool { return s.accepts(t) })
		r.readable[t] = readable
	}
	if !readable {
		return fmt.Errorf("%w: add a phases.On system for %T", ErrNoReader, event)
	}
	return nil
}

// EventTypes lists the types that readers were registered for.
func (r *Runtime) EventTypes() (types []reflect.Type) {
	r.ListReaders()
	for _, s := range r.readers {
		if !slices.Contains(types, s.reads) {
			types = append(types, s.reads)
		}
	}
	return types
}

// EmitDirect delivers an event between frames, without a loop.
func (r *Runtime) EmitDirect(event any) error {
	return r.direct(func() {
		err := ErrNotRunning
		if r.Running.Load() {
			r.refresh()
			err = r.CheckReader(event)
		}
		if err == nil {
			err = r.Deliver(event)
		}
		r.Exec.Faults.Add(err)
	})
}

// Deliver queues an event from outside for all of its readers or, if one is full, for none.
func (r *Runtime) Deliver(event any) error {
	readers := r.readersOf(reflect.TypeOf(event))
	for _, s := range readers {
		if s.unread >= maxUnread {
			return r.Exec.Faults.Public(s.Failed(r.Now.Step, ErrReaderFull))
		}
	}
	for _, s := range readers {
		if j := r.journalFor(s); j != nil {
			j.note(r, stamp{r.Now.Step, r.Now.LateUpdates, fromInput}, event)
		} else {
			r.offer(s, event)
		}
	}
	r.tellInput(Input{Kind: Sent, Event: event})
	return nil
}

// Emit queues an event of the system whose turn it is.
func (r *Runtime) Emit(event any) { Emit(r, event) }

// Emit is [Runtime.Emit] for any type of event. It allocates nothing for readers of
// exactly that type, unless the event is an input that an observer must hear.
func Emit[E any](r *Runtime, event E) {
	if !r.InStep && !r.Script.Muted && len(r.observers) > 0 && r.stepsRead(typeOf(event)) {
		r.tellInput(Input{Kind: Emitted, Event: event})
	}
	post(r, event, fromInput)
}

// Post is [Emit] for a change to the scene, which is no input in whichever phase it is made.
func Post[E any](r *Runtime, event E) { post(r, event, fromEdit) }

// post queues an event, which has the given origin unless a step makes it. In a step
// that is being run again, the On readers outside FixedUpdate have heard it already.
func post[E any](r *Runtime, event E, from origin) {
	if r.InStep {
		from = fromStep
	}
	for _, s := range r.readersOf(typeOf(event)) {
		switch j := r.journalFor(s); {
		case j != nil:
			enter(r, j, stamp{r.Now.Step, r.Now.LateUpdates, from}, event)
		case !s.fixed() && r.replay != nil:
		case s.fixed() && from == fromInput && r.Script.Muted:
		case r.reserve(s):
			if q, exact := s.queue.(*queueOf[E]); exact {
				q.events = append(q.events, event)
			} else {
				s.queue.push(event)
			}
		}
	}
}

// typeOf is reflect.TypeOf, but does not box the event.
func typeOf[E any](event E) reflect.Type {
	if t := reflect.TypeFor[E](); t.Kind() != reflect.Interface {
		return t
	}
	return reflect.TypeOf(event)
}

// stepsRead reports whether FixedUpdate has a reader for a type of event.
func (r *Runtime) stepsRead(t reflect.Type) bool {
	return slices.ContainsFunc(r.readersOf(t), (*System).fixed)
}

// reportLostEvents adds a fault for each system that has lost events since the last call.
func (r *Runtime) reportLostEvents() {
	r.overflowed = false
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, s := range r.systems {
		if s.lost > 0 {
			r.Exec.Faults.Add(s.Failed(r.Now.Step, fmt.Errorf("it lost %d events: %w", s.lost, ErrReaderFull)))
		}
		if s.undelayed > 0 {
			r.Exec.Faults.Add(s.Failed(s.undelayedAt, fmt.Errorf("it lost %d events: %w", s.undelayed, errDelayedFull)))
		}
		s.lost, s.undelayed = 0, 0
	}
}
