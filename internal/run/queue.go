package run

import (
	"reflect"
	"slices"
)

// maxUnread bounds the memory of a reader that never runs.
const maxUnread = 1 << 20

// queue is a [Queue] of any type of event.
type queue interface {
	push(event any)
	boxed() []any
	drop(n int)
}

// Queue is the events that wait for one reader, unboxed.
type Queue[E any] struct{ events []E }

// At returns the i-th event.
func (q *Queue[E]) At(i int) E { return q.events[i] }

func (q *Queue[E]) push(event any) { q.events = append(q.events, event.(E)) }
func (q *Queue[E]) drop(n int)     { q.events = slices.Delete(q.events, 0, n) }

func (q *Queue[E]) boxed() []any {
	events := make([]any, len(q.events))
	for i, event := range q.events {
		events[i] = event
	}
	return events
}

// MakeReader has s read events of type E, and returns its queue.
func MakeReader[E any](s *System) *Queue[E] {
	q := new(Queue[E])
	s.Reads, s.queue = reflect.TypeFor[E](), q
	return q
}

// Unread returns the number of events that wait for s.
func (s *System) Unread() int { return s.unread }

// Read takes the first n events out of the queue of s.
func (s *System) Read(n int) {
	s.queue.drop(n)
	s.unread, s.heard = s.unread-n, s.heard+uint64(n)
}

// Accepts reports whether s reads events of a type.
func (s *System) Accepts(event reflect.Type) bool {
	return s.Reads == event || s.Reads != nil && s.Reads.Kind() == reflect.Interface && event.Implements(s.Reads)
}

// reserve counts another event for s, or counts it as lost and returns false.
func (r *Runtime) reserve(s *System) bool {
	if s.unread >= maxUnread {
		s.lost++
		r.overflowed = true
		return false
	}
	s.unread++
	return true
}

func (r *Runtime) offer(s *System, event any) {
	if r.reserve(s) {
		s.queue.push(event)
	}
}

func (s *System) setEvents(events []any) {
	s.queue.drop(s.unread)
	for _, event := range events {
		s.queue.push(event)
	}
	s.unread, s.lost = len(events), 0
}
