package value

import (
	"errors"
	"reflect"
	"slices"
)

// Bundle is values of different types that never change, as those of a prefab.
// Copies share them, and a hash takes them by content, whichever bundles are the
// same one. Their own types need not be among the [Types], except to decode them.
// A pointer to a struct that has only a Bundle is shared as well.
//
// Form is what its owner works out from the values. The zero Bundle is empty.
// Files have the names of its fields, and of those of bundled.
type Bundle[Form any] struct{ shared *bundled[Form] }

type bundled[Form any] struct {
	values []member
	digest Cache[uint64]
	form   Cache[Form]
}

// member is an interface that may hold a type which is not registered. Hashes have its name.
type member any

var memberType = reflect.TypeFor[member]()

// NewBundle returns a bundle of the values, which nothing else may refer into.
func NewBundle[Form any](values []any, form *Form) Bundle[Form] {
	if len(values) == 0 {
		return Bundle[Form]{}
	}
	b := &bundled[Form]{values: make([]member, len(values))}
	for i, v := range values {
		b.values[i] = v
	}
	b.form.Store(form)
	return Bundle[Form]{b}
}

// Form returns what [NewBundle] was given, or for a decoded bundle what build
// makes of its values. It is nil for an empty one.
func (b Bundle[Form]) Form(build func(values []any) *Form) *Form {
	if b.shared == nil {
		return nil
	}
	if b.shared.form.Load() == nil {
		values := make([]any, len(b.shared.values))
		for i, v := range b.shared.values {
			values[i] = v
		}
		b.shared.form.CompareAndSwap(nil, build(values))
	}
	return b.shared.form.Load()
}

// anyBundle has the layout of every [Bundle]. Its form must not be read.
type anyBundle = Bundle[struct{}]

func isBundle(t reflect.Type) bool { return instantiates(t, reflect.TypeFor[anyBundle]()) }

// leadsToBundle reports whether t is a pointer to the contents of a bundle, or to
// a struct that has only a bundle.
func leadsToBundle(t reflect.Type) bool {
	if t.Kind() != reflect.Pointer || t.Elem().Kind() != reflect.Struct {
		return false
	}
	t = t.Elem()
	return instantiates(t, reflect.TypeFor[bundled[struct{}]]()) || t.NumField() == 1 && isBundle(t.Field(0).Type)
}

// bundle writes the digest of the bundle at a.
func (h *hasher) bundle(a addr) {
	b := as[anyBundle](a).shared
	if b == nil {
		h.number(0)
		return
	}
	if b.digest.Load() == nil {
		if h.undigested != nil {
			*h.undigested = append(*h.undigested, b)
			return
		}
		if err := digestBundle(b); err != nil {
			h.err = err
			return
		}
	}
	h.number(*b.digest.Load())
}

// digestBundle gives b its digest, and first those bundles that it holds.
func digestBundle(b *bundled[struct{}]) error {
	stack, waiting := []*bundled[struct{}]{b}, map[*bundled[struct{}]]bool{}
	for len(stack) > 0 {
		depth := len(stack)
		top := stack[depth-1]
		if top.digest.Load() != nil {
			stack = stack[:depth-1]
			continue
		}
		digest, err := (&hasher{types: AnyType, undigested: &stack}).hash([]Run{Elements(top.values)})
		switch {
		case err != nil:
			return errors.Unwrap(err)
		case len(stack) == depth:
			top.digest.Store(&digest)
		case waiting[top]: // only a file can make it so
			return errors.New("a prefab holds itself")
		}
		waiting[top] = true
	}
	return nil
}

// checkBundle refuses a decoded bundle that NewBundle's callers could not have made.
func checkBundle(a addr) {
	b := as[anyBundle](a).shared
	if b == nil {
		return
	}
	var types []reflect.Type
	for _, v := range b.values {
		t := reflect.TypeOf(v)
		if t == nil || t.Kind() == reflect.Pointer || slices.Contains(types, t) {
			malformed("a prefab has %v, which is no component, or has it twice", t)
		}
		types = append(types, t)
	}
}

// WithBundled returns ts and the types of the values in each bundle that can be
// reached from the runs.
func (ts Types) WithBundled(runs []Run) Types {
	s, _ := survey(runs, AnyValue, surveyOptions{intoBundles: true}) // which refuses nothing
	defer s.release()
	for p := range s.members {
		ts = ts.With(p.typ)
	}
	return ts
}
