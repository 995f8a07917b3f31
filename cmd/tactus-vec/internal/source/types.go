package source

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// TypeArgs says what the type parameters of a func stand for in one call.
type TypeArgs map[*types.TypeParam]types.Type

// Bind pairs the type parameters of a func, or of a method's receiver, with args.
func Bind(signature *types.Signature, args []types.Type) TypeArgs {
	bound := TypeArgs{}
	for _, list := range []*types.TypeParamList{signature.TypeParams(), signature.RecvTypeParams()} {
		for i := range min(list.Len(), len(args)) {
			bound[list.At(i)] = args[i]
		}
	}
	return bound
}

// Concrete replaces the type parameters in t.
func (a TypeArgs) Concrete(t types.Type) types.Type {
	if len(a) == 0 {
		return t
	}
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		if arg := a[t]; arg != nil {
			return arg
		}
	case *types.Pointer:
		return types.NewPointer(a.Concrete(t.Elem()))
	case *types.Slice:
		return types.NewSlice(a.Concrete(t.Elem()))
	case *types.Array:
		return types.NewArray(a.Concrete(t.Elem()), t.Len())
	case *types.Struct:
		var fields []*types.Var
		var tags []string
		for i := range t.NumFields() {
			v := t.Field(i)
			fields, tags = append(fields, types.NewField(v.Pos(), v.Pkg(), v.Name(), a.Concrete(v.Type()), v.Embedded())), append(tags, t.Tag(i))
		}
		return types.NewStruct(fields, tags)
	case *types.Named:
		if args := a.All(t.TypeArgs()); len(args) > 0 {
			instance, _ := types.Instantiate(nil, t.Origin(), args, false) // only validation can fail
			return instance
		}
	}
	return t
}

// All replaces the type parameters in each type of a list.
func (a TypeArgs) All(list *types.TypeList) (all []types.Type) {
	for t := range list.Types() {
		all = append(all, a.Concrete(t))
	}
	return all
}

// Pointee returns what t points to, or t if it is no pointer.
func Pointee(t types.Type) (elem types.Type, isPointer bool) {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem(), true
	}
	return t, false
}

// CanSpell reports whether the generated file can write t, given any type parameters in it.
func (p *Package) CanSpell(t types.Type) bool {
	return !Mentions(t, func(t types.Type) bool {
		switch t := t.(type) {
		case *types.Basic:
			return t.Info()&types.IsUntyped != 0 || t.Kind() == types.Invalid
		case *types.TypeParam:
			return false
		case interface{ Obj() *types.TypeName }:
			return !p.CanName(t.Obj()) || t.Obj().Pkg() != nil && !IsGlobal(t.Obj())
		case *types.Struct:
			return slices.ContainsFunc(slices.Collect(t.Fields()), func(f *types.Var) bool { return !p.CanName(f) })
		case *types.Interface:
			return slices.ContainsFunc(slices.Collect(t.ExplicitMethods()), func(f *types.Func) bool { return !p.CanName(f) })
		}
		return false
	})
}

// Mentions reports whether match is true of t, or of any type that is written as a part of t.
func Mentions(t types.Type, match func(types.Type) bool) bool {
	var inner []types.Type
	switch t := t.(type) {
	case interface{ TypeArgs() *types.TypeList }:
		inner = slices.Collect(t.TypeArgs().Types())
	case *types.Struct:
		for f := range t.Fields() {
			inner = append(inner, f.Type())
		}
	case *types.Tuple:
		for v := range t.Variables() {
			inner = append(inner, v.Type())
		}
	case *types.Signature:
		inner = []types.Type{t.Params(), t.Results()}
	case *types.Interface:
		inner = slices.Collect(t.EmbeddedTypes())
		for m := range t.ExplicitMethods() {
			inner = append(inner, m.Type())
		}
	case *types.Union:
		for term := range t.Terms() {
			inner = append(inner, term.Type())
		}
	case *types.Map:
		inner = []types.Type{t.Key(), t.Elem()}
	case interface{ Elem() types.Type }:
		inner = []types.Type{t.Elem()}
	}
	return match(t) || slices.ContainsFunc(inner, func(t types.Type) bool { return Mentions(t, match) })
}

// IsGeneric reports whether t has a type parameter in it.
func IsGeneric(t types.Type) bool {
	return Mentions(t, func(t types.Type) bool { _, is := t.(*types.TypeParam); return is })
}

// Spell writes t, for the scope of the package.
func (n *Names) Spell(t types.Type) string { return types.TypeString(t, n.Qualifier) }

// Type writes t for the inside of a func, where a variable may hide a type of the package.
func (n *Names) Type(t types.Type) string { return n.unhidden(n.Spell(t), t) }

func (n *Names) unhidden(text string, t types.Type) string {
	hidden := Mentions(t, func(t types.Type) bool {
		named, ok := t.(interface{ Obj() *types.TypeName })
		return ok && named.Obj().Pkg() == n.pkg.Types && n.inFuncs[named.Obj().Name()]
	})
	if !hidden || IsGeneric(t) {
		return text
	}
	return n.Declare("type", "type %s = "+text)
}

// Shape writes a struct that lies in memory as the first fields of s do, and has their
// names. Through it the generated file reaches what another package does not export.
func (n *Names) Shape(s *types.Struct, fields int) string {
	var list []string
	for f := range s.Fields() {
		if n.pkg.CanSpell(f.Type()) {
			list = append(list, f.Name()+" "+n.Spell(f.Type()))
		} else {
			list = append(list, f.Name()+" "+filler(f.Type()))
		}
		if len(list) == fields {
			break
		}
	}
	return n.unhidden("struct{ "+strings.Join(list, "; ")+" }", s)
}

// filler writes a type with the size and alignment of t on every processor.
func filler(t types.Type) string {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		if t.Kind() != types.UnsafePointer {
			return t.Name()
		}
	case *types.Slice:
		return "[]byte"
	case *types.Interface:
		return "interface{}"
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), filler(t.Elem()))
	case *types.Struct:
		text := "struct{ "
		for f := range t.Fields() {
			text += "_ " + filler(f.Type()) + "; "
		}
		return text + "}"
	}
	return "*byte"
}
