package source

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/packages"
)

// Dirs returns the directories of the packages that match the patterns.
func Dirs(patterns []string, tags string) (dirs []string, err error) {
	if len(patterns) == 0 {
		patterns = []string{"."}
	}
	if info, err := os.Stat(patterns[0]); len(patterns) == 1 && err == nil && info.IsDir() {
		dir, err := filepath.Abs(patterns[0]) // it may be in another module
		return []string{dir}, err
	}
	found, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedFiles, BuildFlags: []string{"-tags=" + tags}}, patterns...)
	for _, p := range found {
		if p.Dir == "" && len(p.Errors) > 0 {
			return nil, errors.New(p.Errors[0].Msg)
		}
		dirs = append(dirs, p.Dir)
	}
	return dirs, err
}

// Survey returns the files in dir that have a mark, and those that were generated,
// for them, whatever their build constraints.
func Survey(dir string) (marked, generated []string, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, nil, err
	}
	for _, e := range entries {
		ext := filepath.Ext(e.Name())
		if e.IsDir() || ext != ".go" && ext != ".s" || strings.ContainsAny(e.Name()[:1], "._") || e.Name() == Offer {
			continue
		}
		path := filepath.Join(dir, e.Name())
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, nil, err
		}
		if bytes.HasPrefix(text, []byte(Header)) {
			generated = append(generated, path)
		} else if ext == ".go" && bytes.Contains(text, []byte(Mark[2:])) {
			decls, _, err := marks(path, text)
			if err != nil {
				return nil, nil, err
			}
			if len(decls) > 0 {
				marked = append(marked, path)
			}
		}
	}
	return marked, generated, nil
}

// marks returns the marked funcs of a file, and refuses a mark that would do nothing.
func marks(path string, text []byte) (decls []*ast.FuncDecl, file *token.File, err error) {
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, Relative(path), text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, nil, err
	}
	attached := map[*ast.CommentGroup]bool{}
	for _, d := range syntax.Decls {
		if decl, ok := d.(*ast.FuncDecl); ok && decl.Body != nil && (&Func{FuncDecl: decl}).Has(Mark) {
			decls, attached[decl.Doc] = append(decls, decl), true
		}
	}
	if len(decls) > 0 && strings.HasSuffix(syntax.Name.Name, "_test") {
		return nil, nil, fmt.Errorf("%s: package %s cannot hold assembly; move the func to a file of package %s",
			fset.Position(decls[0].Pos()), syntax.Name, strings.TrimSuffix(syntax.Name.Name, "_test"))
	}
	for _, group := range syntax.Comments {
		for _, c := range group.List {
			switch {
			case strings.TrimSpace(c.Text) == "// "+Mark[2:]:
				return nil, nil, fmt.Errorf("%s: write %s without the space", fset.Position(c.Pos()), Mark)
			case is(c, Mark) && !attached[group]:
				return nil, nil, fmt.Errorf("%s: %s marks nothing; put it on the line before a func or method that has a name",
					fset.Position(c.Pos()), Mark)
			}
		}
	}
	return decls, fset.File(syntax.Pos()), nil
}

// Load type-checks the package in dir as if its twins were current.
func Load(dir, tags string, tests bool) (*Package, error) {
	config := &packages.Config{
		Mode: packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedTypes | packages.NeedSyntax | packages.NeedTypesInfo | packages.NeedModule,
		Dir:  dir, Tests: tests, Fset: token.NewFileSet(), ParseFile: parse,
	}
	if tags != "" {
		config.BuildFlags = []string{"-tags=" + tags}
	}
	found, err := packages.Load(config, ".")
	if err != nil {
		return nil, err
	}
	// With tests there is also a variant that has the test files, and is the one to take.
	i := max(0, slices.IndexFunc(found, func(p *packages.Package) bool {
		return strings.HasPrefix(p.ID, p.PkgPath+" [") && !strings.HasSuffix(p.Name, "_test")
	}))
	if len(found) == 0 {
		return nil, fmt.Errorf("%s holds no package of a module; run go mod init", Relative(dir))
	}
	p := &Package{Package: found[i], config: config, funcs: map[string]*Func{}, others: map[string]*Other{}, Barred: map[*Func]string{}}
	p.standard, err = standardRoots()
	if err != nil {
		return nil, err
	}
	return p, p.read()
}

// standardRoots asks Go, since the path of a user's module need not have a dot either.
var standardRoots = sync.OnceValues(func() (roots []string, err error) {
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, fmt.Errorf("go env GOROOT: %w", err)
	}
	entries, err := os.ReadDir(filepath.Join(strings.TrimSpace(string(goroot)), "src"))
	for _, e := range entries {
		roots = append(roots, e.Name())
	}
	return roots, err
})

// parse leaves out what was generated, and declares each twin in its place.
func parse(fset *token.FileSet, path string, text []byte) (*ast.File, error) {
	if bytes.HasPrefix(text, []byte(Header)) {
		return parser.ParseFile(fset, path, text, parser.PackageClauseOnly)
	}
	if bytes.Contains(text, []byte(Mark)) {
		decls, file, _ := marks(path, text) // Survey has reported any error
		for _, d := range decls {
			start, name, body := file.Offset(d.Pos()), file.Offset(d.Name.End()), file.Offset(d.Body.Pos())
			text = fmt.Appendf(slices.Clip(text), "\n%sVec%s{ for {} }\n", text[start:name], text[name:body])
		}
	}
	return parser.ParseFile(fset, path, text, parser.ParseComments|parser.SkipObjectResolution)
}

func (p *Package) read() (err error) {
	for _, e := range p.Errors {
		if e.Kind == packages.ParseError {
			return e
		}
	}
	for _, imported := range p.Imports {
		if len(imported.GoFiles) == 0 && len(imported.Errors) > 0 {
			return errors.New(imported.Errors[0].Msg)
		}
	}
	if usesCgo(p.Package) {
		return fmt.Errorf("package %s uses cgo, so it cannot hold Go assembly; move the marked funcs to a package of their own", p.Name)
	}
	p.Files, err = p.files(p.Package, nil)
	return err
}

func usesCgo(p *packages.Package) bool {
	return slices.ContainsFunc(p.Syntax, func(syntax *ast.File) bool {
		return !slices.Contains(p.GoFiles, p.Fset.File(syntax.FileStart).Name())
	})
}

// Relative shortens a path that is below the working directory.
func Relative(path string) string {
	if dir, err := os.Getwd(); err == nil {
		if short, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(short) {
			return short
		}
	}
	return path
}
