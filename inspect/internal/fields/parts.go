package fields

import (
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/space"
)

const (
	// maxDepth ends the walk of a cycle.
	maxDepth = 12
	// maxKeys is the largest map that is opened. Its keys must all be read to
	// be put in order, and the loop waits meanwhile.
	maxKeys = 256
)

// owner is the package of a component or resource. The unexported fields of any
// other package, and those of stock types, keep invariants that an edit would break.
type owner string

func ownerOf(root reflect.Value) owner { return owner(root.Type().PkgPath()) }

// private says why a field cannot be edited, or nothing if it can.
func (o owner) private(f reflect.StructField) string {
	if f.IsExported() || f.PkgPath == string(o) && !isStock(f.PkgPath) {
		return ""
	}
	return "the field " + f.Name + " is private to package " + strings.TrimPrefix(f.PkgPath, module+"/")
}

var module = path.Dir(reflect.TypeFor[ecs.Scene]().PkgPath())

// isStock reports whether a package is one of those that give users components and resources.
func isStock(pkg string) bool {
	return path.Dir(pkg) == module && slices.Contains([]string{"components", "space", "phases", "ecs"}, path.Base(pkg))
}

// managed says why a whole component cannot be edited, or nothing if it can.
func managed(root reflect.Value) string {
	return unless(root.Type() != reflect.TypeFor[space.Cell](), "only its grid moves an entity")
}

// field returns a field of an addressable struct, settable even if unexported.
func field(v reflect.Value, i int) reflect.Value {
	f := v.Field(i)
	return reflect.NewAt(f.Type(), f.Addr().UnsafePointer()).Elem()
}

// addressable copies what a map or an interface holds.
func addressable(v reflect.Value) reflect.Value {
	held := reflect.New(v.Type()).Elem()
	held.Set(v)
	return held
}

// isTransient reports whether a struct embeds ecs.Transient. Other goroutines may
// be using such a value, and reading a map while they write it is fatal.
func isTransient(t reflect.Type) bool {
	f, found := t.FieldByName("Transient")
	return found && f.Anonymous && f.Type == reflect.TypeFor[ecs.Transient]()
}

// keyText names an entry of a map.
func keyText(key reflect.Value) string {
	if !key.CanAddr() {
		key = addressable(key)
	}
	if s := scalarFor(key); s != nil {
		return s.format(key)
	}
	var parts []string
	switch key.Kind() {
	case reflect.Struct:
		for i := range key.NumField() {
			parts = append(parts, keyText(field(key, i)))
		}
	case reflect.Array:
		for i := range key.Len() {
			parts = append(parts, keyText(key.Index(i)))
		}
	case reflect.Interface:
		if key.IsNil() {
			return "nil"
		}
		return keyText(key.Elem())
	default:
		return key.Type().String()
	}
	return "{" + strings.Join(parts, " ") + "}"
}
