package exec

import (
	"slices"

	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/store"
)

// tableList is the scene's tables, in canonical order.
type tableList struct {
	tables  []*store.Table
	version uint64 // the scene's version when the tables were listed
	number  uint64 // counts the lists that were made, of all scenes
}

// binding is where a row func's columns are. It lasts until rows move.
type binding struct {
	store     *store.Store // the scene that selection was made for
	selection *store.Query

	list    uint64          // the number of the table list that the columns come from
	found   []column.Column // the columns of all matching tables, one table after another
	offsets []int32         // by table, where its columns start in found; -1 if it does not match
	matched int             // the rows of all matching tables
}

// bind brings the bindings of a batch up to the given version of the scene.
func (l *tableList) bind(b *batch, scene *store.Store, version uint64) {
	if l.version != version {
		l.tables, l.version = scene.Tables(l.tables[:0]), version
		l.number++
	}
	for _, f := range b.funcs {
		if f.list != l.number {
			f.fill(l)
		} else if f.wantsEntities.Load() {
			f.listEntities(l)
		}
	}
}

// listEntities has the tables of f keep their entities as a column. Arche gives those out
// only row by row, so the copy pays where no row has moved since the last batch of f.
func (f *Func) listEntities(l *tableList) {
	for i, t := range l.tables {
		if f.offsets[i] >= 0 {
			f.store.List(t)
		}
	}
}

func (f *Func) fill(l *tableList) {
	clear(f.found) // or it would keep outgrown columns alive
	f.list, f.found, f.offsets, f.matched = l.number, f.found[:0], f.offsets[:0], 0
	for _, t := range l.tables {
		offset := len(f.found)
		if !slices.ContainsFunc(f.Except, func(filters []store.Filter) bool { return store.Passes(f.store, t, filters) }) {
			f.found = f.selection.Columns(f.found, t)
		}
		if len(f.found) == offset {
			offset = -1
		} else {
			f.matched += f.found[offset].Rows
		}
		f.offsets = append(f.offsets, int32(offset))
	}
}
