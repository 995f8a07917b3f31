package sheet

import (
	"encoding"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// Field is a field of a struct that fits in a cell.
type Field struct {
	Name  string // of its column
	Index []int
	// Type is that of the field, or of what it points to if it is Optional.
	Type     reflect.Type
	Optional bool
	// Textual means that the type chooses its own spelling.
	Textual bool
}

// IsText reports whether f takes text that is not ours to parse. A nil f does not.
func (f *Field) IsText() bool { return f != nil && (f.Textual || f.Type.Kind() == reflect.String) }

// IsInteger reports whether f takes whole numbers.
func (f *Field) IsInteger() bool {
	return !f.Textual && f.Type.Kind() >= reflect.Int && f.Type.Kind() <= reflect.Uintptr && f.Type != durationType
}

// Names returns the names of the fields' columns.
func Names(fields []Field) []string {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.Name
	}
	return names
}

// fieldRules are what a struct's use decides about its fields.
type fieldRules struct {
	tags     []string     // the keys that may name a column, the usual one first
	textual  reflect.Type // the interface of a type that chooses its own spelling
	methods  string       // those of that interface
	pointers bool
}

// Parameters lists the fields of a struct that is written as well as read.
func Parameters(t reflect.Type) ([]Field, error) {
	textual := reflect.TypeFor[interface {
		encoding.TextMarshaler
		encoding.TextUnmarshaler
	}]()
	return fieldRules{[]string{"sweep"}, textual, "MarshalText and UnmarshalText", false}.list(t, "", nil)
}

// Fields lists the fields of a struct that is only read. They may be pointers.
func Fields(t reflect.Type) ([]Field, error) {
	return fieldRules{[]string{"table", "sweep"}, reflect.TypeFor[encoding.TextUnmarshaler](), "UnmarshalText", true}.list(t, "", nil)
}

func (r fieldRules) name(f reflect.StructField) (name string, tagged bool) {
	for _, key := range r.tags {
		name, tagged = f.Tag.Lookup(key)
		if tagged {
			return name, true
		}
	}
	return snakeCase(f.Name), false
}

func (r fieldRules) list(t reflect.Type, prefix string, path []int) ([]Field, error) {
	var fields []Field
	for i := range t.NumField() {
		f := t.Field(i)
		name, tagged := r.name(f)
		field := Field{Name: prefix + name, Index: append(slices.Clone(path), i), Type: f.Type}
		if r.pointers && f.Type.Kind() == reflect.Pointer {
			field.Type, field.Optional = f.Type.Elem(), true
		}
		field.Textual = reflect.PointerTo(field.Type).Implements(r.textual)
		nested := f.Type.Kind() == reflect.Struct && !field.Textual
		switch kind := field.Type.Kind(); {
		case name == "-" || f.Name == "_":
		case !f.IsExported() && (!nested || !f.Anonymous):
			return nil, fmt.Errorf("field %s of %v is unexported, so it cannot be a column; export it, or tag it `%s:\"-\"`", f.Name, t, r.tags[0])
		case nested:
			inner := field.Name + "_"
			if f.Anonymous && !tagged {
				inner = prefix
			}
			inside, err := r.list(f.Type, inner, field.Index)
			if err != nil {
				return nil, err
			}
			fields = append(fields, inside...)
		case field.IsText(), kind >= reflect.Bool && kind <= reflect.Float64:
			fields = append(fields, field)
		default:
			return nil, fmt.Errorf("field %s of %v is a %v, which does not fit in a cell; give it a type with %s, or tag it `%s:\"-\"`",
				f.Name, t, f.Type, r.methods, r.tags[0])
		}
	}
	return fields, nil
}

var (
	endOfWord    = regexp.MustCompile(`([\p{Ll}\d])(\p{Lu})`)
	endOfAcronym = regexp.MustCompile(`(\p{Lu})(\p{Lu}\p{Ll}{2})`)
)

// snakeCase turns MaxHPGain into max_hp_gain.
func snakeCase(name string) string {
	const split = "${1}_${2}"
	return strings.ToLower(endOfWord.ReplaceAllString(endOfAcronym.ReplaceAllString(name, split), split))
}
