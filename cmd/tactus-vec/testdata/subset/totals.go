// These sum, count and search.

package main

import (
	"math"

	"github.com/tactus/tactus/ecs"
)

type (
	joules  float64
	atom    struct{ X, V, M float64 }
	summary struct {
		Energy joules
		Moving int
		Least  float64
		Centre V2
		Bins   [8]int
		Kinds  [3]float32
	}
)

func (v V2) plus(w V2) V2 { return V2{v.X + w.X, v.Y + w.Y} }

//tactus:vector
func fold(acc *summary, a []atom) {
	for i := range a {
		acc.Energy += joules(0.5 * a[i].M * a[i].V * a[i].V)
		if a[i].V != 0 && a[i].X > -1 {
			acc.Moving++
			acc.Centre = acc.Centre.plus(V2{a[i].X, a[i].V})
		}
		acc.Least = min(acc.Least, a[i].X)
	}
}

//tactus:vector
func sums(x []float32, n []int16) (sum, other float32, count int, small int16, bits uint32) {
	for i, x := range x {
		sum += x
		if x > 1 {
			other -= x
			count += 2
		} else if x < -1 {
			other -= 2 * x
			sum += 1
			count--
		}
		small += n[i]
		bits ^= uint32(n[i])
	}
	return
}

//tactus:vector
func extremes(x []float64, n []int32, u []uint64) (float64, float64, int32, uint64, bool, bool) {
	lo, hi, most, least, some, all := math.Inf(1), 0.0, int32(0), uint64(5), false, true
	for i := range x {
		lo, hi = math.Min(lo, x[i]), max(hi, x[i])
		most, least = max(most, n[i]), min(least, u[i])
		if n[i] == 7 {
			some = true
		}
		all = all && x[i] < 3.9
	}
	return lo, hi, most, least, some, all
}

//tactus:vector
func searches(x []float64, n []int32, u []uint32, alive []bool) (at, lastAt, intAt int, best, zero float64, top uint32, name int32) {
	best, at = math.Inf(1), -1
	last, most := 0.0, int32(0)
	for i := range x {
		if d := math.Floor(x[i]); alive[i] && d < best {
			at, best, name = i, d, n[i]
		}
		if d := math.Trunc(x[i]); d >= last {
			last, lastAt = d, i
		}
		if x[i]*0 <= zero {
			zero = x[i] * 0
		}
		if u[i] > top {
			top = u[i]
		}
		if n[i] < most {
			continue
		}
		most, intAt = n[i], i
	}
	return
}

//tactus:vector
func chains(x []float64) (sum, mean, lo, hi, last float64) {
	lost := 0.0
	for i := range x {
		y := x[i] - lost
		t := sum + y
		lost, sum = t-sum-y, t
		mean = 0.9*mean + 0.1*x[i]
		if x[i] < lo {
			lo = x[i]
		} else if x[i] > hi {
			hi = x[i]
		}
		last = x[i]
		x[i] *= 2
	}
	return
}

//tactus:vector
func pairs(x []float32) (near int, energy, widest float32) {
	for i := range x {
		own := float32(0)
		for j := range x {
			d := x[i] - x[j]
			if d*d < 1 {
				near++
				own += d
			}
			widest = max(widest, d)
		}
		energy += own
	}
	return
}

//tactus:vector
func histograms(acc *summary, a []atom, kind []uint8, mass []float64, cells []atom) {
	for i := range a {
		if k := int(a[i].X + 4); k >= 0 && k < len(acc.Bins) {
			acc.Bins[k]++
		}
		acc.Kinds[kind[i]%3] += float32(a[i].M)
		mass[kind[i]] += a[i].M
		mass[kind[i]/2] -= a[i].X
		cells[kind[i]%4].M = cells[kind[i]%4].M + cells[i].V
		cells[kind[i]%4].X = max(cells[kind[i]%4].X, a[i].V)
	}
}

//tactus:vector
func totalsUnderOtherNames(x []float64, n []int, h []int) (sum float64) {
	total, other, bins := new(float64), new(float64), h
	*other = 2
	switch {
	case len(x)%5 == 4:
		total = &sum
	case len(x)%5 == 1:
		total = &x[len(x)/2]
	case len(x)%5 == 2:
		other = total
	case len(x)%5 == 3:
		bins = n
	}
	for i := range x {
		*total += x[i] * *other
		sum++
		bins[n[i]&3]++
	}
	return sum + *total
}

//tactus:vector
func totalsThatRowsRead(x []float64) (sum float64) {
	for i := range x {
		if x[i] > 3.5 {
			sum += x[i]
		}
		x[i] += sum
	}
	return sum
}

//tactus:vector
func potential(energy *joules, a []atom) {
	for i := range a {
		for j := i + 1; j < len(a); j++ {
			*energy -= joules(a[i].M * a[j].M / math.Abs(a[i].X-a[j].X))
		}
	}
}

//tactus:vector
func richest(e []ecs.Entity, x []float64, names []string) (best ecs.Entity, most float64, letters int) {
	for i := range x {
		if x[i] > most {
			most, best = x[i], e[i]
		}
		letters += len(names[i])
	}
	return
}

//tactus:vector
func smallSumOfALongChain(a []uint16, b []int16) (sum int16) {
	for i := range a {
		x := a[i]
		for range 4 {
			x = (x*3+a[i])*a[i] - uint16(b[i])
		}
		sum += int16(x) >> 7
	}
	return sum
}
