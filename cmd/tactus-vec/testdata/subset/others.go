// These call the funcs of other packages.

package main

import (
	"cmp"
	"image"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"example.com/game/geom"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/space"
)

//tactus:vector
func gonumSprings(dt float64, p, v []r3.Vec) {
	for i := range p {
		pull := r3.Scale(1-r3.Norm(p[i]), r3.Unit(p[i]))
		v[i] = r3.Add(v[i], r3.Scale(dt, r3.Add(pull, r3.Cross(v[i], r3.Vec{Z: r3.Dot(p[i], v[i])}))))
	}
}

func mixed[T any, P interface{ Mix(T) T }](p P, t T) T { return p.Mix(t) }

//tactus:vector
func ownPackage(p []geom.Tagged, a []geom.Arrow, x []float32, rates []float64) {
	table := geom.NewTable(rates)
	for i := range p {
		p[i].Turn(0.6, 0.8)
		p[i].Tag += p[i].Cell()
		p[i].X = geom.Point.Dot(p[i].Point, geom.Point{X: p[i].Len(), Y: table.Rate(int(p[i].Tag))})
		a[i] = a[i].Plus(geom.Towards(x[i], 3))
		a[i].Grow(x[i])
		x[i] = geom.PairOf(x[i], 7).Mix(x[i]) + mixed(geom.PairOf(2, x[i]), x[i])
	}
}

//tactus:vector
func standard(n []int, x []float64, at []image.Point) {
	for i := range n {
		n[i] = cmp.Compare(x[i], 1) + cmp.Or(n[i]&3, 9)
		x[i] = math.Hypot(x[i], float64(n[i])) + math.Hypot(x[i], x[i]-x[i])
		at[i] = at[i].Add(image.Pt(1, n[i])).Mul(3)
	}
}

type sugar float32

func fieldOf(l space.Lattice, values []sugar) *space.Field[sugar] {
	f, _ := space.AddField[sugar](ecs.NewScene(), l)
	copy(f.Values(), values)
	return f
}

//tactus:vector
func graze(wraps bool, at []space.Cell, eaten []float32, values []sugar) {
	sugar := fieldOf(space.Lattice{Width: 7, Height: 6, WrapX: wraps, WrapY: !wraps}, values)
	for i := range at {
		if here := sugar.At(at[i]); here != nil {
			eaten[i] += float32(*here)
		}
		if to, ok := sugar.Lattice().Step(at[i], 1, at[i].X%3-1); ok {
			at[i], eaten[i] = to, eaten[i]*float32(*sugar.At(to))
		}
	}
}

//tactus:vector
func grazeOutside(at []space.Cell, eaten []sugar) {
	f := fieldOf(space.Lattice{Width: 8, Height: 8}, eaten)
	for i := range at {
		eaten[i] = *f.At(at[i])
	}
}

//tactus:vector
func follow(leader []ecs.Entity, follows []uint32) {
	for i := range leader {
		if !leader[i].IsZero() || follows[i] > 3 {
			follows[i] += leader[i].ID() + 1
		}
	}
}
