// Package gofile makes the files that hold the twins of one source file.
package gofile

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/asm"
	"github.com/tactus/tactus/cmd/tactus-vec/internal/front"
	"github.com/tactus/tactus/cmd/tactus-vec/internal/source"
)

// Paths returns the files that are generated for a source file: the twins, the
// declarations of the assembly, their stand-ins, and the assembly of each of [asm.Archs].
func Paths(sourcePath string) (paths []string) {
	stem, ending := strings.TrimSuffix(sourcePath, ".go"), ".go"
	if strings.HasSuffix(stem, "_test") {
		ending = "_test.go"
	}
	// Go reads what a file's name implies only up to the first dot.
	stem = filepath.Join(filepath.Dir(stem), strings.ReplaceAll(filepath.Base(stem), ".", "_")) + "_vec"
	paths = []string{stem + ending, stem + "_asm" + ending, stem + "_noasm" + ending}
	for _, arch := range asm.Archs {
		paths = append(paths, stem+"_"+arch+".s")
	}
	return paths
}

// Twin is a marked func and the plans for its loops.
type Twin struct {
	Func  *source.Func
	Plans []*front.Plan
}

type generator struct {
	pkg     *source.Package
	file    *source.File
	names   *source.Names
	title   string // the source file's name, for use in identifiers
	check   string // the variable that knows whether the twins are stale, or ""
	plans   []*front.Plan
	inlined []*source.Func // by any of the plans
	kernels []*kernel
	copies  []*copier
	writing *copier // the copy that is being written; nil for a twin
	barred  *source.Barred
}

// bar notes that f cannot be inlined. If it is only copied, that is true of the func whose copy needs it.
func (g *generator) bar(f *source.Func, format string, args ...any) {
	for c := g.writing; c != nil && !slices.Contains(g.inlined, f); c = c.neededBy {
		f = c.Func
	}
	if g.barred == nil {
		g.barred = &source.Barred{Func: f, Reason: fmt.Sprintf(format, args...)}
	}
}

// Generate returns the text of each of the file's [Paths]. If embed is true, the twins
// compare their source with its hash when the program starts, and there is also a
// [source.Offer] for each other package that they were made from and that can be edited.
func Generate(pkg *source.Package, file *source.File, names *source.Names, twins []Twin, embed bool) (map[string][]byte, error) {
	g := &generator{pkg: pkg, file: file, names: names, title: source.Title(file.Path)}
	if embed {
		g.check = names.Global("sourceOf" + g.title)
	}
	twins = slices.Clone(twins)
	for i, t := range twins {
		twins[i].Plans = slices.DeleteFunc(slices.Clone(t.Plans), func(plan *front.Plan) bool { return plan.Kernel == nil })
		for _, plan := range twins[i].Plans {
			g.plans, g.inlined = append(g.plans, plan), append(g.inlined, plan.Inlined...)
		}
	}
	code := g.twins(twins)
	guards, hidden := g.guards(twins)
	paths, out := Paths(file.Path), map[string][]byte{}
	sources, err := g.sources(hidden, out)
	if err != nil {
		return nil, err
	}
	if g.barred != nil {
		return nil, g.barred
	}
	var funcs []asm.Func
	var declared, standIns string
	for _, k := range g.kernels {
		funcs = append(funcs, k.assembly())
		declared += "\n//go:noescape\n" + k.assembly().Declaration() + "\n"
		standIns += "\n" + k.assembly().Declaration() + " { return 0 }\n"
	}
	hasAssembly := "(" + strings.Join(asm.Archs, " || ") + ") && !purego"
	for i, part := range []struct{ constraint, code string }{
		{"", sources + names.Declarations(code) + code}, {hasAssembly, declared + guards}, {"!(" + hasAssembly + ")", standIns},
	} {
		text, err := g.goFile(part.constraint, part.code)
		if err != nil {
			return nil, fmt.Errorf("tactus-vec made Go that does not parse for %s, which is a fault of its own: %w", source.Relative(file.Path), err)
		}
		out[paths[i]] = text
	}
	for i, arch := range asm.Archs {
		out[paths[3+i]] = []byte(g.header("!purego") + asm.File(arch, funcs))
	}
	return out, nil
}

func (g *generator) twins(twins []Twin) (code string) {
	for _, t := range twins {
		c := g.copier(instance{Func: t.Func})
		for _, plan := range t.Plans {
			c.loops[plan.Loop] = &kernel{plan, g.names.Global("vector" + source.Title(t.Func.Title()))}
			g.kernels = append(g.kernels, c.loops[plan.Loop])
		}
		code += "\n" + c.twin()
	}
	for i := 0; i < len(g.copies); i++ { //nolint:intrange // a copy may need more
		g.writing = g.copies[i]
		code += "\n" + g.writing.declaration()
	}
	return code
}

func (g *generator) header(constraint string) string {
	if all := source.And(g.file.Constraint, constraint); all != "" {
		return source.Header + "\n\n//go:build " + all + "\n\n"
	}
	return source.Header + "\n\n"
}

// goFile gives code its header and the imports that it uses.
func (g *generator) goFile(constraint, code string) ([]byte, error) {
	head := g.header(constraint) + "package " + g.pkg.Name + "\n"
	syntax, err := parser.ParseFile(token.NewFileSet(), "", head+code, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	qualifiers := map[string]bool{}
	for n := range ast.Preorder(syntax) {
		if selector, ok := n.(*ast.SelectorExpr); ok {
			qualifiers[types.ExprString(selector.X)] = true
		}
	}
	imports := map[bool]string{} // by whether they are standard
	if strings.Contains(code, "\n//go:embed ") {
		imports[true] = "_ \"embed\"\n"
	}
	for importPath, name := range g.names.Imports { // formatting sorts them
		if !qualifiers[name] {
			continue
		}
		if name == path.Base(importPath) {
			name = ""
		}
		imports[g.pkg.IsStandard(importPath)] += fmt.Sprintf("%s %q\n", name, importPath)
	}
	if len(imports) > 0 {
		head += "\nimport (\n" + imports[true] + "\n" + imports[false] + ")\n"
	}
	return format.Source([]byte(head + code))
}
