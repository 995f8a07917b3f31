package survey

import (
	"reflect"
	"slices"
	"strconv"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/inspect/internal/fields"
	"github.com/tactus/tactus/internal/column"
)

const (
	maxNumbers  = 64 // that are offered of one type
	maxElements = 8  // that are offered of one array
)

// number is a part of a type, not behind a pointer, that can be coloured by: a
// number, a bool, or a string of a type of its own.
type number struct {
	name   string // the path to it, as in ".Motion.X"; empty for the whole value
	path   []int
	of     reflect.Type
	gather gatherer
	named  bool // its values have names
	most   int  // the values that it may have, to be shown as categories
}

func newNumber(t reflect.Type, name string, path []int) number {
	n := number{name: name, path: path, of: t, gather: gatherers[t.Kind()]}
	switch {
	case n.isText() || fields.HasLabels(t):
		n.named, n.most = true, maxNamed
	case isWhole(t):
		n.most = maxUnnamed
	}
	return n
}

func (n *number) isBoolean() bool { return n.of.Kind() == reflect.Bool }
func (n *number) isText() bool    { return n.of.Kind() == reflect.String }

// isWhole reports whether a type is a bool or an integer.
func isWhole(t reflect.Type) bool { return t.Kind() >= reflect.Bool && t.Kind() <= reflect.Uint64 }

// gatherer reads the given rows of a column whose cells begin with a number.
type gatherer func(dst []float64, c column.Column, rows []int)

func gather[T int | int8 | int16 | int32 | int64 | uint | uint8 | uint16 | uint32 | uint64 | float32 | float64](dst []float64, c column.Column, rows []int) {
	for i, row := range rows {
		dst[i] = float64(*column.As[T](c.Cell(row)))
	}
}

// gatherTexts gives each text a number of its own, but for a chance of 2⁻⁵³.
func gatherTexts(dst []float64, c column.Column, rows []int) {
	for i, row := range rows {
		dst[i] = float64(xxh3.HashString(*column.As[string](c.Cell(row))) >> 11)
	}
}

var gatherers = map[reflect.Kind]gatherer{
	reflect.Bool: gather[uint8], reflect.Float32: gather[float32], reflect.Float64: gather[float64], reflect.String: gatherTexts,
	reflect.Int: gather[int], reflect.Int8: gather[int8], reflect.Int16: gather[int16], reflect.Int32: gather[int32], reflect.Int64: gather[int64],
	reflect.Uint: gather[uint], reflect.Uint8: gather[uint8], reflect.Uint16: gather[uint16], reflect.Uint32: gather[uint32], reflect.Uint64: gather[uint64],
}

// read puts the number of the given rows of c, which has some, in dst.
func (n *number) read(dst []float64, c column.Column, rows []int) {
	c.First = column.Cell(n.at(c, 0).Addr().UnsafePointer()) // the rows are still as far apart
	n.gather(dst, c, rows)
}

// at returns the number in one row of c.
func (n *number) at(c column.Column, row int) reflect.Value {
	v := c.Type.Value(c.Cell(row))
	for _, i := range n.path {
		if v.Kind() == reflect.Struct {
			v = v.Field(i)
		} else {
			v = v.Index(i)
		}
	}
	return reflect.NewAt(n.of, v.Addr().UnsafePointer()).Elem() // so that an unexported one can be copied
}

var numbersByType sync.Map // of reflect.Type to []number

// numbersOf lists the numbers of a type, in the order they are declared.
func numbersOf(t reflect.Type) []number {
	known, found := numbersByType.Load(t)
	if !found {
		known, _ = numbersByType.LoadOrStore(t, appendNumbers(nil, t, "", nil))
	}
	return known.([]number)
}

func appendNumbers(all []number, t reflect.Type, name string, path []int) []number {
	path = slices.Clip(path)
	switch {
	case len(all) == maxNumbers || t == reflect.TypeFor[ecs.Entity]() || t == reflect.TypeFor[string]():
	case gatherers[t.Kind()] != nil:
		all = append(all, newNumber(t, name, path))
	case t.Kind() == reflect.Struct:
		for i := range t.NumField() {
			if f := t.Field(i); f.Name != "_" {
				all = appendNumbers(all, f.Type, name+"."+f.Name, append(path, i))
			}
		}
	case t.Kind() == reflect.Array:
		for i := range min(t.Len(), maxElements) {
			all = appendNumbers(all, t.Elem(), name+"."+strconv.Itoa(i), append(path, i))
		}
	}
	return all
}

// numberNames returns the full name of each number of a type, as in "main.Body.Mass".
func numberNames(t reflect.Type) (names []string) {
	for _, n := range numbersOf(t) {
		names = append(names, t.String()+n.name)
	}
	return names
}

// findNumber returns the number of a type that has the given full name, or else the
// first whose own type names its values and is called so. It is nil without either.
func findNumber(t reflect.Type, name string) *number {
	numbers := numbersOf(t)
	i := slices.IndexFunc(numbers, func(n number) bool { return t.String()+n.name == name })
	if i < 0 {
		i = slices.IndexFunc(numbers, func(n number) bool { return n.named && n.of.String() == name })
	}
	if i < 0 {
		return nil
	}
	return &numbers[i]
}
