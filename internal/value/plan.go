package value

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/tactus/tactus/internal/column"
)

// plan is what reflection says about a type, worked out once.
type plan struct {
	typ       reflect.Type
	name      string // see nameOf
	kind      kind
	size      int
	length    int // of an array
	elem, key *plan
	fields    []field
	depth     int    // how many structs nest in it
	links     []link // what makes it linked, and its ways into bundles

	pointers bool // the garbage collector looks at it
	linked   bool // an assignment does not make an independent copy
	endless  bool // its values may nest without limit, or form a cycle
	handle   bool // it is a unique.Handle
	bundle   bool // it is a Bundle
	storage  bool // it has storage; see storageTag
	refusal  error
	expand   func(addr) addr // for a struct that may be [Abridged]

	plain                  bool // it is made of scalars alone; the rest applies only then
	packed                 int  // its size without padding
	dense                  bool // its memory is its packed form
	hasFloat32, hasFloat64 bool
	original               *plan // the type without its added fields, if it has any
}

// link is a part of a value that an assignment does not copy: a reference, an
// interface, an own encoding, a [Cache], or an array that holds some of those.
// A way into a [Bundle] is a link whose plan is not linked: only an encoder follows it.
type link struct {
	offset int
	plan   *plan
	in     *field // the innermost field around it, or nil if it is the whole value
}

// field is a struct field that is neither blank nor a [Cache].
type field struct {
	name    string
	offset  int
	plan    *plan
	owner   reflect.Type
	added   bool // see addedTag
	storage bool // see storageTag
}

// String names the field in a message; nil stands for the value at the top.
func (f *field) String() string {
	if f == nil {
		return "the value"
	}
	return fmt.Sprintf("field %s of %v", f.name, f.owner)
}

var (
	plans        sync.Map // reflect.Type to *plan
	planning     sync.Mutex
	littleEndian = binary.NativeEndian.Uint16([]byte{1, 0}) == 1
)

func planOf(t reflect.Type) *plan {
	if p, ok := plans.Load(t); ok {
		return p.(*plan)
	}
	planning.Lock()
	defer planning.Unlock()
	fresh := planner{made: map[reflect.Type]*plan{}}
	root := fresh.plan(t)
	for p, ok := fresh.references.pop(); ok; p, ok = fresh.references.pop() {
		p.elem = fresh.plan(p.typ.Elem())
		if p.kind == kindMap {
			p.key = fresh.plan(p.typ.Key())
		}
	}
	for _, p := range fresh.made {
		p.explore(p, nil, "", map[*plan]bool{})
	}
	for t, p := range fresh.made {
		plans.Store(t, p)
	}
	return root
}

// planner makes the plans that one type needs. References wait, so that no
// struct is built from a field whose plan is half made.
type planner struct {
	made       map[reflect.Type]*plan
	references queue[*plan]
}

func (b *planner) plan(t reflect.Type) *plan {
	if p, ok := plans.Load(t); ok {
		return p.(*plan)
	}
	if p := b.made[t]; p != nil {
		return p
	}
	p := &plan{typ: t, name: nameOf(t), kind: kindOf(t), size: int(t.Size()), pointers: column.TypeOf(t).HoldsPointers}
	b.made[t] = p
	switch p.kind {
	case kindRefused, kindString:
	case kindBinary, kindGob:
		p.linked = p.pointers
	case kindInterface:
		p.linked = true
	case kindPointer, kindSlice, kindMap:
		p.linked = true
		b.references.push(p)
	case kindArray:
		p.elem, p.length, p.plain = b.plan(t.Elem()), t.Len(), true
		p.include(p.elem, p.length)
		p.dense = p.elem.dense
	case kindStruct:
		b.addFields(p)
	default:
		p.plain, p.packed = true, kinds[t.Kind()].packed
		p.dense = littleEndian && p.packed == p.size
		p.hasFloat32 = p.kind == kindFloat32 || p.kind == kindComplex64
		p.hasFloat64 = p.kind == kindFloat64 || p.kind == kindComplex128
	}
	p.planOriginal()
	p.handle, p.bundle = isHandle(t), isBundle(t)
	if immutable(t) {
		p.linked, p.links = false, nil
	}
	if p.linked && p.kind != kindStruct || p.kind == kindArray && p.length > 0 && len(p.elem.links) > 0 {
		p.links = []link{{plan: p}}
	}
	p.linked = p.linked && !leadsToBundle(t)
	return p
}

func (b *planner) addFields(p *plan) {
	p.plain, p.dense, p.expand = true, true, expansions[p.typ]
	for i := range p.typ.NumField() {
		switch f := p.typ.Field(i); {
		case f.Name == "_":
		case isCache(f.Type):
			p.links = append(p.links, link{offset: int(f.Offset), plan: cachePlan})
		default:
			part := b.plan(f.Type)
			p.fields = append(p.fields, field{f.Name, int(f.Offset), part, p.typ, hasTag(f, addedTag), isStorage(f)})
			p.checkAdded()
			p.include(part, 1)
			p.dense = p.dense && part.dense
		}
	}
	for i := range p.fields {
		f := &p.fields[i]
		for _, l := range f.plan.links {
			p.links = append(p.links, link{f.offset + l.offset, l.plan, cmp.Or(l.in, f)})
		}
	}
	p.linked = slices.ContainsFunc(p.links, func(l link) bool { return l.plan.linked })
	p.planStorage()
	p.depth++
	p.dense = p.dense && p.packed == p.size
}

// include accounts for n values that lie inside p.
func (p *plan) include(part *plan, n int) {
	p.depth = max(p.depth, part.depth)
	p.linked = p.linked || part.linked && n > 0
	p.plain = p.plain && part.plain
	p.packed += n * part.packed
	p.hasFloat32 = p.hasFloat32 || part.hasFloat32
	p.hasFloat64 = p.hasFloat64 || part.hasFloat64
}

// explore sets endless and refusal from all that p can reach through part.
// open is true for the plans on the way there, and false for finished ones.
func (p *plan) explore(part *plan, in *field, path string, open map[*plan]bool) {
	if onTheWay, seen := open[part]; seen {
		p.endless = p.endless || onTheWay
		return
	}
	if part.bundle {
		return // it is hashed apart, and was checked when it was made
	}
	open[part] = true
	p.endless = p.endless || part.kind == kindInterface
	if part.kind == kindRefused && p.refusal == nil {
		if in != nil && in.owner != p.typ {
			path = " (reached by " + path[1:] + ")"
		} else {
			path = ""
		}
		p.refusal = fmt.Errorf("%v%s holds a %v, which cannot be copied or stored; keep it in a resource that embeds ecs.Transient, "+
			"or give the type MarshalBinary and UnmarshalBinary methods", in, path, part.typ)
	}
	for _, next := range slices.DeleteFunc([]*plan{part.key, part.elem}, func(p *plan) bool { return p == nil }) {
		p.explore(next, in, path, open)
	}
	for i := range part.fields {
		f := &part.fields[i]
		p.explore(f.plan, f, path+"."+f.name, open)
	}
	open[part] = false
}

// cells is one link of each of n values, which lie step bytes apart.
type cells struct {
	plan    *plan
	first   addr
	step, n int
	in      *field
}

func (c cells) at(i int) addr { return c.first.plus(i * c.step) }

// links calls visit for the run's links, field by field, so that an inner loop
// has little to decide. An array's links are those of its elements. in is the
// innermost field around the run.
func (r Run) links(in *field, visit func(cells)) { r.linksOrBundles(false, in, visit) }

func (r Run) linksOrBundles(bundles bool, in *field, visit func(cells)) {
	if r.n == 0 {
		return
	}
	for _, l := range r.plan.links {
		if !l.plan.linked && !bundles {
			continue
		}
		c := cells{l.plan, r.first.plus(l.offset), r.plan.size, r.n, cmp.Or(l.in, in)}
		if l.plan.kind != kindArray {
			visit(c)
			continue
		}
		for i := range c.n {
			Run{l.plan.elem, c.at(i), l.plan.length}.linksOrBundles(bundles, c.in, visit)
		}
	}
}

// RootError is an error from somewhere in the graph of one run.
type RootError struct {
	Type reflect.Type // of the run
	Err  error
}

func (e *RootError) Error() string { return fmt.Sprintf("in %v, %v", e.Type, e.Err) }

func (e *RootError) Unwrap() error { return e.Err }

func blame(top *plan, err error) error { return &RootError{top.typ, err} }
