package value

import "reflect"

// A route leads from a run to a value in its graph by indexes and fields, not by
// bytes, so that it holds in every graph of the same shape. It is an index, then
// any number of parts that are each followed by an index. A part is a field's
// place from 1; or 1 for what a reference or an interface leads to, or for a
// map's keys; or 2 for a map's elements. Arrays count as their innermost elements.

// appendRoute appends the route from a block to r, which lies inside it. It
// reports false if no value of r's type can be named there.
func appendRoute(route []int, block, r Run) ([]int, bool) {
	for {
		block = block.flattened()
		index := int(r.first.number()-block.first.number()) / block.plan.size
		route = append(route, index)
		outer, row := block.plan, block.row(index)
		if row == r.first && sameLayout(outer, r.plan) {
			return route, true
		}
		offset, found := int(r.first.number()-row.number()), false
		for i, f := range outer.fields {
			if f.offset <= offset && offset < f.offset+f.plan.size {
				route, block, found = append(route, i+1), Run{f.plan, row.plus(f.offset), 1}, true
			}
		}
		if !found {
			return route, false
		}
	}
}

// sameLayout reports whether Go lets a pointer to one be a pointer to the other.
func sameLayout(a, b *plan) bool {
	return a == b || reflect.PointerTo(a.typ).ConvertibleTo(reflect.PointerTo(b.typ))
}

// follow returns the values from the end of a route to the end of their array.
// The route may come from a file; there are none if it leads nowhere.
func (r Run) follow(route []int) Run {
	for ; len(route) > 0 && r.n > 0; route = route[2:] {
		r = r.flattened()
		if route[0] < 0 || route[0] >= r.n {
			break
		}
		r = r.Cut(route[0], r.n)
		if len(route) == 1 {
			return r
		}
		r = r.plan.part(r.first, route[1])
	}
	return Run{}
}

// part returns a part of the value at a, or no values if there is no such part.
func (p *plan) part(a addr, number int) Run {
	switch {
	case p.kind == kindStruct && number >= 1 && number <= len(p.fields):
		f := p.fields[number-1]
		return Run{f.plan, a.plus(f.offset), 1}
	case (p.kind == kindPointer || p.kind == kindSlice) && number == 1 && !as[addr](a).isNil():
		return p.target(a)
	case p.kind == kindInterface && number == 1:
		box, _ := p.unboxed(a)
		return box
	case p.kind == kindMap && (number == 1 || number == 2):
		keys, elems := p.sortedEntries(*as[addr](a))
		return [...]Run{keys, elems}[number-1]
	}
	return Run{}
}

// sortedEntries is entries in an order that depends on their values alone.
func (p *plan) sortedEntries(m addr) (keys, elems Run) {
	anyKeys, anyElems := p.entries(m)
	if anyKeys.n < 2 {
		return anyKeys, anyElems
	}
	keys, elems = p.key.make(anyKeys.n), p.elem.make(anyKeys.n)
	var keyCopier, elemCopier assigner
	for i, e := range (&hasher{types: AnyType}).order(anyKeys, anyElems, nil) {
		keyCopier.assign(keys.Cut(i, i+1), anyKeys.Cut(e.index, e.index+1))
		elemCopier.assign(elems.Cut(i, i+1), anyElems.Cut(e.index, e.index+1))
	}
	return keys, elems
}
