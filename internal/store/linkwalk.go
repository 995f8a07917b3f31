package store

import (
	"iter"
	"reflect"
	"slices"

	"github.com/tactus/tactus/internal/column"
)

// Walk yields the other ends of e's links of type R, with their values. A link
// that is made meanwhile is not yielded, nor one that is removed before its turn.
//
// It is written to be inlined, with the loop's body, so it cannot defer. After a
// panic the walk stays open, which only holds up compact, until CloseLeaks.
// walks is nil outside a job.
func Walk[R any](s *Store, side Side, e Entity, walks *Walks) iter.Seq2[Entity, *R] {
	return func(yield func(Entity, *R) bool) {
		k, list := s.beginWalk(reflect.TypeFor[R](), side, e, walks)
		if len(list) == 0 {
			return
		}
		generations, last := k.generations, k.slots-1
	walk:
		for version := k.version; ; version = k.version {
			for _, edge := range list {
				if edge.other == 0 {
					continue
				}
				if !yield(MakeEntity(edge.other, generations[edge.other]), linkValue[R](k, edge.slot)) {
					break
				}
				if k.version != version {
					list = k.between(side, e, edge.slot, last)
					continue walk
				}
			}
			break
		}
		s.endWalk(k)
	}
}

func linkValue[R any](k *Links, slot uint32) *R {
	if column.Empty[R]() {
		return column.As[R](k.values.First)
	}
	if int(slot) < k.values.Rows {
		return &column.All[R](k.values)[slot]
	}
	return column.As[R](k.spill[int(slot)-k.values.Rows])
}

// beginWalk returns e's edges, and opens a walk if there are any.
func (s *Store) beginWalk(t reflect.Type, side Side, e Entity, walks *Walks) (*Links, []edge) {
	k := s.links.guess(t)
	if walks != nil && walks.begun < walksToWarm && k != nil {
		walks.count(s, &k.sides[side], e)
	}
	if k == nil || !s.pool.isSettled(e) {
		k = s.linksOf(t)
		if k == nil || !s.mayWalk(k, side, e) {
			return nil, nil
		}
	}
	list := k.sides[side].trimmed(e.ID())
	if len(list) > 1 {
		// Walks often go by id, and lists that have grown lie anywhere.
		const ahead = 4
		k.sides[side].prefetch(e.ID() + ahead)
	}
	if len(list) > 0 && !s.readOnly {
		k.walks++
	}
	return k, list
}

func (s *Store) mayWalk(k *Links, side Side, e Entity) bool {
	if !s.readOnly && s.unheard() {
		s.buryFormerOwner(e.ID())
		for _, edge := range slices.Clone(k.sides[side].of(e.ID())) {
			s.buryIfDead(k, edge.other)
		}
	}
	return s.Alive(e)
}

func (s *Store) endWalk(k *Links) {
	if !s.readOnly && k.walks > 0 {
		k.walks--
	}
}

// between returns the edges of e whose slots come after one, up to last.
func (k *Links) between(side Side, e Entity, after, last uint32) []edge {
	list := k.sides[side].of(e.ID())
	return list[through(list, after):through(list, last)]
}

// Edges yields the other ends of e's links in k, each with the slot whose value
// is k.Value(k.Cell(slot)). The links must not change meanwhile.
func (s *Store) Edges(k *Links, side Side, e Entity) iter.Seq2[Entity, uint32] {
	return func(yield func(Entity, uint32) bool) {
		if !s.mayWalk(k, side, e) {
			return
		}
		for _, edge := range k.sides[side].of(e.ID()) {
			if edge.other != 0 && !yield(k.entity(edge.other), edge.slot) {
				return
			}
		}
	}
}
