package space

import (
	"fmt"
	"reflect"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/value"
)

// Field is a resource that holds a T for each cell. A scene has one field of a
// type, so give each its own, as in type Sugar float64.
//
// A Rows func or a job may read a field, and a job adds to it with [Deposit].
type Field[T any] struct {
	// Hashes and checkpoints hold the names of these two, so they never change.
	lattice Lattice
	values  []T `tactus:"storage"` // row by row

	pass value.Cache[pass[T]]
}

const maxFieldBytes = 4 << 30

// AddField adds a field of zero values to the scene. A lattice has at most 2²⁷
// cells, and a field 4 GiB.
func AddField[T any](s *ecs.Scene, l Lattice) (*Field[T], error) {
	t := reflect.TypeFor[T]()
	if err := l.check(); err != nil {
		return nil, fmt.Errorf("space: the field of %v: %w", t, err)
	}
	if size := float64(t.Size()) * float64(l.Width*l.Height); size > maxFieldBytes {
		return nil, fmt.Errorf("space: the field of %v would take %.1f GiB; the limit is %d", t, size/(1<<30), maxFieldBytes>>30)
	}
	if ecs.Resource[Field[T]](s) != nil {
		return nil, fmt.Errorf("space: the scene has a field of %v already; give each field a type of its own, as in type Sugar float64", t)
	}
	f := &Field[T]{lattice: l, values: make([]T, l.Width*l.Height)}
	seam.Open(s).AddResource(reflect.TypeFor[Field[T]](), f)
	return f, nil
}

// Lattice returns the field's lattice.
func (f *Field[T]) Lattice() Lattice { return f.lattice }

// At returns the value of c, or nil if c is outside the lattice. Like the slices
// of Row and Values, the pointer stays good through a restore, unless that brings
// another lattice.
func (f *Field[T]) At(c Cell) *T {
	if uint(c.X) >= uint(f.lattice.Width) || uint(c.Y) >= uint(f.lattice.Height) {
		return nil
	}
	return &f.values[c.Y*f.lattice.Width+c.X]
}

// Row returns the values of the cells with that Y, by X, or nil if there are none.
func (f *Field[T]) Row(y int) []T {
	if uint(y) >= uint(f.lattice.Height) {
		return nil
	}
	end := (y + 1) * f.lattice.Width
	return f.values[end-f.lattice.Width : end : end]
}

// Values returns the values of all cells, row by row.
func (f *Field[T]) Values() []T { return f.values }

func errNoField[T any]() error {
	return fmt.Errorf("space: the scene has no field of %v; add one first with space.AddField[%[1]v]", reflect.TypeFor[T]())
}
