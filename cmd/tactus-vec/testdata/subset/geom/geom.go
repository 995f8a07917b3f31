// Package geom is a user's own package, whose funcs are inlined into those of another.
package geom

import "math"

type (
	// Point exports its fields, and Arrow does not.
	Point        struct{ X, Y float64 }
	Arrow        struct{ dx, dy float32 }
	Pair[T real] struct{ a, b T }
	Tagged       struct {
		Point
		Tag int32
	}
	Table struct {
		name  string
		rates []float64
		scale float64
	}

	real interface{ ~float32 | ~float64 }
)

const (
	third         = 1.0 / 3
	half  float32 = 0.5
)

var Gain = 1.25

func (p Point) Dot(q Point) float64 { return p.X*q.X + p.Y*q.Y }
func (p *Point) Turn(c, s float64)  { p.X, p.Y = c*p.X-s*p.Y, s*p.X+c*p.Y }
func (p Point) Cell() int32         { return int32(squared(p.X) + p.Y*third) }
func (p Point) Len() float64        { return Gain * math.Hypot(p.X, p.Y) }

func squared(twin float64) float64 { return twin * twin }

func Towards(x, y float32) Arrow { return Arrow{x * half, y * third} }
func (a Arrow) Plus(b Arrow) Arrow {
	return Arrow{dx: a.dx + b.dx*half, dy: a.dy + Towards(b.dx, b.dy).dy}
}
func (a *Arrow) Grow(k float32) { a.dx, a.dy = a.dx*k+1, a.dy*k+1 }

func PairOf[T real](a, b T) Pair[T] { return Pair[T]{a, b} }
func (p Pair[T]) Mix(t T) T         { return p.a + (p.b-p.a)*t }

func NewTable(rates []float64) *Table { return &Table{"rates", rates, 0.3} }

func (t *Table) Rate(k int) float64 {
	if k < 0 || k >= len(t.rates) {
		return 0
	}
	return t.rates[k]*t.scale + 1
}
