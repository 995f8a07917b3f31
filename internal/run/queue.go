package run

import (
	"reflect"
	"slices"

	"github.com/tactus/tactus/internal/value"
)

// maxUnread bounds the memory of a reader that never runs.
const maxUnread = 1 << 20

// queue is the events that wait for one reader.
type queue interface {
	push(event any)
	read(i int) error
	drop(n int)
	appendTo(events []any) []any
	// isPlain reports whether the events refer to nothing, so that assigning one copies it.
	isPlain() bool
	// copyInto returns a copy of a plain queue, in the memory of old if that fits.
	copyInto(old queue) queue
}

// queueOf holds its events unboxed.
type queueOf[E any] struct {
	events []E
	reader func(event E) error
	plain  bool
}

// ReaderOf returns the body of a reader. change is nil unless E is an Added or a Removed.
func ReaderOf[E any](read func(event E) error, change *Change) Body {
	q := &queueOf[E]{reader: read, plain: !value.Elements[E](nil).Linked()}
	return Body{Kind: Reader, reads: reflect.TypeFor[E](), queue: q, change: change}
}

func (q *queueOf[E]) read(i int) error { return q.reader(q.events[i]) }
func (q *queueOf[E]) push(event any)   { q.events = append(q.events, event.(E)) }
func (q *queueOf[E]) drop(n int)       { q.events = slices.Delete(q.events, 0, n) }
func (q *queueOf[E]) isPlain() bool    { return q.plain }

func (q *queueOf[E]) appendTo(events []any) []any {
	events = slices.Grow(events, len(q.events))
	for _, event := range q.events {
		events = append(events, event)
	}
	return events
}

func (q *queueOf[E]) copyInto(old queue) queue {
	kept, fits := old.(*queueOf[E])
	if !fits {
		kept = new(queueOf[E])
	}
	kept.events = append(kept.events[:0], q.events...)
	return kept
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
		r.lose(s)
		return false
	}
	s.unread++
	return true
}

// lose counts an event that s has no room for.
func (r *Runtime) lose(s *System) {
	s.lost++
	r.overflowed = true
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
