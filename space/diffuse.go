package space

import (
	"fmt"

	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/space/internal/blur"
)

// Diffuse makes a system in which each cell of the field of T gives a share of
// its value, from 0 to 1, to its eight neighbours in equal parts. It keeps the
// parts that a wall would take, so the total stays the same, but for rounding.
func Diffuse[T ~float32 | ~float64](share float64) phases.System {
	return DiffuseBy[T](func(*Line) float64 { return share })
}

// DiffuseBy is [Diffuse] with a share that may change, such as a parameter in a
// resource. It calls share once a step, with a Line whose Y is 0.
func DiffuseBy[T ~float32 | ~float64](share func(line *Line) float64) phases.System {
	if share == nil {
		return phases.Func(nil)
	}
	stencil := diffuseRow[T]
	return fieldSystem(func(c *phases.Context, p *pass[T]) error {
		p.begin(c)
		line := p.bands[0].lineAt(0)
		line.field = nil // nothing writes it yet
		p.share = share(line)
		if !(p.share >= 0 && p.share <= 1) {
			return fmt.Errorf("space: the share to diffuse is %v; it must be from 0 to 1", p.share)
		}
		p.runStencil(c, stencil)
		return nil
	})
}

func diffuseRow[T ~float32 | ~float64](line *Line, next, up, mid, down []T) {
	l, eighth := line.Lattice, line.share/8
	rows := within(line.Y, l.Height, l.WrapY)
	kept := func(columns int) T { return T(1 - float64(eighth*float64(rows*columns-1))) }
	blur.Row(next, up, mid, down, kept(3), T(eighth))
	if !l.WrapX {
		for _, x := range [...]int{0, l.Width - 1} {
			blur.Row(next[x:x+1], up[x:], mid[x:], down[x:], kept(within(x, l.Width, false)), T(eighth))
		}
	}
}

// within returns how many of x-1, x and x+1 are not past a wall, on an axis of n cells.
func within(x, n int, wraps bool) int {
	if wraps {
		return 3
	}
	return 1 + min(x, 1) + min(n-1-x, 1)
}
