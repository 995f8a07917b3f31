package exec

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/store"
)

// Get returns e's component of type C as it was when the job began, or nil.
func Get[C any](t *Tile, e store.Entity) *C {
	src := t.source(reflect.TypeFor[C]())
	switch {
	case src.copy != nil:
		return src.copy.(*copyByID[C]).get(e)
	case src.own:
		panic(needsSees(reflect.TypeFor[C]()))
	}
	return column.As[C](t.x.store.Cell(e, src.component))
}

func needsSees(t reflect.Type) string {
	return fmt.Sprintf("phases: the job asks for the %v of another entity, but other workers are writing that column; wrap the job in phases.Sees[%[1]v]", t)
}

// Optional returns the tile's components of type C, or nil if it has none.
func Optional[C any](t *Tile) []C {
	src := t.source(reflect.TypeFor[C]())
	if !t.Table.Has(src.component) {
		return nil
	}
	col := t.Table.Column(src.component)
	return column.Slice[C](&col, t.Lo, t.Hi)
}

// source is where a worker reads components of one type during a batch.
type source struct {
	key       uintptr          // the column.Key of the type
	component *store.Component // nil if the scene has never had the type
	own       bool             // the type is among the job's columns
	copy      componentCopy    // nil unless Sees has named the type
}

func (t *Tile) source(of reflect.Type) *source {
	key := column.Key(of)
	for i := range t.sources {
		if t.sources[i].key == key {
			return &t.sources[i]
		}
	}
	return t.addSource(of)
}

func (t *Tile) addSource(of reflect.Type) *source {
	column.MustBeValue(of, "component")
	src := source{key: column.Key(of), component: t.x.store.Lookup(of), own: slices.Contains(t.Call.Columns, of), copy: t.Call.copyOf(of)}
	if t.x.Auditing && t.x.Serial {
		t.x.audit(of, &src)
	}
	t.sources = append(t.sources, src)
	return &t.sources[len(t.sources)-1]
}
