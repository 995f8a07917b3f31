package run

// stepLists is a list for each step. It reuses the memory of those that it drops.
type stepLists[T any] struct {
	of    map[uint64][]T
	spare [][]T
}

func (s *stepLists[T]) add(step uint64, item T) { s.set(step, append(s.list(step), item)) }

// list returns the list of a step, which the caller changes and sets.
func (s *stepLists[T]) list(step uint64) []T {
	list := s.of[step]
	if last := len(s.spare) - 1; list == nil && last >= 0 {
		list, s.spare = s.spare[last], s.spare[:last]
	}
	return list
}

func (s *stepLists[T]) set(step uint64, list []T) {
	if s.of == nil {
		s.of = map[uint64][]T{}
	}
	s.of[step] = list
}

func (s *stepLists[T]) drop(step uint64) {
	const mostSpare = 64
	list, found := s.of[step]
	if !found {
		return
	}
	delete(s.of, step)
	if len(s.spare) < mostSpare {
		clear(list)
		s.spare = append(s.spare, list[:0])
	}
}
