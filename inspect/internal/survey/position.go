package survey

import (
	"reflect"
	"slices"
	"strings"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/space"
)

// Position is a component type that says where an entity is.
type Position struct {
	of     reflect.Type
	read   func(xs, ys []float64, c column.Column, rows []int)
	onGrid bool
}

// PositionOf returns the position that xy reads from a P.
func PositionOf[P any](xy func(*P) (x, y float64)) Position {
	return Position{of: reflect.TypeFor[P](), read: func(xs, ys []float64, c column.Column, rows []int) {
		values := column.Slice[P](&c, 0, c.Rows)
		for i, row := range rows {
			xs[i], ys[i] = xy(&values[row])
		}
	}}
}

// locate finds the position among a table's types: the first of the named ones
// that is there, or else one that looks the part, or else the cell on a grid.
func (s *Survey) locate(types []reflect.Type) (p Position, found bool) {
	for _, p := range s.Positions {
		if slices.Contains(types, p.of) {
			return p, true
		}
	}
	for _, t := range types {
		if p, found := guess(t); found {
			return p, true
		}
	}
	return cell, slices.Contains(types, cell.of)
}

// cell is the middle of an entity's square on a grid.
var cell = Position{
	of:     reflect.TypeFor[space.Cell](),
	read:   PositionOf(func(c *space.Cell) (x, y float64) { return float64(c.X) + 0.5, float64(c.Y) + 0.5 }).read,
	onGrid: true,
}

// stock would be guessed too, but is read faster in one pass.
var stock = Position{of: reflect.TypeFor[components.Position](), read: func(xs, ys []float64, c column.Column, rows []int) {
	values := column.Slice[components.Position](&c, 0, c.Rows)
	for i, row := range rows {
		xs[i], ys[i] = values[row].X, values[row].Y
	}
}}

// guess accepts a struct called Position with numbers X and Y, in any case.
func guess(t reflect.Type) (p Position, found bool) {
	if t == stock.of {
		return stock, true
	}
	if !strings.EqualFold(t.Name(), "Position") {
		return p, false
	}
	x, y := coordinate(t, ".X"), coordinate(t, ".Y")
	return Position{of: t, read: func(xs, ys []float64, c column.Column, rows []int) {
		x.read(xs, c, rows)
		y.read(ys, c, rows)
	}}, x != nil && y != nil
}

// coordinate returns the number with that name, or nil.
func coordinate(t reflect.Type, name string) *number {
	for _, n := range numbersOf(t) {
		if strings.EqualFold(n.name, name) && !n.isBoolean() && !n.isText() {
			return &n
		}
	}
	return nil
}

// Locate returns where an entity is drawn.
func (s *Survey) Locate(scene *ecs.Scene, e ecs.Entity) (x, y float64, found bool) {
	if !scene.Alive(e) {
		return 0, 0, false
	}
	inner := seam.Open(scene)
	return s.newLocator(inner, inner.Components(e), s.network.latest.Load()).find(e)
}
