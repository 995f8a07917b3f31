package run

import (
	"reflect"
	"slices"
)

// maxUnread bounds the memory of a reader that never runs.
const maxUnread = 1 << 20

// queue is the events that wait for one reader.
type queue interface {
	push(event any)
	read(i int) error
	boxed() []any
	drop(n int)
}

// queueOf holds its events unboxed.
type queueOf[E any] struct {
	events []E
	reader func(event E) error
}

// ReaderOf returns the body of a reader. change is nil unless E is an Added or a Removed.
func ReaderOf[E any](read func(event E) error, change *Change) Body {
	return Body{Kind: Reader, reads: reflect.TypeFor[E](), queue: &queueOf[E]{reader: read}, change: change}
}

func (q *queueOf[E]) read(i int) error { return q.reader(q.events[i]) }
func (q *queueOf[E]) push(event any)   { q.events = append(q.events, event.(E)) }
func (q *queueOf[E]) drop(n int)       { q.events = slices.Delete(q.events, 0, n) }

func (q *queueOf[E]) boxed() []any {
	events := make([]any, len(q.events))
	for i, event := range q.events {
		events[i] = event
	}
	return events
}

// dropEvents takes the first n events, which it has read, out of the queue of s.
func (s *System) dropEvents(n int) {
	s.queue.drop(n)
	s.unread, s.heard = s.unread-n, s.heard+uint64(n)
}

// accepts reports whether s reads events of a type.
func (s *System) accepts(event reflect.Type) bool {
	return s.reads == event || s.reads != nil && s.reads.Kind() == reflect.Interface && event.Implements(s.reads)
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
