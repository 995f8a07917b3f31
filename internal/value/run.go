package value

import (
	"reflect"

	"github.com/tactus/tactus/internal/column"
)

// Run is values of one type that lie side by side in memory: a column, the
// elements of a slice, or one variable. It refers to them and owns nothing.
type Run struct {
	plan  *plan
	first addr
	n     int
}

// At returns the run of the one value that pointer points to.
func At(pointer reflect.Value) Run {
	return Run{planOf(pointer.Type().Elem()), referent(pointer), 1}
}

// Of returns the run of the one value *p.
func Of[T any](p *T) Run { return Run{planOf(reflect.TypeFor[T]()), addrOf(p), 1} }

// Elements returns the run of a slice's elements.
func Elements[T any](s []T) Run {
	if len(s) == 0 {
		return Run{planOf(reflect.TypeFor[T]()), nowhere, 0}
	}
	return Run{planOf(reflect.TypeFor[T]()), addrOf(&s[0]), len(s)}
}

// Values is the reverse of [Elements]. It panics if r is of another type.
func Values[T any](r Run) []T {
	if r.plan.typ != reflect.TypeFor[T]() {
		panic("value: Values of another type")
	}
	return view[T](r.first, r.n)
}

// Rows returns the run of a column's rows.
func Rows(c column.Column) Run {
	if c.Type.Bytes == 0 {
		return Run{planOf(c.Type.Type), nowhere, c.Rows} // such a column may have no address
	}
	return Run{planOf(c.Type.Type), cellAddr(c.First), c.Rows}
}

// Make allocates n zero values.
func Make(t reflect.Type, n int) Run { return planOf(t).make(n) }

// Blank allocates a run of zero values like each of the runs.
func Blank(like []Run) []Run {
	runs := make([]Run, len(like))
	for i, r := range like {
		runs[i] = r.plan.make(r.n)
	}
	return runs
}

func (p *plan) make(n int) Run {
	switch bytes := n * p.size; {
	case bytes == 0:
		return Run{p, nowhere, n}
	case !p.pointers: // any aligned memory will do, and reflection is slow
		return Run{p, addrOf(&make([]uint64, words(bytes))[0]), n}
	case n == 1:
		return Run{p, referent(reflect.New(p.typ)), 1}
	}
	return Run{p, referent(reflect.MakeSlice(reflect.SliceOf(p.typ), n, n)), n}
}

// Type returns the type of the values, or nil for the zero Run.
func (r Run) Type() reflect.Type {
	if r.plan == nil {
		return nil
	}
	return r.plan.typ
}

// Len returns the number of values.
func (r Run) Len() int { return r.n }

// Bytes returns the size of the values, without what they refer to.
func (r Run) Bytes() int { return r.n * r.plan.size }

// Like reports whether the two have one type and length.
func (r Run) Like(other Run) bool { return r.plan == other.plan && r.n == other.n }

// Linked reports whether copying the values takes more than assigning them.
func (r Run) Linked() bool { return r.plan.linked }

// Index returns value i, which can be set.
func (r Run) Index(i int) reflect.Value { return r.plan.at(r.Cut(i, i+1).first) }

// Cut returns values lo to hi.
func (r Run) Cut(lo, hi int) Run {
	if lo < 0 || hi < lo || hi > r.n {
		panic("value: cut out of range")
	}
	if lo == hi {
		return Run{r.plan, nowhere, 0}
	}
	return Run{r.plan, r.row(lo), hi - lo}
}

func (r Run) row(i int) addr { return r.first.plus(i * r.plan.size) }

func (r Run) memory() []byte { return view[byte](r.first, r.Bytes()) }

// flattened returns a run of arrays as the run of their innermost elements.
func (r Run) flattened() Run {
	for r.plan.kind == kindArray {
		r.plan, r.n = r.plan.elem, r.n*r.plan.length
	}
	return r
}

// target returns what the pointer or slice at a refers to. Its first is nil if
// the reference is.
func (p *plan) target(a addr) Run {
	if p.kind == kindPointer {
		return Run{p.elem, *as[addr](a), 1}
	}
	s := as[slice](a)
	return Run{p.elem, s.first, s.len}
}

// point makes the pointer or slice at a refer to n values.
func (p *plan) point(a, first addr, n int) {
	if p.kind == kindPointer {
		*as[addr](a) = first
	} else {
		*as[slice](a) = slice{first, n, n}
	}
}

// held returns the plan of what the interface at a holds, or nil.
func (p *plan) held(a addr) *plan {
	if held := p.at(a).Elem(); held.IsValid() {
		return planOf(held.Type())
	}
	return nil
}

// unbox returns what the interface at a holds: a pointer in its place, and any
// other value as a shallow copy.
func (p *plan) unbox(a addr, held *plan) Run {
	if held.kind == kindPointer {
		return Run{held, boxedPointer(a), 1}
	}
	box := held.make(1)
	box.Index(0).Set(p.at(a).Elem())
	return box
}

// unboxed is unbox for an interface that may be nil.
func (p *plan) unboxed(a addr) (Run, bool) {
	if held := p.held(a); held != nil {
		return p.unbox(a, held), true
	}
	return Run{}, false
}

// entries returns shallow copies of the keys and the elements of a map.
func (p *plan) entries(m addr) (keys, elems Run) {
	v := p.at(addrOf(&m))
	keys, elems = p.key.make(v.Len()), p.elem.make(v.Len())
	for i, entry := 0, v.MapRange(); entry.Next(); i++ {
		keys.Index(i).SetIterKey(entry)
		elems.Index(i).SetIterValue(entry)
	}
	return keys, elems
}

// assembly is the interfaces and maps of a graph under construction. They take
// their contents by value, so they can be filled only when those are complete.
type assembly []piece

type piece struct {
	into        reflect.Value
	keys, elems Run // an interface has one element and no keys
}

// finish works backwards, because an inner piece is met after the outer one.
func (pieces assembly) finish() {
	for i := len(pieces) - 1; i >= 0; i-- {
		p := pieces[i]
		if p.into.Kind() == reflect.Interface {
			p.into.Set(p.elems.Index(0))
			continue
		}
		for j := range p.keys.n {
			p.into.SetMapIndex(p.keys.Index(j), p.elems.Index(j))
		}
	}
}
