package space_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	_ "github.com/tactus/tactus/internal/testseed"
	"github.com/tactus/tactus/space"
)

func lattices(side int) *rapid.Generator[space.Lattice] {
	return rapid.Custom(func(t *rapid.T) space.Lattice {
		return space.Lattice{
			Width: rapid.IntRange(1, side).Draw(t, "width"), Height: rapid.IntRange(1, side).Draw(t, "height"),
			WrapX: rapid.Bool().Draw(t, "wrapX"), WrapY: rapid.Bool().Draw(t, "wrapY"),
		}
	})
}

func TestStepWrapsOrStopsAtAWall(t *testing.T) {
	tube := space.Lattice{Width: 5, Height: 3, WrapX: true}
	for _, c := range []struct {
		dx, dy int
		want   space.Cell
		ok     bool
	}{
		{1, 1, space.Cell{X: 2, Y: 2}, true},
		{-2, -1, space.Cell{X: 4}, true},
		{-26, 0, space.Cell{Y: 1}, true},
		{math.MaxInt, 0, space.Cell{X: (1 + math.MaxInt%5) % 5, Y: 1}, true},
		{9, 2, space.Cell{X: 1, Y: 1}, false},
		{0, math.MaxInt, space.Cell{X: 1, Y: 1}, false},
	} {
		got, ok := tube.Step(space.Cell{X: 1, Y: 1}, c.dx, c.dy)
		assert.Equal(t, c.want, got)
		assert.Equal(t, c.ok, ok)
	}
}

// around is Lattice.Around as its documentation has it.
func around(l space.Lattice, c space.Cell, r int, shape space.Shape) (cells []space.Cell) {
	centre, _ := l.Step(c, 0, 0)
	if !l.WrapY {
		centre, _ = space.Lattice{Width: l.Width, Height: 1, WrapX: l.WrapX}.Step(space.Cell{X: c.X}, 0, 0)
		centre.Y = c.Y
	}
	for dy := -r; dy <= r; dy++ {
		for dx := -r; dx <= r; dx++ {
			dq := dx - ((c.Y+dy)>>1 - c.Y>>1) // in axial coordinates
			hex := max(dq, -dq, dq+dy, -dq-dy) <= r
			inside := [...]bool{true, max(dx, -dx)+max(dy, -dy) <= r, dx*dx+dy*dy <= r*r, dx == 0 || dy == 0, hex}[shape]
			if to, ok := l.Step(c, dx, dy); inside && ok && to != centre && !slices.Contains(cells, to) {
				cells = append(cells, to)
			}
		}
	}
	return cells
}

func TestAroundYieldsEachCellOfTheShapeOnceInOrder(t *testing.T) {
	for _, width := range []int{1, 2, 3, 6, 19} {
		for _, height := range []int{1, 2, 5, 6, 20} {
			for wraps := range 4 {
				l := space.Lattice{Width: width, Height: height, WrapX: wraps%2 == 1, WrapY: wraps > 1}
				for _, c := range []space.Cell{{}, {X: width / 2, Y: height / 2}, {X: width - 1, Y: height - 1}, {X: -2, Y: height}} {
					for _, r := range []int{-1, 0, 1, 2, 3, 5, 8, 9, 12} {
						for shape := range space.Hex + 1 {
							if shape == space.Hex && l.WrapY && height%2 == 1 {
								require.Panics(t, func() { _ = slices.Collect(l.Around(c, r, shape)) })
								continue
							}
							if want, got := around(l, c, r, shape), slices.Collect(l.Around(c, r, shape)); !slices.Equal(want, got) {
								require.Equal(t, want, got, "%+v around %v, radius %d, shape %d", l, c, r, shape)
							}
						}
					}
				}
			}
		}
	}
}

func TestAroundTakesAnyRadius(t *testing.T) {
	torus := space.Lattice{Width: 30, Height: 20, WrapX: true, WrapY: true}
	for shape, want := range []int{599, 599, 599, 48, 599} {
		assert.Len(t, slices.Collect(torus.Around(space.Cell{X: 3}, math.MaxInt, space.Shape(shape))), want)
	}
	assert.Empty(t, slices.Collect(space.Lattice{WrapX: true}.Around(space.Cell{}, 1, space.Square)))
	assert.Panics(t, func() { _ = slices.Collect(torus.Around(space.Cell{}, 1, 7)) })
}
