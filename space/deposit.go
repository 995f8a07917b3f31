package space

import (
	"fmt"
	"reflect"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/store"
	"github.com/tactus/tactus/phases"
)

// Number is the types that [Deposit] can add.
type Number interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 |
		~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr |
		~float32 | ~float64
}

// Deposit is a command of row i that adds amount to a cell of the field of T.
// Commands take effect after the job, in the order of their rows, so a sum has
// the same bits on any number of workers. Deposit panics, which fails the job, if
// the scene has no such field or c is outside it.
func Deposit[T Number](j *phases.Job, i int, c Cell, amount T) {
	f := phases.ReadResource[Field[T]](j.Rows)
	if f == nil {
		panic(errNoField[T]())
	}
	to := f.At(c)
	if to == nil {
		panic(fmt.Sprintf("space: the cell %v is outside the field of %v, which is %d by %d; Lattice.Step wraps a cell",
			c, reflect.TypeFor[T](), f.lattice.Width, f.lattice.Height))
	}
	tile := seam.Open(j)
	row := tile.JobRow(i)
	queue, place := store.QueueOf[deposits[T]](&tile.Commands)
	tile.Commands.Add(row, ecs.Entity{}, store.ReachesRow, place, len(*queue))
	*queue = append(*queue, deposit[T]{to, amount})
}

type deposit[T Number] struct {
	to     *T
	amount T
}

// deposits is a store.Queue.
type deposits[T Number] []deposit[T]

func (b *deposits[T]) Apply(_ *store.Applier, commands []store.Command) {
	for i := range commands {
		d := &(*b)[commands[i].Index]
		*d.to += d.amount
	}
}

func (b *deposits[T]) Clear() { *b = (*b)[:0] }
