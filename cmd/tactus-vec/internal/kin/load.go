package kin

import (
	_ "embed" // for text
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"sync"
)

//go:embed kin.go
var text string

// primitives declares what kin.go takes from package math.
const primitives = `package math
func Abs(float64) float64
func Sqrt(float64) float64
func Trunc(float64) float64
func FMA(_, _, _ float64) float64
func Mod(_, _ float64) float64
func Float64bits(float64) uint64
func Float64frombits(uint64) float64`

// self is the path of kin.go's package when it is loaded. No module can have it.
const self = "<kin>"

var prefixes = map[string]string{"math": "math", "math/bits": "bits", "time": "time", self: ""}

// Find returns the stand-in for a func of the standard library, or nil. That of a
// method takes the receiver as its first argument.
func Find(fn *types.Func) (*ast.FuncDecl, *types.Info) {
	prefix, ok := prefixes[fn.Pkg().Path()]
	if !ok {
		return nil, nil
	}
	file, info := load()
	for _, d := range file.Decls {
		if decl, ok := d.(*ast.FuncDecl); ok && decl.Name.Name == prefix+fn.Name() {
			return decl, info
		}
	}
	return nil, nil
}

type importer struct{ math *types.Package }

func (i importer) Import(string) (*types.Package, error) { return i.math, nil }

var load = sync.OnceValues(func() (*ast.File, *types.Info) {
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
	}
	fset := token.NewFileSet()
	check := func(path, text string, imports importer) (*ast.File, *types.Package) {
		file, err := parser.ParseFile(fset, path, text, parser.SkipObjectResolution)
		if err != nil {
			panic(err)
		}
		pkg, err := (&types.Config{Importer: imports}).Check(path, fset, []*ast.File{file}, info)
		if err != nil {
			panic(err)
		}
		return file, pkg
	}
	_, math := check("math", primitives, importer{})
	file, _ := check(self, text, importer{math})
	return file, info
})
