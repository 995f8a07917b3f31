package value

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// binding reads a stored type into a type of this program.
type binding struct {
	*plan
	stored    int
	elem, key *binding
	fields    []boundField // in the file's order
	least     int          // bytes that a value takes in the file
	plain     bool         // the stored type is made of scalars, so least is exact
	verbatim  bool         // and its bytes can be copied as they are

	old      *binding // for a migrated type, what is read in its place
	chain    chain    // and what makes it of that
	converts bool     // it is migrated, or a field or an element of it is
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

// bindByName binds stored types to those that go by their names.
func (d *Decoder) bindByName(numbers []int) map[int]*binding {
	const mostNamed = 256 // as many as a scene can have of components
	types, unknown := map[int]reflect.Type{}, &UnknownTypesError{}
	for _, number := range numbers {
		if _, met := types[number]; met || len(unknown.Names) == mostNamed {
			continue
		}
		named := number
		if s := d.stored[number]; s.kind == kindPointer && strings.HasPrefix(s.Name, "*") {
			named = s.elem
		}
		t := d.typeFor(named)
		if name := d.stored[named].Name; t == nil && !slices.Contains(unknown.Names, name) {
			unknown.Names = append(unknown.Names, name)
		}
		if t != nil && named != number {
			t = reflect.PointerTo(t)
		}
		types[number] = t
	}
	if len(unknown.Names) > 0 {
		fail(unknown)
	}
	bindings := map[int]*binding{}
	for _, number := range numbers {
		bindings[number] = d.bindAll(number, planOf(types[number]))
	}
	return bindings
}

// typeFor returns the program's type for a stored one, or nil.
func (d *Decoder) typeFor(number int) reflect.Type {
	if t := d.found[number]; t != nil {
		return t
	}
	s := d.stored[number]
	found := d.types.called(s.TypeName)
	if len(found) == 0 {
		found = d.matcher().find(s.TypeName)
	}
	if c := d.migrationOf(number, nil); c != nil {
		// A type that still has the name and the fields is another than was migrated.
		other := len(found) == 1 && Name(found[0]) == s.Name && found[0] != c.old().typ && d.fit(number, planOf(found[0])) >= fitsMigrated
		// Under a generic type's bare name, each instance may have a migration of its own.
		own := len(found) == 1 && !c.passes(found[0]) && d.migrationOf(number, planOf(found[0])) != nil
		if !other && !own {
			found = []reflect.Type{c.new().typ}
		}
	}
	if len(found) > 1 && len(d.chainsFor(s)) > 0 { // the types along a chain all go by its name
		if fitting := slices.DeleteFunc(slices.Clone(found), func(t reflect.Type) bool { return d.fit(number, planOf(t)) == misfit }); len(fitting) > 0 {
			found = fitting
		}
	}
	if len(found) > 1 {
		fail(fmt.Errorf("%w: %d types of this program go by the name %q; rename all but one", ErrUnknownType, len(found), s.Name))
	}
	if len(found) == 0 && d.More != nil && !d.askedForMore {
		d.askedForMore = true
		d.useTypes(d.types.Union(d.More()))
		return d.typeFor(number)
	}
	if len(found) == 0 {
		return nil
	}
	remember(&d.found, number, found[0])
	return found[0]
}

func (d *Decoder) matcher() *matcher {
	if d.names == nil {
		d.names = newMatcher(d.types, d.stored)
	}
	return d.names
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
	var b *binding
	if c := d.migrationOf(number, p); c != nil {
		b = d.bindMigrated(number, c, in)
	} else {
		b = d.bindAsItIs(number, p, in)
	}
	remember(&d.bindings, bindingKey{number, p}, b)
	if d.firstBinding[number] == nil {
		remember(&d.firstBinding, number, b)
	}
	return b
}

func (d *Decoder) bindAsItIs(number int, p *plan, in *field) *binding {
	s := d.stored[number]
	if s.kind != p.kind || s.length != p.length {
		fail(fmt.Errorf("%w: %v was %s (%v), and is now %v (%v); keep the old type, or convert from it with ecs.Migrate",
			ErrChangedType, in, s.Name, s.kind, p.typ, p.kind))
	}
	b := &binding{plan: p, stored: number, least: 1}
	switch p.kind {
	case kindPointer, kindSlice, kindMap:
		d.references.push(reference{b, s, in})
	case kindArray:
		b.elem = d.bind(s.elem, p.elem, in)
		b.least, b.plain, b.verbatim = p.length*b.elem.least, b.elem.plain, b.elem.verbatim
		b.converts = p.length > 0 && b.elem.converts
	case kindStruct:
		d.bindFields(b, s)
	default:
		if p.plain {
			b.least, b.plain, b.verbatim = p.packed, true, p.dense && p.kind != kindBool
		}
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
			fail(fmt.Errorf("%w: field %s of %s is in the file, but %v no longer has it; put the field back, or convert from the old type with ecs.Migrate",
				ErrChangedType, old.name, s.Name, b.typ))
		}
		delete(unbound, old.name)
		part := d.bind(old.typ, f.plan, f)
		b.fields = append(b.fields, boundField{f, part})
		b.plain, b.converts = b.plain && part.plain, b.converts || part.converts
		b.verbatim = b.verbatim && part.verbatim && f.offset == b.least
		b.least += part.least
	}
	b.verbatim = b.verbatim && b.least == b.size
}
