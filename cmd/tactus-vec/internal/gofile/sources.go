package gofile

import (
	"fmt"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/source"
	"github.com/tactus/tactus/vec/twin"
)

// What no guard can see at compile time is compared when the program starts: the text
// of funcs, the versions of modules, and the fields that other packages do not export.

// witness is one text that is hashed.
type witness struct {
	name string
	text string // as it is now
	expr string // that gives it in the program
}

// sources embeds each file that the twins were made from, beside the hash that all have
// now. hidden is the types that have fields which the generated file cannot name.
func (g *generator) sources(hidden []types.Type, out map[string][]byte) (string, error) {
	funcs, used := slices.Clone(g.inlined), map[*source.File]bool{g.file: true}
	for _, c := range g.copies {
		funcs = append(funcs, c.Func)
	}
	for _, f := range funcs {
		used[f.File] = true
	}
	for _, plan := range g.plans {
		for _, obj := range plan.Objects {
			used[g.pkg.FileAt(obj.Pos())] = true
		}
	}
	var all []witness
	code := ""
	for _, f := range g.pkg.Files {
		if used[f] {
			name := "textOf" + source.Title(f.Path)
			if f != g.file {
				name += "For" + g.title
			}
			w := witness{filepath.Base(f.Path), string(f.Text), g.names.Global(name)}
			all, code = append(all, w), code+fmt.Sprintf("\n//go:embed %q\nvar %s string\n", w.name, w.expr)
		}
	}
	foreign, err := g.foreignSources(funcs, out)
	all = append(all, foreign...)
	for _, t := range hidden {
		all = append(all, witness{t.String(), layout(t), fmt.Sprintf("%s[%s]()", g.names.Twin("Layout"), g.names.Spell(t))})
	}
	var names, texts, exprs []string
	for _, w := range all {
		names, texts, exprs = append(names, w.name), append(texts, w.text), append(exprs, w.expr)
	}
	if g.check == "" {
		return fmt.Sprintf("\n// Made from %s, with hash %#016x.\n", strings.Join(names, ", "), twin.Hash(texts...)), err
	}
	return fmt.Sprintf("%s\nvar %s = %s(%q, %#016x, %s)\n",
		code, g.check, g.names.Twin("Check"), filepath.Base(g.file.Path), twin.Hash(texts...), strings.Join(exprs, ", ")), err
}

// foreignSources returns what stands for those of funcs that are in other packages.
func (g *generator) foreignSources(funcs []*source.Func, out map[string][]byte) (all []witness, err error) {
	for _, f := range funcs {
		if !f.Foreign() || f.Frozen() {
			continue
		}
		g.writing = nil
		if i := slices.IndexFunc(g.copies, func(c *copier) bool { return c.Func == f }); i >= 0 {
			g.writing = g.copies[i]
		}
		files, err := g.pkg.Origins(f)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			var w witness
			if o := file.Other; o.Version() != "" {
				w = witness{o.Module.Path, o.Version(), fmt.Sprintf("%s(%q, %s, %q)", g.names.Twin("Version"), o.Module.Path, g.anyFunc(o), o.Version())}
			} else {
				w = g.offered(f, file, out)
			}
			if !slices.ContainsFunc(all, func(other witness) bool { return other.name == w.name }) {
				all = append(all, w)
			}
		}
	}
	return all, nil
}

// anyFunc returns an expression for a func of o that the twins use, or "nil".
func (g *generator) anyFunc(o *source.Other) string {
	for _, f := range g.inlined {
		fn := f.Object()
		switch receiver := fn.Signature().Recv(); {
		case f.File.Other != o || !g.pkg.CanName(fn) || fn.Signature().TypeParams().Len()+fn.Signature().RecvTypeParams().Len() > 0:
		case receiver == nil:
			return g.names.Of(fn)
		case g.pkg.CanSpell(receiver.Type()):
			return "(" + g.names.Spell(receiver.Type()) + ")." + fn.Name()
		}
	}
	return "nil"
}

// offered returns the witness of a file that f depends on. A package can embed only its own files, so that one is made to.
func (g *generator) offered(f *source.Func, file *source.File, out map[string][]byte) witness {
	o, name := file.Other, filepath.Base(file.Path)
	variable := "TactusSourceOf" + source.Title(o.Name)
	if g.check != "" {
		if !g.pkg.CanImport(o.PkgPath) {
			g.bar(f, "an edit to package %s would go unnoticed, since it cannot be imported from here", o.PkgPath)
		}
		out[filepath.Join(filepath.Dir(file.Path), source.Offer)] = fmt.Appendf(nil,
			"%s\n\npackage %s\n\nimport \"embed\"\n\n// %s lets the twins in other packages notice an edit to this one.\n//\n//go:embed [^._]*.go\nvar %[3]s embed.FS\n",
			source.Header, o.Name, variable)
	}
	return witness{o.PkgPath + "/" + name, string(file.Text), fmt.Sprintf("%s(%s.%s, %q)", g.names.Twin("Text"), g.names.Import(o.Types), variable, name)}
}

// layout returns what [twin.Layout] does for t.
func layout(t types.Type) (text string) {
	switch t := t.Underlying().(type) {
	case *types.Struct:
		for f := range t.Fields() {
			text += f.Name() + " " + layout(f.Type()) + ";"
		}
		return "{" + text + "}"
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), layout(t.Elem()))
	case *types.Basic:
		if t.Kind() != types.UnsafePointer {
			return types.Typ[t.Kind()].Name()
		}
	case *types.Slice:
		return "[]"
	case *types.Interface:
		return "any"
	}
	return "*"
}
