package main

import (
	"errors"
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/front"
	"github.com/tactus/tactus/cmd/tactus-vec/internal/gofile"
	"github.com/tactus/tactus/cmd/tactus-vec/internal/source"
)

// generate returns the generated files for the marked ones in dir, by path.
func (o options) generate(dir string, marked []string) (map[string][]byte, error) {
	files := map[string][]byte{}
	var names []string // that the package's twins have taken, and so those of its tests cannot
	var failures error
	// Tests are read apart, so that they never change what is generated for the package itself.
	for _, tests := range []bool{false, true} {
		paths := slices.DeleteFunc(slices.Clone(marked), func(path string) bool { return strings.HasSuffix(path, "_test.go") != tests })
		if len(paths) == 0 {
			continue
		}
		pkg, err := source.Load(dir, o.tags, tests)
		if err != nil {
			return nil, err
		}
		pkg.Generated = names
		for _, path := range paths {
			i := slices.IndexFunc(pkg.Files, func(f *source.File) bool { return f.Path == path })
			if i < 0 {
				o.printf("%s: skipped, since its build constraint does not hold; give -tags, or set GOOS", source.Relative(path))
				continue
			}
			made, err := o.generateFile(pkg, pkg.Files[i])
			failures = errors.Join(failures, err)
			maps.Copy(files, made)
		}
		names = pkg.Generated
	}
	return files, failures
}

// generateFile compiles the marked funcs of a file, and again without any func of another package that turns out to be barred.
func (o options) generateFile(pkg *source.Package, file *source.File) (map[string][]byte, error) {
	for taken := pkg.Generated; ; pkg.Generated = taken {
		names := pkg.NewNames(file)
		twins, err := compile(pkg, file, names)
		var files map[string][]byte
		if err == nil {
			files, err = gofile.Generate(pkg, file, names, twins, o.embed)
		}
		var barred *source.Barred
		if errors.As(err, &barred) && pkg.Barred[barred.Func] == "" {
			pkg.Barred[barred.Func] = barred.Reason
			continue
		}
		for _, t := range twins {
			for _, plan := range t.Plans {
				o.report(pkg, t.Func, plan)
			}
		}
		return files, err
	}
}

func compile(pkg *source.Package, file *source.File, names *source.Names) (twins []gofile.Twin, failures error) {
	for _, fn := range file.Marked {
		err := accept(pkg, fn)
		var plans []*front.Plan
		if err == nil {
			plans, err = front.Compile(pkg, fn, names)
		}
		failures, twins = errors.Join(failures, err), append(twins, gofile.Twin{Func: fn, Plans: plans})
	}
	return twins, failures
}

// accept refuses a func that can have no twin, whatever its loop is like.
func accept(pkg *source.Package, fn *source.Func) error {
	signature := fn.Object().Signature()
	if signature.TypeParams().Len()+signature.RecvTypeParams().Len() > 0 {
		return pkg.Errorf(fn.Pos(), "%s is generic, and assembly needs to know the types; mark a func that has concrete ones, whose loop may call generic helpers", fn.Title())
	}
	if taken := pkg.Declared(fn, fn.Name.Name+"Vec"); taken != nil {
		return pkg.Errorf(taken.Pos(), "%sVec is the name for the twin of %[1]s; rename this one", fn.Title())
	}
	end := fn.Body.Rbrace
	for _, name := range types.Universe.Names() {
		_, obj := fn.Info.Scopes[fn.Type].LookupParent(name, end)
		needed := name == "len" || name == "nil" || name == "bool" || name == "byte" || strings.Contains(name, "int") && name[0] != 'p' || strings.HasPrefix(name, "float")
		if needed && obj.Parent() != types.Universe {
			return pkg.Errorf(obj.Pos(), "the twin of %s needs Go's own %s; rename this one", fn.Title(), name)
		}
	}
	return pkg.TypeError(fn)
}

// report warns of a twin that is unlikely to be faster than its func. With -v it says all that was done.
func (o options) report(pkg *source.Package, fn *source.Func, plan *front.Plan) {
	if plan.Kernel == nil {
		o.printf("%s: warning: %s: %s, so the scalar form does every row", pkg.Where(plan.Rare[0].Pos), fn.Title(), plan.Rare[0].Reason)
		return
	}
	if plan.Idle() {
		why := ""
		if len(plan.Rare) > 0 {
			why = fmt.Sprintf(": at %s, %s", pkg.Where(plan.Rare[0].Pos), plan.Rare[0].Reason)
		}
		o.printf("%s: warning: %s: the vector code writes no rows, so the twin gains only if few rows do anything%s", pkg.Where(plan.Loop.Pos()), fn.Title(), why)
	}
	for _, rare := range plan.Rare {
		if rare.Common {
			o.printf("%s: warning: %s: %s, so this has become a rare branch, which the scalar form runs; %s", pkg.Where(rare.Pos), fn.Title(), rare.Reason, rare.Remedy)
		}
	}
	if o.verbose {
		o.describe(pkg, fn, plan)
	}
}

func (o options) describe(pkg *source.Package, fn *source.Func, plan *front.Plan) {
	lane, writes := plan.Kernel.Lane, "no rows"
	if !plan.Idle() {
		writes = strings.Join(slices.Concat(plan.Writes, plan.Totals), ", ")
	}
	text := fmt.Sprintf("%s: %sVec takes %d rows at a time with AVX2, %d with AVX-512 and %d with NEON, and writes %s",
		pkg.Where(plan.Loop.Pos()), fn.Title(), 32/lane, 64/lane, 16/lane, writes)
	var inlined []string
	for _, f := range plan.Inlined {
		if !f.Foreign() || f.Name.IsExported() {
			inlined = append(inlined, f.Title())
		}
	}
	if len(inlined) > 0 {
		text += "; inlined " + strings.Join(inlined, ", ")
	}
	o.printf("%s", text)
	for _, rare := range plan.Rare {
		o.printf("\t%s: rare branch, left to the scalar form: %s", pkg.Where(rare.Pos), rare.Reason)
	}
}
