package source

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Names gives out identifiers for one generated file, which clash with none in the package.
type Names struct {
	pkg     *Package
	title   string            // of the source file
	Imports map[string]string // names, by path
	local   map[string]string
	inFuncs map[string]bool // declared in the marked funcs or their helpers
	globals []declaration
}

// declaration is one for the package's scope, which is written only if its name is used.
type declaration struct{ name, format string }

// NewNames starts the generated files for file.
func (p *Package) NewNames(file *File) *Names {
	n := &Names{pkg: p, Imports: map[string]string{}, local: map[string]string{}, inFuncs: map[string]bool{}, title: Title(file.Path)}
	funcs := slices.Clone(file.Marked)
	for i := 0; i < len(funcs); i++ {
		for node := range ast.Preorder(funcs[i].FuncDecl) {
			id, _ := node.(*ast.Ident)
			if _, declares := p.TypesInfo.Defs[id]; declares {
				n.inFuncs[id.Name] = true
			}
			if fn, ok := p.TypesInfo.Uses[id].(*types.Func); ok && fn.Pkg() == p.Types {
				if helper := p.funcs[fn.Origin().FullName()]; helper != nil && !slices.Contains(funcs, helper) {
					funcs = append(funcs, helper)
				}
			}
		}
	}
	return n
}

// given reports whether the generated code has name for something of its own.
func (n *Names) given(name string) bool {
	return slices.Contains(slices.Concat(slices.Collect(maps.Values(n.Imports)), slices.Collect(maps.Values(n.local)), n.pkg.Generated), name)
}

func (n *Names) unused(want string) string {
	name := want
	for i := 2; n.inFuncs[name] || n.pkg.Types.Scope().Lookup(name) != nil || n.given(name); i++ {
		name = fmt.Sprint(want, "_", i)
	}
	return name
}

// Adopt prepares for a copy of f. It returns new names for those of f's own that
// would hide something that the generated code has named already.
func (n *Names) Adopt(f *Func) (renamed map[types.Object]string) {
	var declared []types.Object
	for node := range ast.Preorder(f.FuncDecl) {
		id, _ := node.(*ast.Ident)
		for _, obj := range []types.Object{f.Info.Defs[id], f.Info.Implicits[node]} {
			if obj != nil && obj.Parent() != nil && obj != f.Object() {
				declared, n.inFuncs[obj.Name()] = append(declared, obj), true
			}
		}
	}
	renamed = map[types.Object]string{}
	for _, obj := range declared {
		if n.given(obj.Name()) {
			renamed[obj] = n.Local(obj.Name() + "_")
		}
	}
	return renamed
}

// Declare returns the name of a declaration in the package's scope, where nothing
// hides what it mentions. The format has a verb for that name.
func (n *Names) Declare(want, format string) string {
	i := slices.IndexFunc(n.globals, func(d declaration) bool { return d.format == format })
	if i < 0 {
		i, n.globals = len(n.globals), append(n.globals, declaration{n.Global(want + "For" + n.title), format})
	}
	return n.globals[i].name
}

// Declarations returns those of [Names.Declare] that code uses.
func (n *Names) Declarations(code string) (text string) {
	used := Identifiers(code)
	for _, d := range n.globals {
		if slices.Contains(used, d.name) {
			text += "\n" + strings.Replace(d.format, "%s", d.name, 1) + "\n"
		}
	}
	return text
}

var identifier = regexp.MustCompile(`[\pL_][\pL\pN_]*`)

// Identifiers returns the words of some Go code.
func Identifiers(code string) []string { return identifier.FindAllString(code, -1) }

// Title turns the name of a file or a method into the end of an identifier.
func Title(name string) (text string) {
	name = strings.TrimSuffix(filepath.Base(name), ".go")
	for _, word := range strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		letters := []rune(word)
		text += string(unicode.ToUpper(letters[0])) + string(letters[1:])
	}
	return text
}

// Global returns a new name for a declaration in the package.
func (n *Names) Global(want string) string {
	name := n.unused(want)
	n.pkg.Generated = append(n.pkg.Generated, name)
	return name
}

// Declared returns what the user's own files declare with this name, beside fn, or nil.
func (p *Package) Declared(fn *Func, name string) types.Object {
	receiver := func(obj types.Object) string {
		if f, ok := obj.(*types.Func); ok && f.Type() != nil && f.Signature().Recv() != nil {
			return strings.TrimPrefix(f.Signature().Recv().Type().String(), "*")
		}
		return ""
	}
	for id, obj := range p.TypesInfo.Defs {
		if id.Name != name || obj == nil || receiver(obj) != receiver(fn.Object()) || p.Offset(id.Pos()) >= len(p.FileAt(id.Pos()).Text) {
			continue
		}
		if _, isFunc := obj.(*types.Func); isFunc || obj.Parent() == p.Types.Scope() {
			return obj
		}
	}
	return nil
}

// Local returns the name for a local variable, the same one each time.
func (n *Names) Local(want string) string {
	if n.local[want] == "" {
		n.local[want] = n.unused(want)
	}
	return n.local[want]
}

// Import returns the name under which the file imports a package.
func (n *Names) Import(pkg *types.Package) string {
	if n.Imports[pkg.Path()] == "" {
		n.Imports[pkg.Path()] = n.unused(pkg.Name())
	}
	return n.Imports[pkg.Path()]
}

// In returns name, qualified by the package at importPath.
func (n *Names) In(importPath, name string) string {
	return n.Import(types.NewPackage(importPath, path.Base(importPath))) + "." + name
}

// Twin returns a qualified name of the support package.
func (n *Names) Twin(name string) string { return n.In(Support, name) }

// Qualifier names packages for [types.TypeString].
func (n *Names) Qualifier(pkg *types.Package) string {
	if pkg == n.pkg.Types {
		return ""
	}
	return n.Import(pkg)
}

// Of returns the expression for an object that is declared in a package's scope.
func (n *Names) Of(obj types.Object) string {
	if q := n.Qualifier(obj.Pkg()); q != "" {
		return q + "." + obj.Name()
	}
	return obj.Name()
}

// Address writes the address of an expression.
func Address(expr string) string {
	if e, err := parser.ParseExpr(expr); err == nil {
		if _, isStar := ast.Unparen(e).(*ast.StarExpr); isStar && strings.HasPrefix(expr, "(*") {
			return expr[2 : len(expr)-1]
		}
	}
	return "&" + expr
}
