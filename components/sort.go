package components

import (
	"fmt"
	"math"
	"reflect"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/phases"
)

// SortByPosition returns a system that sorts rows with [ecs.SortRows] by the cube of side
// cell that their [Position] is in: by Z, then Y, then X, as an [Index] has its entries. Rows
// that follow each other then have the same neighbours, which are in the processor's cache. Add
// it with phases.Every(50) or so. It panics unless cell is positive and finite.
//
// The order starts again about a million cells either side of the origin. A NaN or
// infinite coordinate comes last on its axis.
func SortByPosition(cell float64) phases.System {
	if cell <= 0 || !finite(cell) {
		panic(fmt.Sprintf("components: SortByPosition: the cell is %v; give a positive size, such as that of the index's cells", cell))
	}
	key := func(p *Position) uint64 {
		return cellKey(p.Z/cell)<<(2*keyBits) | cellKey(p.Y/cell)<<keyBits | cellKey(p.X/cell)
	}
	return stockFunc(func(c *phases.Context) error {
		ecs.SortRows(c.Scene, key)
		return nil
	}, reflect.TypeFor[Position]())
}

// keyBits is the share of each axis in a row's key.
const keyBits = 21

// cellKey converts only numbers in range, since processors differ on the others.
func cellKey(cells float64) uint64 {
	const last = 1<<keyBits - 1
	if math.Abs(cells) < 0x1p62 {
		return uint64(int64(math.Floor(cells))+1<<(keyBits-1)) & last
	}
	return last
}
