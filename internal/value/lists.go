package value

// queue stands in for recursion. The zero value is empty.
type queue[T any] struct {
	items []T
	next  int
}

func (q *queue[T]) push(item T) { q.items = append(q.items, item) }

func (q *queue[T]) pop() (item T, ok bool) {
	if q.next == len(q.items) {
		return item, false
	}
	item, q.items[q.next] = q.items[q.next], item
	q.next++
	if q.next == len(q.items) {
		q.items, q.next = q.items[:0], 0
	}
	return item, true
}

// reset empties the queue and keeps its memory.
func (q *queue[T]) reset() {
	clear(q.items)
	q.items, q.next = q.items[:0], 0
}

// runSet is the runs that a walk has visited. The zero value is empty.
type runSet struct {
	all   map[Run]struct{}
	first []Run // the first few of them
}

// add reports whether r is new.
func (s *runSet) add(r Run) bool {
	const few = 256
	known := len(s.all)
	remember(&s.all, r, struct{}{})
	if len(s.all) == known {
		return false
	}
	if known < few {
		s.first = append(s.first, r)
	}
	return true
}

// reset empties the set and keeps its memory. Clearing a map takes time for all
// the room that it ever had, so a few runs are deleted one by one.
func (s *runSet) reset() {
	for _, r := range s.first {
		delete(s.all, r)
	}
	clear(s.all)
	clear(s.first)
	s.first = s.first[:0]
}

// remember sets a key of a map that may still be nil.
func remember[K comparable, V any](m *map[K]V, key K, v V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = v
}
