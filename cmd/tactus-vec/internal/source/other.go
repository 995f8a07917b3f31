package source

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// Offer is the generated file by which a package lets twins in others read its source.
const Offer = "tactus_vec_source.go"

// Other is a package whose funcs may be inlined. It is type-checked by itself, so
// its types are never identical to those that the user's package sees.
type Other struct {
	*packages.Package
	Files  []*File
	Frozen bool // see [Func.Frozen]
}

// Version returns the version that stands for the package's source, or "" if that can be edited.
func (o *Other) Version() string {
	switch m := o.Module; {
	case m == nil:
		return ""
	case m.Replace != nil:
		return m.Replace.Version
	default:
		return m.Version
	}
}

// Barred says that a func of another package cannot be inlined after all, as when
// the generated files could not copy it or guard it.
type Barred struct {
	Func   *Func
	Reason string
}

func (b *Barred) Error() string { return b.Reason }

// inlinable lists the packages of Tactus and of the standard library whose funcs are inlined.
var inlinable = []string{Module + "/components", Module + "/fmath", Module + "/random", Module + "/space", "cmp", "image", "slices"}

// offered leaves out the funcs of package space whose insides may change.
func offered(fn *types.Func) bool {
	name, inSpace := strings.CutPrefix(strings.TrimLeft(fn.Origin().FullName(), "(*"), Module+"/space.")
	return !inSpace || !fn.Exported() || strings.HasPrefix(name, "Lattice)") || strings.HasPrefix(name, "Field[")
}

// IsFrozen reports whether a package is in the standard library, or is a library of Tactus.
func (p *Package) IsFrozen(importPath string) bool {
	below, ours := strings.CutPrefix(importPath, Module+"/")
	top, _, _ := strings.Cut(below, "/")
	return ours && top != "examples" && top != "benchmarks" || p.IsStandard(importPath)
}

// other loads a package, or returns nil if its funcs are not to be inlined.
func (p *Package) other(importPath string) (*Other, error) {
	frozen := p.IsFrozen(importPath)
	if o, known := p.others[importPath]; known || frozen && !slices.Contains(inlinable, importPath) {
		return o, nil
	}
	config := *p.config
	config.Tests = false
	found, err := packages.Load(&config, importPath)
	if err != nil {
		return nil, err
	}
	p.others[importPath] = nil
	if len(found) != 1 || len(found[0].TypeErrors) > 0 || usesCgo(found[0]) {
		return nil, nil
	}
	o := &Other{Package: found[0], Frozen: frozen}
	p.others[importPath] = o
	o.Files, err = p.files(o.Package, o)
	return o, err
}

// Origins returns the file of f, which is in another package, and the files of all
// the constants, types and variables that it depends on. Frozen ones are left out.
func (p *Package) Origins(f *Func) (files []*File, err error) {
	type declared struct {
		ast.Node
		file *File
	}
	queue := []declared{{f.FuncDecl, f.File}}
	for i := 0; i < len(queue); i++ {
		if !slices.Contains(files, queue[i].file) {
			files = append(files, queue[i].file)
		}
		for n := range ast.Preorder(queue[i].Node) {
			id, _ := n.(*ast.Ident)
			obj := queue[i].file.Other.TypesInfo.Uses[id]
			if _, isFunc := obj.(*types.Func); isFunc || !IsGlobal(obj) || p.IsFrozen(obj.Pkg().Path()) {
				continue
			}
			o, err := p.other(obj.Pkg().Path())
			if err != nil {
				return nil, err
			}
			if node, file := o.declaration(obj.Name()); node != nil && !slices.Contains(queue, declared{node, file}) {
				queue = append(queue, declared{node, file})
			}
		}
	}
	return files, nil
}

// declaration returns what declares a name in the package's scope, or nil.
func (o *Other) declaration(name string) (ast.Node, *File) {
	if o == nil || o.Types.Scope().Lookup(name) == nil {
		return nil, nil
	}
	pos := o.Types.Scope().Lookup(name).Pos()
	holds := func(n ast.Node) bool { return n.Pos() <= pos && pos < n.End() }
	for _, file := range o.Files {
		for _, d := range file.Syntax.Decls {
			group, ok := d.(*ast.GenDecl)
			if !ok || !holds(group) {
				continue
			}
			if group.Tok == token.CONST { // one may repeat the expression of another
				return group, file
			}
			return group.Specs[slices.IndexFunc(group.Specs, func(s ast.Spec) bool { return holds(s) })], file
		}
	}
	return nil, nil
}

// IsGlobal reports whether obj is declared in the scope of a package.
func IsGlobal(obj types.Object) bool {
	return obj != nil && obj.Pkg() != nil && obj.Parent() == obj.Pkg().Scope()
}

// CanImport reports whether Go lets the user's package import another.
func (p *Package) CanImport(importPath string) bool {
	i := strings.LastIndex("/"+importPath+"/", "/internal/")
	return i < 0 || i > 0 && strings.HasPrefix(p.PkgPath+"/", importPath[:i])
}

// CanName reports whether the user's package may write the name of obj.
func (p *Package) CanName(obj types.Object) bool {
	return obj.Pkg() == nil || obj.Pkg() == p.Types || obj.Exported() && (!IsGlobal(obj) || p.CanImport(obj.Pkg().Path()))
}
