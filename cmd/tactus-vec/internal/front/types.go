package front

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
)

type class int

const (
	boolean class = iota
	signed
	unsigned
	float
)

// kind is a type that fits a lane. An integer of 1 or 2 bytes is held as an I32,
// extended by its sign or by zeros. A bool is held as a mask.
type kind struct {
	name  string
	class class
	size  int
}

var (
	boolKind    = kind{"bool", boolean, 1}
	intKind     = kind{"int", signed, 8}
	int32Kind   = kind{"int32", signed, 4}
	float64Kind = kind{"float64", float, 8}
)

// Both back ends lay out memory alike.
var sizes = types.SizesFor("gc", "amd64")

func sizeOf(t types.Type) int { return int(sizes.Sizeof(t)) }

func kindOf(t types.Type) (kind, bool) {
	basic, ok := types.Default(t).Underlying().(*types.Basic)
	if !ok || basic.Info()&(types.IsBoolean|types.IsInteger|types.IsFloat) == 0 {
		return kind{}, false
	}
	flags := []types.BasicInfo{boolean: types.IsBoolean, signed: 0, unsigned: types.IsUnsigned, float: types.IsFloat}
	k := kind{types.Typ[basic.Kind()].Name(), signed, sizeOf(basic)}
	if i := slices.IndexFunc(flags, func(flag types.BasicInfo) bool { return basic.Info()&flag != 0 }); i >= 0 {
		k.class = class(i)
	}
	return k, true
}

func (k kind) typ() ir.Type {
	t := ir.I32
	if k.class == float {
		t = ir.F32
	}
	if k.size == 8 {
		t++
	}
	return t
}

func elemOf(t types.Type) types.Type { return t.Underlying().(interface{ Elem() types.Type }).Elem() }

// maxLeaves is the most numbers in an array that is held in registers.
const maxLeaves = 256

// parts returns the types of the fields of a struct or the elements of a small array.
func parts(t types.Type) (all []types.Type, ok bool) {
	if isLists(t) { // only Go can read it
		return nil, false
	}
	switch t := t.Underlying().(type) {
	case *types.Struct:
		for f := range t.Fields() {
			all = append(all, f.Type())
		}
		return all, true
	case *types.Array:
		if leaves(t) <= maxLeaves {
			return slices.Repeat([]types.Type{t.Elem()}, int(t.Len())), true
		}
	}
	return nil, false
}

func leaves(t types.Type) (n int64) {
	switch t := t.Underlying().(type) {
	case *types.Struct:
		for f := range t.Fields() {
			n += leaves(f.Type())
		}
		return max(n, 1)
	case *types.Array:
		return max(t.Len()*leaves(t.Elem()), 1)
	}
	return 1
}

// partOf returns the type and the offset of field or element i.
func partOf(t types.Type, i int) (types.Type, int) {
	if s, ok := t.Underlying().(*types.Struct); ok {
		return s.Field(i).Type(), int(sizes.Offsetsof(slices.Collect(s.Fields()))[i])
	}
	return elemOf(t), i * sizeOf(elemOf(t))
}

// padding returns the offsets in n elements of type t that belong to no field.
func padding(t types.Type, n int) map[int]bool {
	unused := map[int]bool{}
	var visit func(t types.Type, start int)
	visit = func(t types.Type, start int) {
		all, ok := parts(t)
		end := 0
		for i := range all {
			part, at := partOf(t, i)
			for ; end < at; end++ {
				unused[start+end] = true
			}
			visit(part, start+at)
			end += sizeOf(part)
		}
		for ; ok && end < sizeOf(t); end++ {
			unused[start+end] = true
		}
	}
	for i := range n {
		visit(t, i*sizeOf(t))
	}
	return unused
}

// alike reports whether a and b hold the same kinds of thing in the same places. It
// does not compare names, since each package is type-checked by itself.
func alike(a, b types.Type) bool {
	a, b = a.Underlying(), b.Underlying()
	if reflect.TypeOf(a) != reflect.TypeOf(b) {
		return false
	}
	switch a := a.(type) {
	case *types.Basic:
		return a.Kind() == b.(*types.Basic).Kind()
	case *types.Array:
		return a.Len() == b.(*types.Array).Len() && alike(a.Elem(), elemOf(b))
	case *types.Struct:
		inA, _ := parts(a)
		inB, _ := parts(b)
		return slices.EqualFunc(inA, inB, alike)
	}
	return true
}

// contains reports whether a pointer to part can point into a whole.
func contains(whole, part types.Type) bool {
	if alike(whole, part) {
		return true
	}
	if array, ok := whole.Underlying().(*types.Array); ok {
		return contains(array.Elem(), part)
	}
	all, _ := parts(whole)
	return slices.ContainsFunc(all, func(t types.Type) bool { return contains(t, part) })
}

func (c *compiler) typeOf(e ast.Expr) types.Type {
	t := c.frame.info.TypeOf(e)
	if t == nil {
		panic(fatal{c.pkg.Errorf(e.Pos(), "%s has no type; mend the errors that go vet reports", types.ExprString(e))})
	}
	return c.frame.typeArgs.Concrete(t)
}
