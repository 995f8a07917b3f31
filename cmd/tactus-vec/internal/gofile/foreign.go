package gofile

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/source"
)

// The copy of a func of another package stands in the user's. So a method becomes a
// func, and what that package does not export must be reached some other way.

func (c *copier) unreachable(name string) string {
	c.bar(c.Func, "its scalar form needs %s, which its package does not export", name)
	return name
}

// hiddenName spells something in the scope of another package that cannot be named.
func (c *copier) hiddenName(obj types.Object) string {
	switch t := obj.Type(); obj := obj.(type) {
	case *types.Const:
		if types.Default(t) != t {
			return "(" + literal(obj.Val()) + ")"
		}
		if c.pkg.CanSpell(t) {
			return c.names.Spell(t) + "(" + literal(obj.Val()) + ")"
		}
	case *types.TypeName:
		if t, ok := c.standIn(t); ok {
			return c.names.Spell(t)
		}
	}
	return c.unreachable(obj.Name())
}

// standIn returns a type that can be written, and does for t.
func (c *copier) standIn(t types.Type) (types.Type, bool) {
	if !c.pkg.CanSpell(t) {
		t = types.Unalias(t)
	}
	if constraint, ok := t.Underlying().(*types.Interface); ok && !constraint.IsMethodSet() && !c.pkg.CanSpell(t) {
		t = constraint
	}
	return t, c.pkg.CanSpell(t)
}

// hiddenField spells the selection of a field that cannot be named.
func (c *copier) hiddenField(e *ast.SelectorExpr, selection *types.Selection) string {
	t, isPointer := source.Pointee(selection.Recv())
	s, isStruct := t.Underlying().(*types.Struct)
	if !isStruct || selection.Kind() != types.FieldVal || len(selection.Index()) > 1 || !c.pkg.CanSpell(selection.Type()) {
		return c.unreachable(e.Sel.Name)
	}
	cast, x := "Cast", c.text(e.X)
	switch {
	case isPointer:
	case c.Info.Types[e.X].Addressable():
		x = "&" + x
	default:
		cast = "As"
	}
	return fmt.Sprintf("%s[%s](%s).%s", c.names.Twin(cast), c.names.Shape(s, selection.Index()[0]+1), x, e.Sel.Name)
}

// hiddenShape spells a literal that sets fields which cannot be named, as one of a
// struct of the same shape. For any other literal it returns "".
func (c *copier) hiddenShape(e *ast.CompositeLit) string {
	if !c.Foreign() || len(e.Elts) == 0 {
		return ""
	}
	t, isPointer := source.Pointee(c.Info.TypeOf(e))
	s, isStruct := t.Underlying().(*types.Struct)
	if !isStruct || !slices.ContainsFunc(slices.Collect(s.Fields()), func(f *types.Var) bool { return !c.pkg.CanName(f) }) {
		return ""
	}
	if isPointer || !c.pkg.CanSpell(t) || slices.ContainsFunc(slices.Collect(s.Fields()), func(f *types.Var) bool { return !c.pkg.CanSpell(f.Type()) }) {
		return c.unreachable("a field of " + types.TypeString(t, (*types.Package).Name))
	}
	return c.names.Shape(s, s.NumFields()) + "{" + c.list(e.Elts) + "}"
}

// keyed spells a literal of a struct with the names of its fields, which go vet wants
// of another package's. For any other literal it returns "".
func (c *copier) keyed(e *ast.CompositeLit) (text string) {
	t, _ := source.Pointee(c.Info.TypeOf(e))
	s, isStruct := t.Underlying().(*types.Struct)
	if !c.Foreign() || !isStruct || len(e.Elts) == 0 {
		return ""
	}
	if _, has := e.Elts[0].(*ast.KeyValueExpr); has {
		return ""
	}
	for i, element := range e.Elts {
		text += s.Field(i).Name() + ": " + c.text(element) + ", "
	}
	if e.Type == nil {
		return "{" + text + "}"
	}
	return c.text(e.Type) + "{" + text + "}"
}

// foreignFunc spells a method of another package that is copied, and not called on the spot.
func (c *copier) foreignFunc(e *ast.SelectorExpr, callee instance) string {
	selection := c.Info.Selections[e]
	if selection.Kind() != types.MethodExpr || len(callee.args) > 0 || selection.Recv().String() != callee.Object().Signature().Recv().Type().String() {
		c.bar(callee.Func, "it is also used as a func value, at %s", c.pkg.Where(e.Pos()))
	}
	return c.copyOf(callee)
}

// foreignMethod spells a call of a method of another package, if that is copied.
func (c *copier) foreignMethod(call *ast.CallExpr, e *ast.SelectorExpr) (text string, ok bool) {
	callee, ok := c.callee(c.instance, e)
	if !ok || !callee.Foreign() || c.Info.Selections[e].Kind() != types.MethodVal || !c.mustCopy(callee) {
		return "", false
	}
	fn, path := c.method(e)
	fun, receiver, t := c.copyOf(callee), c.text(e.X), c.typeOf(e.X)
	if c.throughTypeParam(e) {
		receiver = c.cast(t, receiver)
		if signature := c.Info.TypeOf(e).(*types.Signature); source.IsGeneric(signature) {
			fun = c.cast(withReceiver(signature, fn.Signature().Recv().Type()), fun+c.typeList(callee.args))
		}
	}
	for _, i := range path[:len(path)-1] {
		t, _ = source.Pointee(t)
		embedded := t.Underlying().(*types.Struct).Field(i)
		if !c.pkg.CanName(embedded) {
			c.bar(callee.Func, "its receiver is %s, which its package does not export", embedded.Name())
		}
		receiver, t = receiver+"."+embedded.Name(), embedded.Type()
	}
	_, isPointer := source.Pointee(t)
	switch _, wantsPointer := source.Pointee(fn.Signature().Recv().Type()); {
	case wantsPointer && !isPointer:
		receiver = "&" + receiver
	case isPointer && !wantsPointer:
		receiver = "*" + receiver
	}
	args := c.list(call.Args)
	if call.Ellipsis.IsValid() {
		args += "..."
	}
	if len(call.Args) == 1 {
		if _, several := c.Info.TypeOf(call.Args[0]).(*types.Tuple); several {
			c.bar(callee.Func, "it is given the results of another call, at %s", c.pkg.Where(e.Pos()))
		}
	}
	return fun + "(" + strings.TrimSuffix(receiver+", "+args, ", ") + ")", true
}

// withReceiver returns the signature of a func that takes a receiver first.
func withReceiver(s *types.Signature, receiver types.Type) *types.Signature {
	params := []*types.Var{types.NewParam(token.NoPos, nil, "", receiver)}
	for p := range s.Params().Variables() {
		params = append(params, types.NewParam(token.NoPos, nil, "", p.Type()))
	}
	return types.NewSignatureType(nil, nil, nil, types.NewTuple(params...), s.Results(), s.Variadic())
}

func (c *copier) typeList(list []types.Type) (text string) {
	for _, t := range list {
		text += c.names.Type(t) + ","
	}
	if text == "" {
		return ""
	}
	return "[" + text + "]"
}

// receiverAsParam spells the parameters of a method's copy, after any type parameters.
func (c *copier) receiverAsParam() (text string) {
	var generic, params []string
	for p := range c.Object().Signature().RecvTypeParams().TypeParams() {
		constraint, ok := c.standIn(p.Constraint())
		if !ok || p.Obj().Name() == "_" {
			c.unreachable("the constraint of " + p.Obj().Name())
		}
		generic = append(generic, p.Obj().Name()+" "+c.names.Spell(constraint)+",")
	}
	if generic != nil {
		text = "[" + strings.Join(generic, " ") + "]"
	}
	for _, field := range slices.Concat(c.Recv.List, c.Type.Params.List) {
		if len(field.Names) == 0 {
			params = append(params, "_ "+c.text(field))
		} else {
			params = append(params, c.text(field))
		}
	}
	return text + "(" + strings.Join(params, ", ") + ")"
}
