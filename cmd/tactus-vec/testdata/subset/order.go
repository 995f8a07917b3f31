// These depend on what the language leaves open, or on its finer points.

package main

import (
	"math"
)

type (
	coins   float32
	account struct {
		E, Out float64
		Purse  coins
		N      int32
		Buf    [4]int32
	}
	large struct {
		H    [300]float32
		Name string
	}
	spaced struct {
		A int32
		_ int32
		B [2]struct{ _, C float32 }
	}
	line struct{ K, C float64 }
	ramp struct{ line }
)

func (a *account) income() float64 { return 2 }

func (a *account) spend() float64 {
	a.E -= 10
	a.Purse--
	return 1
}

func (a *account) step() int32 {
	a.N = (a.N + 1) & 3
	return a.N + 5
}

func (a *account) both() (int32, int32)  { return a.step(), a.N }
func (a account) with(x float64) float64 { return a.E + x }

//tactus:vector
func callsComeFirst(a []account) {
	for i := range a {
		a[i].Out = a[i].E + a[i].income() - a[i].spend()
		a[i].N &= 3
		a[i].Buf[a[i].N] = a[i].step()
		a[i].Buf[a[i].N] += a[i].step()
		a[i].Buf[a[i].N], a[i].Buf[0] = a[i].both()
		a[i].Out += a[i].with(a[i].spend()) + min(a[i].E, 50) + a[i].spend()
		a[i].Out += [2]float64{a[i].E, a[i].spend()}[0]
		if a[i].E < 0 != (a[i].N > 1 && a[i].spend() > 0) {
			a[i].Out++
		}
	}
}

//tactus:vector
func callsComeFirstInTheScalarFormToo(a []account, x []float64) {
	for i := range a {
		a[i].Buf[1] = int32(a[i].E) + int32(a[i].spend())
		a[i].Purse += a[i].Purse*3 + coins(a[i].spend())
		n, m := int64(a[i].E), a[i].spend()
		if int(a[i].E) > int(a[i].spend())-30 {
			x[i] = add(float64(int8(a[i].E)+int8(n)), a[i].spend()+m)
		}
	}
}

//tactus:vector
func farBounds(x []float64, small []uint8) {
	limit, low, wide, top := math.MaxInt, math.MinInt, uint64(math.MaxUint64), uint8(255)
	for i := range x {
		y := 100.0
		for j := 0; j <= limit; j++ {
			if y /= 2; y < 1 {
				break
			}
		}
		for j := low; j < limit; j++ {
			if y++; j > low+2 {
				break
			}
		}
		for j := limit; j < low; j++ {
			y = 0
		}
		for j := range wide {
			if y *= 3; j > 1 {
				break
			}
		}
		for j := range uint64(math.MaxUint64) {
			if y += 5; j > 1 {
				break
			}
		}
		for j := top - 2; j <= top; j++ {
			if small[i] += j / 2; j == 2 {
				break
			}
		}
		x[i] += y
	}
}

//tactus:vector
func farRows(x []float64) {
	for i := range uint64(math.MaxUint64) {
		x[i]++
	}
}

//tactus:vector
func copiesLargeArrays(p []large, x []float32) {
	for i := range p {
		p[i].H[1]++
		old := p[i]
		p[i].H[0], p[i].H[1] = 7, 8
		if x[i] > 2 {
			old = p[i]
			p[i].H[0]++
		}
		x[i] = p[i].H[0]
		if x[i]+p[i].H[2] > 7 {
			p[i] = old
		}
	}
}

//tactus:vector
func eachRoundHasItsOwnVariable(out [][3]int) {
	for i := range out {
		var kept [3]*int
		var funcs [3]func() int
		for j := 0; j < 3; j++ {
			kept[j], funcs[j] = &j, func() int { return 10 * j }
		}
		for k := range 3 {
			out[i][k] += *kept[k] + funcs[k]()
		}
	}
}

//tactus:vector
func blanksAreNotCompared(a, b []spaced, same []bool) {
	for i := range a {
		b[i].A, b[i].B[0].C, b[i].B[1].C = a[i].A, a[i].B[0].C, a[i].B[1].C
		switch same[i] = a[i] == b[i]; a[i].B {
		case b[i].B:
			b[i].A++
		}
	}
}

func (l line) at(x float64) float64 { return l.K*x + l.C }

func through[F interface{ at(float64) float64 }](f F, x float64) float64 { return f.at(x) }
func whole[N ~int32 | ~float64](x N) int32                               { return int32(x) }
func like[N ~int64 | ~float32](x float64) N                              { return N(x) }

//tactus:vector
func generics(x []float64, n []int32, l []line) {
	for i := range x {
		n[i] = whole(x[i]*1e29) + whole(n[i]) + int32(like[int64](x[i]*1e18)>>40)
		x[i] = through(l[i], x[i]) + through(&l[i], 0.1) + through(ramp{l[i]}, float64(like[float32](x[i])))
	}
}

//tactus:vector
func divideThroughPointers(total *float64, v []float64, a []account) {
	for i := range v {
		v[i] /= *total
		v[i] *= *total / *total
		*a[i].pick() /= *total + a[i].spend()
	}
}

func (a *account) pick() *float64 {
	if a.step()&1 == 0 {
		return &a.E
	}
	return &a.Out
}
