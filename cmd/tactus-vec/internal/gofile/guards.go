package gofile

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/source"
)

// guards is statements that compile only while the types and constants are those
// that the assembly was made for. None is ever run.
type guards struct {
	*generator
	spell  func(types.Type) string
	seen   map[types.Type]bool
	lines  []string
	hidden []types.Type // that have fields which cannot be named here
}

const guardComment = "// An error here means that a type or a constant has changed. Run go generate.\n"

var sizes = types.SizesFor("gc", "amd64")

// guards returns a func that guards all but the variables of the marked funcs, and the types that it cannot see into.
func (g *generator) guards(twins []Twin) (code string, hidden []types.Type) {
	all := &guards{generator: g, spell: g.names.Spell, seen: map[types.Type]bool{}}
	funcs := slices.Clone(g.inlined)
	for _, t := range twins {
		funcs = append(funcs, t.Func)
	}
	for _, c := range g.copies {
		funcs = append(funcs, c.Func)
	}
	for _, plan := range g.plans {
		for _, t := range plan.Types {
			all.layout(t)
		}
		for _, v := range plan.Variables {
			all.object(g.names.Of(v), v)
		}
		for _, m := range plan.Members {
			all.member(m.Of, m.Object, m.Path)
		}
	}
	for _, f := range funcs {
		if !f.Foreign() {
			all.mentions(f)
		}
	}
	if len(all.lines) == 0 {
		return "", all.hidden
	}
	return "\n" + guardComment + "func _() {\n" + strings.Join(all.lines, "\n") + "\n}\n", all.hidden
}

// localGuards guards what the marked func declares without writing its type, and the loop uses.
func (c *copier) localGuards(loop ast.Stmt) string {
	local := &guards{generator: c.generator, spell: c.names.Type}
	inferred, calls := map[types.Object]bool{}, false
	for n := range ast.Preorder(c.Body) {
		var names []ast.Expr
		switch n := n.(type) {
		case *ast.AssignStmt:
			names = n.Lhs
		case *ast.RangeStmt:
			names = []ast.Expr{n.Key, n.Value}
		case *ast.ValueSpec:
			for _, name := range n.Names {
				names = append(names, name)
			}
		}
		for _, name := range names {
			if id, ok := name.(*ast.Ident); ok && c.Info.Defs[id] != nil && id.Pos() < loop.Pos() {
				inferred[c.Info.Defs[id]] = c.inScope(c.Info.Defs[id], loop.Pos())
			}
		}
	}
	header, variables, body := c.header(loop)
	ast.PreorderStack(c.Body, nil, func(n ast.Node, stack []ast.Node) bool {
		inLoop := slices.Contains(stack, ast.Node(loop))
		if call, ok := n.(*ast.CallExpr); ok && inLoop && n.Pos() < body.Pos() {
			calls = calls || c.Info.Types[call.Fun].IsValue()
		}
		inLiteral := slices.ContainsFunc(stack, func(n ast.Node) bool { _, is := n.(*ast.FuncLit); return is })
		if id, ok := n.(*ast.Ident); ok && inferred[c.Info.Uses[id]] && (inLoop || inLiteral) {
			local.object(id.Name, c.Info.Uses[id])
		}
		return true
	})
	if calls && len(variables) > 0 {
		inner := &guards{generator: c.generator, spell: c.names.Type}
		for _, id := range variables {
			inner.add("_ = %s", id.Name)
			inner.variable(id.Name, c.Info.TypeOf(id), nil)
		}
		local.add("for %s {\n%s\n}", header, strings.Join(inner.lines, "\n"))
	}
	if len(local.lines) == 0 {
		return ""
	}
	return guardComment + "if 0 != 0 {\n" + strings.Join(local.lines, "\n") + "\n}\n"
}

// inScope reports whether the name of obj means obj at pos.
func (c *copier) inScope(obj types.Object, pos token.Pos) bool {
	_, found := c.Info.Scopes[c.Type].Innermost(pos).LookupParent(obj.Name(), pos)
	return found == obj
}

// header returns a header that declares the same variables as the loop's.
func (c *copier) header(loop ast.Stmt) (text string, variables []*ast.Ident, body *ast.BlockStmt) {
	if s, ok := loop.(*ast.ForStmt); ok {
		return c.text(s.Init) + "; " + c.text(s.Cond) + ";", []*ast.Ident{s.Init.(*ast.AssignStmt).Lhs[0].(*ast.Ident)}, s.Body
	}
	s := loop.(*ast.RangeStmt)
	for _, e := range []ast.Expr{s.Key, s.Value} {
		if named(e) {
			variables, text = append(variables, e.(*ast.Ident)), c.between(s.Key.Pos(), s.X.Pos())+c.text(s.X)
		}
	}
	return text, variables, s.Body
}

func (g *guards) add(format string, args ...any) {
	if line := fmt.Sprintf(format, args...); !slices.Contains(g.lines, line) {
		g.lines = append(g.lines, line)
	}
}

// assert fails by a duplicate key if a constant condition is false.
func (g *guards) assert(format string, args ...any) {
	g.add("_ = map[bool]int{0 != 0: 0, %s: 1}", fmt.Sprintf(format, args...))
}

// measure asserts the result of a func of package unsafe, on the processors that have assembly.
func (g *guards) measure(name, operand string, want int64) {
	g.assert("%s(%s) == %d || %s(0) < 8", g.names.In("unsafe", name), operand, want, g.names.In("unsafe", "Sizeof"))
}

// mayChange reports whether obj is declared in the scope of a package outside the standard library.
func (g *guards) mayChange(obj types.Object) bool {
	return source.IsGlobal(obj) && !g.pkg.IsStandard(obj.Pkg().Path())
}

// mentions guards what the text of f takes its meaning from.
func (g *guards) mentions(f *source.Func) {
	for n := range ast.Preorder(f.FuncDecl) {
		switch n := n.(type) {
		case *ast.Ident:
			switch obj := f.Info.Uses[n]; {
			case g.mayChange(obj):
				g.object(g.names.Of(obj), obj)
			case obj != nil && obj.Parent() == types.Universe && (n.Name == "min" || n.Name == "max"):
				g.add("const _ = %s(0, 0)", n.Name) // the package may come to declare its own
			}
		case *ast.SelectorExpr:
			if s := f.Info.Selections[n]; s != nil && s.Kind() != types.MethodExpr {
				g.member(s.Recv(), s.Obj(), s.Index())
			}
		case *ast.CallExpr:
			g.measured(f.Info, n)
		}
	}
}

// measured guards the operands of a call that gives a constant, such as len of an array.
func (g *guards) measured(info *types.Info, call *ast.CallExpr) {
	if info.Types[call].Value == nil {
		return
	}
	for n := range ast.Preorder(call) {
		if e, ok := n.(ast.Expr); ok && info.Types[e].IsValue() {
			t, _ := source.Pointee(info.TypeOf(e))
			g.layout(t)
		}
	}
}

func (g *guards) object(name string, obj types.Object) {
	switch obj := obj.(type) {
	case *types.Const:
		g.constant(name, obj)
	case *types.Var:
		g.variable(name, obj.Type(), nil)
	case *types.TypeName:
		if _, isStruct := obj.Type().Underlying().(*types.Struct); !isStruct || obj.IsAlias() {
			g.definition(obj.Type(), obj)
		}
	}
}

// constant guards the exact value of c, and its type or kind: 9 / 2 is not 9.0 / 2.
func (g *guards) constant(name string, c *types.Const) {
	v := c.Val()
	g.assert("%s == %s", name, literal(v))
	if v.Kind() == constant.Bool || v.Kind() == constant.String {
		return
	}
	t := types.Default(c.Type())
	g.variable(fmt.Sprintf("(*%s(0*%s))", g.names.Twin("Address"), name), t, nil)
	if t != c.Type() && t.Underlying().(*types.Basic).Info()&types.IsFloat != 0 { // with a type, it would be rounded
		g.add("var _ float32 = 0 * %s", name)
	}
}

// literal writes a constant exactly.
func literal(v constant.Value) string {
	switch v.Kind() {
	case constant.Float:
		x, _ := constant.Float64Val(v)
		short := strconv.FormatFloat(x, 'g', -1, 64)
		if !strings.ContainsAny(short, ".e") {
			short += ".0"
		}
		if parsed := constant.MakeFromLiteral(short, token.FLOAT, 0); parsed.Kind() != constant.Unknown && constant.Compare(parsed, token.EQL, v) {
			return short
		}
		if exact := v.ExactString(); !strings.Contains(exact, "p") {
			return strings.Replace(exact, "/", ".0/", 1) + ".0"
		}
	case constant.Complex:
		return fmt.Sprintf("%s + 1i*(%s)", literal(constant.Real(v)), literal(constant.Imag(v)))
	}
	return v.ExactString()
}

// variable guards that an addressable expression has type t. If t cannot be written,
// it guards all that can be reached from there instead, once for each type on the way.
func (g *guards) variable(expr string, t types.Type, way []types.Type) {
	if source.IsGeneric(t) || slices.Contains(way, t) {
		return
	}
	if g.pkg.CanSpell(t) {
		g.add("var _ *%s = %s", g.spell(t), source.Address(expr))
		return
	}
	way = append(slices.Clip(way), t)
	switch u := t.Underlying().(type) {
	case *types.Basic:
		g.add("_ = (*%s)(%s)", u, source.Address(expr))
	case *types.Pointer:
		g.variable("(*"+expr+")", u.Elem(), way)
	case *types.Slice:
		g.variable(expr+"[0]", u.Elem(), way)
	case *types.Array:
		g.assert("len(%s) == %d", expr, u.Len())
		if u.Len() > 0 {
			g.variable(expr+"[0]", u.Elem(), way)
		}
	case *types.Struct:
		g.fields(expr, u, way)
	}
}

func (g *guards) fields(expr string, s *types.Struct, way []types.Type) {
	g.measure("Sizeof", expr, sizes.Sizeof(s))
	fields := slices.Collect(s.Fields())
	for i, offset := range sizes.Offsetsof(fields) {
		if f := fields[i]; g.pkg.CanName(f) && f.Name() != "_" {
			g.measure("Offsetof", expr+"."+f.Name(), offset)
			g.variable(expr+"."+f.Name(), f.Type(), way)
		}
	}
}

// member guards a field or a method that is found in t by a path through embedded fields.
func (g *guards) member(t types.Type, member types.Object, path []int) {
	for depth, i := range path {
		t, _ = source.Pointee(t)
		s, isStruct := t.Underlying().(*types.Struct)
		if !isStruct || source.IsGeneric(t) || !g.pkg.CanName(member) {
			return
		}
		last := depth == len(path)-1
		if _, isMethod := member.(*types.Func); last && isMethod {
			return
		}
		if name, ok := types.Unalias(t).(*types.Named); ok && g.pkg.CanSpell(t) && !g.pkg.IsFrozen(name.Obj().Pkg().Path()) {
			if f := s.Field(i); g.pkg.CanName(f) {
				g.variable(fmt.Sprintf("(*%s)(nil).%s", g.spell(t), f.Name()), f.Type(), nil)
			}
			if !last && name.Obj().Name() != member.Name() { // the selector is ambiguous if t comes to have such a member itself
				g.add("{\ntype %s struct{ %s int }\nvar _ int = new(struct{ %s; %[1]s }).%[2]s\n}", g.names.Local("probe"), member.Name(), g.spell(t))
			}
		}
		t = s.Field(i).Type()
	}
}

// layout guards t and all that lies in it.
func (g *guards) layout(t types.Type) {
	if g.seen[t] {
		return
	}
	g.seen[t] = true
	switch t := t.(type) {
	case *types.Alias:
		g.definition(t, t.Obj())
		g.layout(t.Rhs())
	case *types.Named:
		g.definition(t, t.Obj())
		g.layout(t.Underlying())
	case *types.Struct:
		for f := range t.Fields() {
			g.layout(f.Type())
		}
	case *types.Array:
		g.layout(t.Elem())
	case *types.Slice:
		g.layout(t.Elem())
	}
}

func (g *guards) definition(t types.Type, obj *types.TypeName) {
	generic, _ := t.(interface {
		TypeParams() *types.TypeParamList
		TypeArgs() *types.TypeList
	})
	if !g.mayChange(obj) || !g.pkg.CanSpell(t) || types.IsInterface(t) || source.IsGeneric(t) || generic.TypeParams().Len() > generic.TypeArgs().Len() {
		return
	}
	zero := fmt.Sprintf("(*(*%s)(nil))", g.spell(t))
	s, isStruct := t.Underlying().(*types.Struct)
	switch alias, isAlias := t.(*types.Alias); {
	case isAlias:
		if !g.pkg.IsFrozen(obj.Pkg().Path()) {
			g.variable(zero, alias.Rhs(), nil)
		}
	case g.pkg.CanSpell(t.Underlying()):
		g.add("_ = (*%s)(%s)", g.spell(t.Underlying()), source.Address(zero))
	case isStruct:
		if !slices.ContainsFunc(g.hidden, func(other types.Type) bool { return other.String() == t.String() }) {
			g.hidden = append(g.hidden, t)
		}
		if !g.pkg.IsFrozen(obj.Pkg().Path()) { // a new release of Tactus must not break the build
			g.fields(zero, s, nil)
		}
	default:
		g.variable(zero, t.Underlying(), nil)
	}
}
