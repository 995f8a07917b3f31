package value

import (
	"fmt"
	"reflect"
	"slices"
)

// A field with the tag `tactus:"added"` is one that a type has gained since a
// release put it in hashes and files. While it is zero, both are as they would be
// without it. It must be made of scalars, and come after the older fields, whose
// places stand in recordings.
const (
	tagKey   = "tactus"
	addedTag = "added"
)

// checkAdded panics unless p's newest field may stand where it does.
func (p *plan) checkAdded() {
	last := len(p.fields) - 1
	if f := &p.fields[last]; f.added && !f.plan.plain || !f.added && last > 0 && p.fields[last-1].added {
		panic(fmt.Sprintf("value: the added fields of %v must come last, and hold only numbers and bools", p.typ))
	}
}

func hasTag(f reflect.StructField, tag string) bool { return f.Tag.Get(tagKey) == tag }

// planOriginal sets p.original, if p is plain and has added fields at any depth.
func (p *plan) planOriginal() {
	grown := func(f field) bool { return f.added || f.plan.original != nil }
	if !p.plain || !slices.ContainsFunc(p.fields, grown) && (p.elem == nil || p.elem.original == nil) {
		return
	}
	o := &plan{typ: p.typ, kind: p.kind, size: p.size, length: p.length, plain: true}
	if p.kind == kindArray {
		o.elem = p.elem.original
		o.include(o.elem, o.length)
	}
	for _, f := range p.olderFields() {
		if f.plan.original != nil {
			f.plan = f.plan.original
		}
		o.fields = append(o.fields, f)
		o.include(f.plan, 1)
	}
	p.original = o
}

// olderFields returns the fields that are not added.
func (p *plan) olderFields() []field {
	n := len(p.fields)
	for n > 0 && p.fields[n-1].added {
		n--
	}
	return p.fields[:n]
}

// withoutAdded returns a plain run as if its type had no added fields, or else r
// and false if one of those is not zero.
func (r Run) withoutAdded() (Run, bool) {
	switch {
	case r.plan.original == nil:
		return r, true
	case r.usesAdded():
		return r, false
	}
	return Run{r.plan.original, r.first, r.n}, true
}

func (r Run) usesAdded() bool {
	r = r.flattened()
	for _, f := range r.plan.fields {
		for i := 0; i < r.n && (f.added || f.plan.original != nil); i++ {
			part := Run{f.plan, r.row(i).plus(f.offset), 1}
			if f.added && !part.isZero() || part.usesAdded() {
				return true
			}
		}
	}
	return false
}

// isZero reports whether every bit of a plain run is zero, padding aside.
func (r Run) isZero() bool {
	r = r.flattened()
	if r.plan.kind != kindStruct {
		return !slices.ContainsFunc(r.memory(), func(b byte) bool { return b != 0 })
	}
	for i := range r.n {
		for _, f := range r.plan.fields {
			if !(Run{f.plan, r.row(i).plus(f.offset), 1}).isZero() {
				return false
			}
		}
	}
	return true
}

// entersAdded reports whether a route from a block of p's type leads into an added field.
func (p *plan) entersAdded(route []int) bool {
	for ; len(route) > 1; route = route[2:] {
		f := Run{plan: p}.flattened().plan.fields[route[1]-1]
		if f.added {
			return true
		}
		p = f.plan
	}
	return false
}
