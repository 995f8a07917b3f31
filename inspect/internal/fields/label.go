package fields

import (
	"fmt"
	"reflect"
)

const maxLabel = 60 // characters

// HasLabels reports whether a type names its values with a String method. A
// duration, a time and an entity are written by rules of their own.
func HasLabels(t reflect.Type) bool {
	return byType[t] == nil && reflect.PointerTo(t).Implements(reflect.TypeFor[fmt.Stringer]())
}

// Label returns what its String method calls a value. It is empty if there is no
// such method, or if that panics, as one may for a value that has no name.
func Label(v reflect.Value) (label string) {
	if !HasLabels(v.Type()) {
		return ""
	}
	defer func() { _ = recover() }()
	label, _ = printable(fmt.Sprintf("%.*s", maxLabel, addressable(v).Addr().Interface().(fmt.Stringer).String()))
	return label
}

// Name returns the [Label] of an addressable number, bool or string, or else its text.
func Name(v reflect.Value) string {
	if label := Label(v); label != "" {
		return label
	}
	name, _ := printable(fmt.Sprintf("%.*s", maxLabel, scalarFor(v).format(v)))
	return name
}
