// Package ordinary times twins against their funcs where that is hardest for them:
// in sums, whose terms must be added in order, and with branches that are not rare.
package ordinary

//go:generate go run github.com/tactus/tactus/cmd/tactus-vec

import (
	"math"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/phases"
)

type (
	mass float64

	// report is what the folds make.
	report struct {
		Energy, Most float64
		Moving, At   int
		Centre       components.Vec3
		Bins         [16]int
	}
)

// noted counts the rows that have taken a rare branch.
var noted = map[bool]int{}

// note stands for any work that has no vector form.
//
//go:noinline
func note() { noted[true]++ }

//tactus:vector
func kinetic(_ *phases.Rows, acc *report, v []components.Velocity, m []mass) {
	for i := range v {
		speed2 := v[i].X*v[i].X + v[i].Y*v[i].Y + v[i].Z*v[i].Z
		acc.Energy += 0.5 * float64(m[i]) * speed2
		if speed2 > 0.1 {
			acc.Moving++
		}
	}
}

//tactus:vector
func sum(_ *phases.Rows, acc *report, _ []components.Velocity, m []mass) {
	total := 0.0
	for _, m := range m {
		total += float64(m)
	}
	acc.Energy += total
}

//tactus:vector
func sumOfFew(_ *phases.Rows, acc *report, _ []components.Velocity, m []mass) {
	total := 0.0
	for _, m := range m {
		if m < 0.002 {
			total += float64(m)
		}
	}
	acc.Energy += total
}

//tactus:vector
func centre(_ *phases.Rows, acc *report, v []components.Velocity, m []mass) {
	for i := range v {
		acc.Centre = acc.Centre.Add(components.Vec3(v[i]).Scale(float64(m[i])))
	}
}

//tactus:vector
func heaviest(_ *phases.Rows, acc *report, _ []components.Velocity, m []mass) {
	most, at := mass(0), 0
	for i := range m {
		if m[i] > most {
			most, at = m[i], i
		}
	}
	acc.Most, acc.At = float64(most), at
}

//tactus:vector
func bounds(_ *phases.Rows, acc *report, _ []components.Velocity, m []mass) {
	lo, hi := mass(0.5), mass(0.5)
	for _, m := range m {
		if m < lo {
			lo = m
		} else if m > hi {
			hi = m
		}
	}
	acc.Most = float64(hi - lo)
}

//tactus:vector
func fastest(_ *phases.Rows, acc *report, v []components.Velocity, _ []mass) {
	for i := range v {
		acc.Most = math.Max(acc.Most, v[i].X)
	}
}

//tactus:vector
func speeds(_ *phases.Rows, acc *report, v []components.Velocity, _ []mass) {
	for i := range v {
		acc.Bins[int(8*components.Vec3(v[i]).Len())]++
	}
}

//tactus:vector
func masses(_ *phases.Rows, acc *report, _ []components.Velocity, m []mass) {
	for i := range m {
		acc.Bins[int(16*m[i])]++
	}
}

//tactus:vector
func ring(_ *phases.Rows, _ *report, v []components.Velocity, _ []mass) {
	for i := range v {
		v[i].Z = v[(i+1)%len(v)].X - v[i].X
	}
}

//tactus:vector
func ringAndBins(_ *phases.Rows, acc *report, v []components.Velocity, _ []mass) {
	for i := range v {
		v[i].Z = v[(i+1)%len(v)].X - v[i].X
		acc.Bins[int(math.Abs(99*v[i].Y))%8] += 2
	}
}

//tactus:vector
func branch(share mass, v []components.Velocity, m []mass) {
	for i := range v {
		v[i].X = 1 - v[i].X
		if m[i] < share {
			note()
		}
	}
}
