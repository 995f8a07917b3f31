package components

import (
	"iter"
	"sort"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/store"
	"github.com/tactus/tactus/phases"
)

// rowList numbers the rows of a query through all its tables, so that workers can
// share them out. It is good while the query is open.
type rowList struct {
	tables []listedTable
	rows   int
}

type listedTable struct {
	*store.Table
	first int // the rows of the tables before it
}

// run is some rows of one table.
type run struct {
	table  *store.Table
	lo, hi int // in the table
	first  int // lo's number in the list
}

// maxRun rows have few enough entities to keep on the stack.
const maxRun = 256

func (l *rowList) fill(st *store.Store, components []*store.Component, filters []ecs.Filter) {
	clear(l.tables)
	l.tables, l.rows = l.tables[:0], 0
	st.EachTable(store.NewSelection(st, components, filters), func(t *store.Table) bool {
		l.tables = append(l.tables, listedTable{t, l.rows})
		l.rows += t.Len()
		return true
	})
}

// runs yields the rows from lo to hi.
func (l *rowList) runs(lo, hi int) iter.Seq[run] {
	return func(yield func(run) bool) {
		i := sort.Search(len(l.tables), func(i int) bool { return l.tables[i].first > lo }) - 1
		for at := lo; at < hi; {
			t := l.tables[i]
			end := min(hi, at+maxRun, t.first+t.Len())
			if !yield(run{t.Table, at - t.first, end - t.first, at}) {
				return
			}
			at = end
			if at == t.first+t.Len() {
				i++
			}
		}
	}
}

func (r run) entities(room *[maxRun]ecs.Entity) []ecs.Entity {
	if listed := r.table.Listing(); len(listed) > 0 {
		return listed[r.lo:r.hi]
	}
	r.table.CopyEntities(room[:r.hi-r.lo], r.lo)
	return room[:r.hi-r.lo]
}

// share calls fn for 0 to n, on the workers of c if it is not nil and n is more than 1.
func share(c *phases.Context, n int, fn func(lo, hi int)) {
	if c == nil || n < 2 {
		fn(0, n)
	} else {
		c.Parallel(n, fn)
	}
}
