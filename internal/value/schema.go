package value

import (
	"fmt"
	"reflect"
	"strings"
)

// maxTypes is the most types that one Decoder takes.
const maxTypes = 1 << 16

func (e *Encoder) numberOf(p *plan) int {
	number, ok := e.numbers[p]
	if !ok {
		number = len(e.types)
		remember(&e.numbers, p, number)
		e.types = append(e.types, p)
	}
	return number
}

// schema describes the types from the given number on, and lists the boxed ones.
func (e *Encoder) schema(from int, boxed []*plan) []byte {
	var head, types, boxes output
	boxes.number(len(boxed))
	for _, p := range boxed {
		boxes.number(e.numberOf(p))
	}
	for i := from; i < len(e.types); i++ { // describing one may add more
		p := e.types[i]
		types.number(int(p.kind))
		types.text(p.typ.String())
		types.text(p.typ.PkgPath())
		switch p.kind {
		case kindArray:
			types.number(p.length)
		case kindMap:
			types.number(e.numberOf(p.key))
		case kindStruct:
			fields := p.fields
			if !e.withAdded {
				fields = p.olderFields()
			}
			types.number(len(fields))
			for _, f := range fields {
				types.text(f.name)
				types.number(e.numberOf(f.plan))
			}
		}
		if p.elem != nil {
			types.number(e.numberOf(p.elem))
		}
	}
	head.number(len(e.types) - from)
	return append(append(head.buf, types.buf...), boxes.buf...)
}

// checkTypes refuses a message whose types no Decoder could take, or tell apart.
func (e *Encoder) checkTypes(runs []Run, boxed []*plan) error {
	if len(e.types) > maxTypes {
		return fmt.Errorf("%d types are more than the limit of %d for a file", len(e.types), maxTypes)
	}
	for _, r := range runs {
		boxed = append(boxed, r.plan)
	}
	for _, p := range boxed {
		t := withoutPointer(p.typ)
		name := [2]string{t.PkgPath(), t.String()}
		if other := e.named[name]; other != nil && other != t {
			return fmt.Errorf("two types go by the name %q, so the file could not be loaded; rename one", t)
		}
		remember(&e.named, name, t)
	}
	return nil
}

// stored is a type as a file describes it.
type stored struct {
	kind      kind
	name, pkg string
	length    int
	elem, key int
	fields    []storedField
}

type storedField struct {
	name string
	typ  int
}

func (d *Decoder) readSchema(in *input) {
	const leastBytes = 3
	added := in.below(min(maxTypes-len(d.stored), len(in.data)/leastBytes)+1, "the number of types")
	total := len(d.stored) + added
	for range added {
		s := &stored{kind: kind(in.below(int(kindGob)+1, "a kind of type")), name: in.text(), pkg: in.text()}
		switch s.kind {
		case kindArray:
			s.length = in.number()
		case kindMap:
			s.key = in.below(total, "a type's number")
		case kindStruct:
			for range in.below(len(in.data), "the number of fields") {
				s.fields = append(s.fields, storedField{in.text(), in.below(total, "a type's number")})
			}
		}
		if s.kind == kindArray || s.kind == kindPointer || s.kind == kindSlice || s.kind == kindMap {
			s.elem = in.below(total, "a type's number")
		}
		d.stored = append(d.stored, s)
	}
}

// binding reads a stored type into a type of this program.
type binding struct {
	*plan
	elem, key *binding
	fields    []boundField // in the file's order
	least     int          // bytes that a value takes in the file
	plain     bool         // the stored type is made of scalars, so least is exact
	verbatim  bool         // and its bytes can be copied as they are
}

type boundField struct {
	*field
	*binding
}

type bindingKey struct {
	stored int
	plan   *plan
}

// reference is a binding whose key and element have yet to be bound.
type reference struct {
	*binding
	from *stored
	in   *field
}

// bindByName binds a stored type to the one that goes by its name.
func (d *Decoder) bindByName(number int, types Types) *binding {
	s := d.stored[number]
	indirect := s.kind == kindPointer && strings.HasPrefix(s.name, "*")
	if indirect {
		s = d.stored[s.elem]
	}
	t, err := types.resolve(s.name, s.pkg)
	if err != nil {
		fail(err)
	}
	if indirect {
		t = reflect.PointerTo(t)
	}
	return d.bindAll(number, planOf(t))
}

// bindAll binds a stored type and all that it refers to.
func (d *Decoder) bindAll(number int, p *plan) *binding {
	if p.refusal != nil {
		fail(blame(p, p.refusal))
	}
	top := d.bind(number, p, nil)
	for r, ok := d.references.pop(); ok; r, ok = d.references.pop() {
		r.elem = d.bind(r.from.elem, r.plan.elem, r.in)
		if r.kind == kindMap {
			r.key = d.bind(r.from.key, r.plan.key, r.in)
		}
	}
	return top
}

// bind recurses only as deep as p nests, whatever the file says.
func (d *Decoder) bind(number int, p *plan, in *field) *binding {
	if b := d.bindings[bindingKey{number, p}]; b != nil {
		return b
	}
	s := d.stored[number]
	if s.kind != p.kind || s.length != p.length {
		fail(fmt.Errorf("%w: %v was %s (%v), and is now %v (%v); keep the old type, and add a field of the new one",
			ErrChangedType, in, s.name, s.kind, p.typ, p.kind))
	}
	b := &binding{plan: p, least: 1}
	switch p.kind {
	case kindPointer, kindSlice, kindMap:
		d.references.push(reference{b, s, in})
	case kindArray:
		b.elem = d.bind(s.elem, p.elem, in)
		b.least, b.plain, b.verbatim = p.length*b.elem.least, b.elem.plain, b.elem.verbatim
	case kindStruct:
		d.bindFields(b, s)
	default:
		if p.plain {
			b.least, b.plain, b.verbatim = p.packed, true, p.dense && p.kind != kindBool
		}
	}
	remember(&d.bindings, bindingKey{number, p}, b)
	if d.firstBinding[number] == nil {
		remember(&d.firstBinding, number, b)
	}
	return b
}

func (d *Decoder) bindFields(b *binding, s *stored) {
	unbound := map[string]*field{}
	for i, f := range b.plan.fields {
		unbound[f.name] = &b.plan.fields[i]
	}
	b.least, b.plain, b.verbatim = 0, true, true
	for _, old := range s.fields {
		f := unbound[old.name]
		if f == nil {
			fail(fmt.Errorf("%w: field %s of %s is in the file, but %v no longer has it; put the field back",
				ErrChangedType, old.name, s.name, b.typ))
		}
		delete(unbound, old.name)
		part := d.bind(old.typ, f.plan, f)
		b.fields = append(b.fields, boundField{f, part})
		b.plain = b.plain && part.plain
		b.verbatim = b.verbatim && part.verbatim && f.offset == b.least
		b.least += part.least
	}
	b.verbatim = b.verbatim && b.least == b.size
}
