package store

import (
	"reflect"

	"github.com/tactus/tactus/internal/column"
)

// GiveLink adds the command of a row of a table to link two entities.
func GiveLink[R any](b *Commands, row int, from, to Entity, data R) {
	q, place := QueueOf[linkQueue[R]](b)
	b.Add(row, to, ReachesLinks, place, len(q.list))
	q.list = append(q.list, newLink[R]{data, from})
}

type newLink[R any] struct {
	data R
	from Entity
}

// linkQueue makes its links in bulk: it finds their type once for all that follow
// each other, and in a large scene first fetches their sources' lists, as
// [Applier.warm] has their targets'.
type linkQueue[R any] struct{ payloadList[newLink[R]] }

func (q *linkQueue[R]) Apply(to *Applier, commands []Command) {
	s := to.Store
	k := s.linksOf(reflect.TypeFor[R]())
	if len(commands) > 1 && s.cold() {
		for i := range commands {
			to.ids = append(to.ids, q.list[commands[i].Index].from)
		}
		to.warmNoted(0)
	}
	for i := range commands {
		l, target := q.take(to, &commands[i])
		if !s.mayLink(l.from, target) {
			continue
		}
		if k == nil {
			k = s.newLinks(reflect.TypeFor[R]())
		}
		*column.As[R](k.link(l.from, target)) = l.data
	}
}
