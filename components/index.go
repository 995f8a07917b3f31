package components

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/store"
	"github.com/tactus/tactus/internal/value"
	"github.com/tactus/tactus/phases"
)

// Index finds the entities near a position. It holds the [Position] and the T of
// each entity that has both, as of the last rebuild, so Rows systems and jobs on
// every core may ask it while they change the originals. An Index[Position] holds
// every entity that has a Position.
//
// A T is copied as by assignment. To change a slice or a map in it, put a new one
// in its place: the index shares the old one with the scene.
//
// It is a resource: make it with [AddIndex], keep it fresh with [Reindex], and get
// it with [phases.ReadResource] or [ecs.Resource]. Snapshots and checkpoints
// include it, so after a restore it answers as it did when they were taken. Asked
// before its first rebuild, it finds nothing and logs a warning.
//
// An entity whose position is NaN or infinite is left out, and asking from such a
// position finds nothing. Answers point into the index: do not write through
// them, or keep them past the next rebuild or restore.
type Index[T any] struct {
	lattice lattice
	entries []Entry[T] `tactus:"storage"` // by cell, and within a cell in canonical order
	starts  []uint32   `tactus:"storage"` // cell c is entries[starts[c]:starts[c+1]]

	// Files and hashes have these two, which are nil until the index has had an
	// entry and empty from then on.
	unsorted []Entry[T]
	homes    []uint32

	finder value.Cache[finder]
	lists  value.Cache[listCache[T]] // nil until Neighbours or Find asks
}

// Entry is what an [Index] knows about one entity, which may have died since.
type Entry[T any] struct {
	Entity ecs.Entity
	// Position is brought inside the box on the axes that wrap, and is the box's
	// own on a flat axis.
	Position Position
	Value    T
}

// AddIndex gives the scene an empty [Index] of T, in place of any it had.
func AddIndex[T any](s *ecs.Scene, grid Grid) error {
	l, err := newLattice(grid)
	if err != nil {
		return fmt.Errorf("components: AddIndex: %w", err)
	}
	x, f := Index[T]{lattice: l, starts: make([]uint32, l.cells()+1)}, newFinder(l)
	f.unbuilt.Store(true)
	x.finder.Store(f)
	ecs.SetResource(s, x)
	return nil
}

// Reindex returns a system that rebuilds the scene's [Index] of T, on the workers.
// Add it before the systems that ask the index.
func Reindex[T any](filters ...ecs.Filter) phases.System {
	filters = slices.Clone(filters)
	return stockFunc(func(c *phases.Context) error {
		x := ecs.Resource[Index[T]](c.Scene)
		if x == nil || len(x.starts) == 0 {
			return errNoIndex[T]()
		}
		scratch[sorter[T]](c.Scene).rebuild(x, c.Scene, filters, c)
		return nil
	}, append(store.FilterTypes(filters), reflect.TypeFor[Position](), reflect.TypeFor[T](), reflect.TypeFor[Index[T]]())...)
}

func errNoIndex[T any]() error {
	return fmt.Errorf("components: the scene has no index of %[1]v; call AddIndex[%[1]v] when you set it up", reflect.TypeFor[T]())
}

// Len returns the number of entries.
func (x *Index[T]) Len() int { return len(x.entries) }

// Rebuild replaces the entries with the entities of s that pass the filters. It
// allocates only when there are more than ever before, or after a restore. It runs
// on one core, unlike [Reindex]. Do not call it from a Rows system or a job.
func (x *Index[T]) Rebuild(s *ecs.Scene, filters ...ecs.Filter) {
	if len(x.starts) == 0 {
		panic(errNoIndex[T]())
	}
	scratch[sorter[T]](s).rebuild(x, s, filters, nil)
}

// Find returns e's entry, or nil if it had none at the last rebuild. From the first call on,
// the index keeps 4 bytes more for each entity.
func (x *Index[T]) Find(e ecs.Entity) *Entry[T] {
	c := x.lists.Load()
	if c == nil || !c.searched.Load() {
		c = x.withPlaces()
		if c == nil {
			return nil
		}
	}
	if id := uint(e.ID()); id < uint(len(c.places)) {
		if at := uint(c.places[id]); at < uint(len(x.entries)) && x.entries[at].Entity == e {
			return &x.entries[at]
		}
	}
	return nil
}

// InCell returns the entries in the cell that p lies in, in canonical order.
func (x *Index[T]) InCell(p Position) []Entry[T] {
	if len(x.entries) == 0 {
		x.warnIfUnbuilt()
		return nil
	}
	_, cell := x.lattice.locate(p)
	if cell < 0 {
		return nil
	}
	end := x.starts[cell+1]
	return x.entries[x.starts[cell]:end:end]
}
