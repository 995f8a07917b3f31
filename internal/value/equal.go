package value

import "math"

// Equal reports whether [Diff] would find nothing. It allocates only for maps,
// interfaces, own encodings and types that can nest without limit.
func Equal(a, b Run) bool {
	p := a.plan
	if a.n != b.n {
		return false
	}
	if a.first == b.first || a.Bytes() == 0 || p.plain && string(a.memory()) == string(b.memory()) {
		return true
	}
	for i := range a.n {
		if !p.equal(a.row(i), b.row(i)) {
			return false
		}
	}
	return true
}

func (p *plan) equal(a, b addr) bool {
	if p.bundle && *as[addr](a) == *as[addr](b) {
		return true
	}
	switch p.kind {
	case kindString:
		return *as[string](a) == *as[string](b)
	case kindArray:
		return Equal(Run{p.elem, a, p.length}, Run{p.elem, b, p.length})
	case kindStruct:
		a, b = p.inFull(a), p.inFull(b)
		for i := range p.fields {
			if f := &p.fields[i]; !f.plan.equal(a.plus(f.offset), b.plus(f.offset)) {
				return false
			}
		}
		return true
	case kindFloat32, kindComplex64:
		return sameFloats[float32](a, b, p.size/4)
	case kindFloat64, kindComplex128:
		return sameFloats[float64](a, b, p.size/8)
	case kindPointer, kindSlice:
		x, y := p.target(a), p.target(b)
		if !p.endless {
			return x.first.isNil() == y.first.isNil() && Equal(x, y)
		}
	}
	x, y := Run{p, a, 1}, Run{p, b, 1}
	if p.plain {
		return string(x.memory()) == string(y.memory())
	}
	return Diff(x, y) == nil
}

// sameFloats compares bits, but takes all NaNs for one.
func sameFloats[F float32 | float64](a, b addr, n int) bool {
	for i, x := range view[F](a, n) {
		y := view[F](b, n)[i]
		if math.Float64bits(float64(x)) != math.Float64bits(float64(y)) && (!math.IsNaN(float64(x)) || !math.IsNaN(float64(y))) {
			return false
		}
	}
	return true
}
