package space

import (
	"math"
	"reflect"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/stock"
	"github.com/tactus/tactus/phases"
)

// SortByCell makes a system that sorts rows by their [Cell], by Y and then by X,
// with [ecs.SortRows]. A job then reads grids and fields in the order of their
// memory. Add it with phases.Every(50) or so.
func SortByCell() phases.System {
	return stockSystem{phases.Func(func(c *phases.Context) error {
		ecs.SortRows(c.Scene, func(at *Cell) uint64 { return rank(at.Y)<<32 | rank(at.X) })
		return nil
	}), &stock.Traits{Types: []reflect.Type{reflect.TypeFor[Cell]()}}}
}

// rank maps a coordinate to 32 bits that have the same order.
func rank(x int) uint64 {
	return uint64(min(max(int64(x), math.MinInt32), math.MaxInt32) - math.MinInt32)
}
