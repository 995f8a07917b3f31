package sieve

import "math"

// Axis is one side of a grid. It is flat if Min is Max.
type Axis struct {
	Min, Max float64
	Cells    int
}

// gauge measures lengths in units. Its arrays have X, Y, Z and a spare, to fill a register.
type gauge struct {
	min   [4]float64
	scale [4]float64 // units in a length of 1, or 0 on a flat axis
	end   [4]float64 // a search that stays within this many units is clear of the far side
	last  [4]float64 // width, for the assembly
	solid [4]int64   // all ones, or 0 on a flat axis
	width [3]int64   // in units

	perLength float64 // the scale of an axis that is not flat
	slack     float64 // units that a search adds to its reach, which cover all rounding
	widest    float64 // from this radius on, the sieve must pass everything
}

func newGauge(axes [3]Axis, cell float64) gauge {
	g, far := gauge{perLength: (1 << Shift) / cell}, 0.0
	for _, a := range axes {
		if a.Min != a.Max {
			far += math.Abs(a.Min) + math.Abs(a.Max)
		}
	}
	// A point, a centre, a seam's width and the reach are each cut to whole units,
	// which errs by less than 3 on an axis, and 3*sqrt(3) + 1 in all. The caller's
	// exact test rounds too, and its squares may underflow.
	const cutting = 7
	g.slack = (far*0x1p-44+0x1p-499)*g.perLength + cutting
	if math.IsInf(g.slack, 1) {
		g.perLength = 0
	}
	// Past 2^511 a radius has an infinite square, which admits any point.
	g.widest = min((0x1p30-g.slack)/g.perLength, 0x1p511)
	for i, a := range axes {
		g.min[i] = a.Min
		if a.Min != a.Max {
			g.scale[i], g.solid[i] = g.perLength, -1
			g.width[i] = min(int64((a.Max-a.Min)*g.perLength), int64(a.Cells)<<Shift)
			g.last[i] = float64(g.width[i])
			g.end[i] = float64(min(g.width[i]-1, math.MaxInt32))
		}
	}
	return g
}

// Units measures x on an axis, or the nearest point of the grid, which is no
// further from any other point of it.
func (s *Sieve) Units(axis int, x float64) int64 {
	switch u := (x - s.min[axis]) * s.scale[axis]; {
	case u < 0x1p62 && u > 0:
		return min(int64(u), s.width[axis])
	case u > 0:
		return s.width[axis]
	default:
		return 0
	}
}

// fits32 reports whether all units are 32-bit numbers.
func (g *gauge) fits32() bool { return max(g.width[0], g.width[1], g.width[2]) <= math.MaxInt32 }

// Width returns the units from one side of the grid to the other.
func (s *Sieve) Width(axis int) int64 { return s.width[axis] }

// Reach returns the units that cover a radius.
func (s *Sieve) Reach(radius float64) int64 {
	if radius >= s.widest {
		return math.MaxInt32
	}
	return int64(radius*s.perLength + s.slack)
}

// usualReach returns the units that cover a radius, and whether the sieve can start
// such a search alone.
func (s *Sieve) usualReach(radius float64) (reach float64, usual bool) {
	return float64(radius*s.perLength) + s.slack, radius >= 0 && radius < s.widest && s.starts != nil
}

// Origin turns 0 into -0, and leaves other numbers alone. No difference from the
// result is -0.
func Origin(x float64) float64 { return -(0 - x) }

// beginPlain is Begin for any processor.
func beginPlain(s *Sieve, scan *Scan, x, y, z, radius float64) int {
	reach, usual := s.usualReach(radius)
	if !usual {
		return -1
	}
	var centre [3]int64
	var spans [3]Span
	for i, at := range [...]float64{x, y, z} {
		if s.solid[i] == 0 {
			scan.From[i] = Origin(s.min[i])
			continue
		}
		u := float64((at - s.min[i]) * s.scale[i])
		if inside := u-reach >= 0 && u+reach <= s.end[i]; !inside {
			return -1
		}
		scan.From[i], centre[i], spans[i] = Origin(at), int64(u), Span{int(u-reach) >> Shift, int(u+reach) >> Shift}
	}
	scan.Aim(Point{centre[0], centre[1], centre[2]}, int64(reach))
	scan.Cover(s, spans[0], spans[1], spans[2])
	return nextPlain(s, scan)
}
