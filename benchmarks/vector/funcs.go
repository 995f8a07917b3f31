// Package vector measures what tactus-vec makes of funcs that are unlike each other.
// testdata/funcs.c has the same loops in C.
package vector

import (
	"math"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/fmath"
)

//go:generate go run github.com/tactus/tactus/cmd/tactus-vec

type (
	vec3    = components.Vec3
	xy      struct{ X, Y float32 }
	counter struct{ Left, Period, Fired int32 }
	angle   struct{ Angle, Rate float64 }
	neuron  struct {
		V, U   float32
		Spiked bool
	}
)

//tactus:vector
func springs(dt float64, v, p []vec3) {
	for i := range v {
		length := p[i].Len()
		v[i] = v[i].Add(p[i].Scale(dt * 40 * (1 - length) / length))
	}
}

//tactus:vector
func drag(dt float64, v, p []vec3) {
	for i := range v {
		v[i] = v[i].Scale(1 - 0.1*dt*v[i].Len())
		v[i].Y -= 9.81 * dt
		p[i] = p[i].Add(v[i].Scale(dt))
	}
}

func (a xy) limit(most float32) xy {
	length := float32(math.Sqrt(float64(a.X*a.X + a.Y*a.Y)))
	if length <= most {
		return a
	}
	k := most / length
	return xy{a.X * k, a.Y * k}
}

//tactus:vector
func steering(dt float64, v, p []xy) {
	h := float32(dt)
	for i := range v {
		wish := xy{0.5 - p[i].X, 0.5 - p[i].Y}.limit(0.4)
		turn := xy{wish.X - v[i].X, wish.Y - v[i].Y}.limit(0.3)
		v[i] = xy{v[i].X + turn.X*h, v[i].Y + turn.Y*h}
	}
}

//tactus:vector
func counting(_ float64, c []counter, boost []int32) {
	for i := range c {
		switch {
		case c[i].Left > 0:
			c[i].Left--
		case c[i].Fired%2 == 0:
			c[i].Left = c[i].Period + boost[i]
			c[i].Fired++
		default:
			c[i].Left = c[i].Period / 2
			c[i].Fired += 3
		}
	}
}

func lorenzSlope(s vec3, rho float64) vec3 {
	return vec3{X: 10 * (s.Y - s.X), Y: s.X*(rho-s.Z) - s.Y, Z: s.X*s.Y - 8.0/3*s.Z}
}

//tactus:vector
func lorenz(dt float64, state []vec3, rho []float64) {
	for i, s := range state {
		a := lorenzSlope(s, rho[i])
		b := lorenzSlope(s.Add(a.Scale(dt/2)), rho[i])
		c := lorenzSlope(s.Add(b.Scale(dt/2)), rho[i])
		d := lorenzSlope(s.Add(c.Scale(dt)), rho[i])
		state[i] = s.Add(a.Add(b.Add(c).Scale(2)).Add(d).Scale(dt / 6))
	}
}

//tactus:vector
func pendulum(dt float64, a []angle, stiffness []float64) {
	for i := range a {
		a[i].Rate -= stiffness[i] * fmath.Sin(a[i].Angle) * dt
		a[i].Angle += a[i].Rate * dt
	}
}

//tactus:vector
func stencil(dt float64, next, now []float64) {
	const width = 32
	for i := width; i < len(now)-width; i++ {
		next[i] = now[i] + dt*(now[i-width]+now[i-1]+now[i+1]+now[i+width]-4*now[i])
	}
}

//tactus:vector
func hashing(_ float64, hash, key []uint32) {
	for i := range hash {
		h := hash[i] ^ key[i]
		h = (h ^ h>>16) * 0x85EBCA6B
		h = (h ^ h>>13) * 0xC2B2AE35
		hash[i] = h ^ h>>16
	}
}

//tactus:vector
func spiking(dt float64, cells []neuron, current []float32) {
	h := float32(dt)
	for i := range cells {
		n := &cells[i]
		n.V += h * (0.04*n.V*n.V + 5*n.V + 140 - n.U + current[i])
		n.U += h * 0.02 * (0.2*n.V - n.U)
		n.Spiked = n.V >= 30
		if n.Spiked {
			n.V, n.U = -65, n.U+8
		}
	}
}

//tactus:vector
func bouncing(dt float64, v, p []vec3) {
	for i := range p {
		v[i].Y -= (9.81 + 0.1*v[i].Y) * dt
		p[i].Y += v[i].Y * dt
		if p[i].Y < 0 {
			p[i].Y, v[i].Y = 0, -v[i].Y
		}
	}
}
