package value

import (
	"reflect"
	"slices"
)

// A slice field with the tag `tactus:"storage"` is the memory of a stock resource,
// such as the cells of a field. A copy with [CopyOptions.InPlace] writes into the
// array that the destination has, if that is large enough, and keeps its capacity.
// The tag counts in a root, and in the structs and storage of the root's own package.
const storageTag = "storage"

// planStorage sets p.storage, once p has its fields.
func (p *plan) planStorage() {
	p.storage = slices.ContainsFunc(p.fields, func(f field) bool { return f.storage || p.sharesStorageOf(f.plan) })
}

// sharesStorageOf reports whether the storage of a part of p counts as p's.
func (p *plan) sharesStorageOf(part *plan) bool {
	return part.storage && part.typ.PkgPath() == p.typ.PkgPath()
}

func isStorage(f reflect.StructField) bool {
	return f.Type.Kind() == reflect.Slice && hasTag(f, storageTag)
}

// overwrite copies the struct at src over that at dst, and keeps dst's storage.
func (c *copier) overwrite(p *plan, dst, src addr) {
	for i := range p.fields {
		f := &p.fields[i]
		to, from := dst.plus(f.offset), src.plus(f.offset)
		switch {
		case p.sharesStorageOf(f.plan):
			c.overwrite(f.plan, to, from)
		case f.storage && c.refill(p, f, as[slice](to), f.plan.target(from)):
		default:
			c.assignOrMove(Run{f.plan, to, 1}, Run{f.plan, from, 1})
			c.adopt(Run{f.plan, to, 1}, f)
		}
	}
	for _, l := range p.links {
		if l.plan == cachePlan {
			*as[addr](dst.plus(l.offset)) = addr{}
		}
	}
}

// refill copies r into the array of dst, which is the field f of an owner, and
// reports whether it could.
func (c *copier) refill(owner *plan, f *field, dst *slice, r Run) bool {
	if r.first.isNil() || dst.first.isNil() || dst.cap < r.n || dst.first == r.first {
		return false
	}
	if r.Bytes() > 0 && !c.claim(r.flattened(), dst.first) {
		return false
	}
	if r.plan.pointers && dst.len > r.n {
		Run{r.plan, dst.first, dst.len}.Cut(r.n, dst.len).Slice().Clear() // or they would keep memory alive
	}
	twin, kept := Run{r.plan, dst.first, r.n}, 0
	if owner.sharesStorageOf(r.plan) {
		kept = min(dst.len, r.n) // what lies past the length may be a stale copy of another element
	}
	dst.len = r.n
	c.record.add(r, dst.first)
	for i := range kept {
		c.overwrite(r.plan, twin.row(i), r.row(i))
	}
	c.assignOrMove(twin.Cut(kept, r.n), r.Cut(kept, r.n))
	c.adopt(twin.Cut(kept, r.n), f)
	return true
}

// claim makes home the place of r's copy, unless r is part of something larger or has one.
func (c *copier) claim(r Run, home addr) bool {
	if c.Bridge.touches(r) {
		return false
	}
	i := c.shared.find(r)
	if i < 0 {
		return true
	}
	if c.shared[i].Run != r || !c.homes[i].isNil() {
		return false
	}
	c.homes[i] = home
	return true
}
