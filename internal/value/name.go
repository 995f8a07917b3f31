package value

import (
	"fmt"
	"reflect"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
)

// mainPath is the import path of package main. Inside type arguments, Go spells
// that package by its path in the package's own tests, and as main in the program.
var mainPath = sync.OnceValue(func() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Path
	}
	return ""
})

// identifier matches a word in a type's name, with its package if it has one.
var identifier = regexp.MustCompile(`[^\s\[\](){},;*]+`)

// nameOf returns t's name as reflect prints it in the program, even in its tests.
func nameOf(t reflect.Type) string {
	name := t.String()
	open := strings.IndexByte(name, '[')
	if open < 0 || mainPath() == "" {
		return name
	}
	return name[:open] + identifier.ReplaceAllStringFunc(name[open:], func(text string) string {
		if w := splitWord(text); w.path == mainPath() {
			return "main" + text[strings.LastIndexByte(text, '.'):]
		}
		return text
	})
}

// Name returns the name by which hashes, files and the canonical order know t.
func Name(t reflect.Type) string {
	if name := t.String(); strings.IndexByte(name, '[') < 0 {
		return name
	}
	return planOf(t).name
}

// TypeName is a type as a file names it. Files have the names of its fields.
type TypeName struct{ Name, Package string }

// NameOf returns the name that a file gives t.
func NameOf(t reflect.Type) TypeName { return TypeName{Name(t), t.PkgPath()} }

// word is an identifier in a type's name.
type word struct {
	path, pkg string // of its package, as far as they are known
	bare      string // without the number that Go gives a local type
}

var majorVersion = regexp.MustCompile(`[/.]v\d+$`)

func splitWord(text string) word {
	var w word
	if dot := strings.LastIndexByte(text, '.'); dot >= 0 {
		w.path, text = strings.ReplaceAll(text[:dot], "%2e", "."), text[dot+1:]
		unversioned := majorVersion.ReplaceAllString(w.path, "")
		w.pkg = unversioned[strings.LastIndexByte(unversioned, '/')+1:]
	}
	w.bare, _, _ = strings.Cut(text, "·")
	return w
}

// spelling is a type's name, taken apart.
type spelling struct {
	TypeName
	shape string // all but the words
	words []word
}

// matcher compares the names in a file with those of a program.
type matcher struct {
	types    Types
	packages map[string]string // names by path, where a type has shown them

	// These are made when they are first needed.
	known   map[reflect.Type]spelling
	renamed []renaming
}

// renaming is a type's former name.
type renaming struct {
	typ         reflect.Type
	now, former spelling
}

func newMatcher(types Types, inFile []*stored) *matcher {
	m := &matcher{types: types, packages: map[string]string{}}
	for _, s := range inFile {
		m.notePackage(s.TypeName)
	}
	for t := range types.former() {
		m.notePackage(NameOf(t))
	}
	return m
}

func (m *matcher) spellKnown() {
	m.known = map[reflect.Type]spelling{}
	for t, names := range m.types.former() {
		m.known[t] = m.spell(NameOf(t))
		for _, name := range names {
			m.renamed = append(m.renamed, renaming{t, m.known[t], m.spell(TypeName{Name: name})})
		}
	}
	for t := range basicTypes {
		m.known[t] = m.spell(NameOf(t))
	}
}

func (m *matcher) notePackage(n TypeName) {
	if pkg, _, ok := strings.Cut(n.Name, "."); ok && n.Package != "" {
		m.packages[n.Package] = pkg
	}
}

func (m *matcher) spell(n TypeName) spelling {
	s := spelling{TypeName: n, shape: strings.ReplaceAll(identifier.ReplaceAllString(n.Name, "_"), ", ", ",")}
	for i, text := range identifier.FindAllString(n.Name, -1) {
		w := splitWord(text)
		if i == 0 && n.Package != "" {
			w.path = n.Package
		} else if pkg, ok := m.packages[w.path]; ok {
			w.pkg = pkg
		}
		s.words = append(s.words, w)
	}
	return s
}

// same reports whether two words name one type, whose package may have moved.
func (w word) same(other word) bool { return w.bare == other.bare && w.pkg == other.pkg }

// names reports whether w, which a user wrote with or without a package, means other.
func (w word) names(other word) bool {
	return w.bare == other.bare && (w.path == "" || w.path == other.path || w.path == other.pkg)
}

// names reports whether s, which a user wrote, means other.
func (s spelling) names(other spelling) bool {
	if len(s.words) == 1 && s.shape == "_" && strings.HasPrefix(other.shape, "_[") {
		return s.words[0].names(other.words[0]) // a generic type, without its arguments
	}
	return s.shape == other.shape && slices.EqualFunc(s.words, other.words, word.names)
}

// How well a type of the program answers to a name in a file.
const (
	byFormerName = iota + 1
	byMovedName  // but for the paths and the numbers in its type arguments
	byName
	byNameAndPath
)

func (m *matcher) rank(t reflect.Type, old spelling) int {
	now := m.known[t]
	whole := func(r renaming) bool { return r.typ == t && r.former.shape == old.shape && r.former.names(old) }
	switch alike := now.shape == old.shape; {
	case now.TypeName == old.TypeName:
		return byNameAndPath
	case now.Name == old.Name:
		return byName
	case alike && slices.EqualFunc(now.words, old.words, word.same):
		return byMovedName
	case alike && now.shape != "_" && slices.EqualFunc(now.words, old.words, m.wasCalled), slices.ContainsFunc(m.renamed, whole):
		return byFormerName
	}
	return 0
}

// wasCalled reports whether a word of a present name may have been old.
func (m *matcher) wasCalled(now, old word) bool {
	return now.same(old) || slices.ContainsFunc(m.renamed, func(r renaming) bool {
		return strings.HasPrefix(r.former.shape, "_") && strings.HasPrefix(r.now.shape, "_") &&
			r.now.words[0].same(now) && r.former.words[0].names(old)
	})
}

// find returns the types that answer best to a name. A present name wins over a
// former one, and the package's path decides between types of one name.
func (m *matcher) find(name TypeName) (found []reflect.Type) {
	if m.known == nil {
		m.spellKnown()
	}
	old, best := m.spell(name), byFormerName
	for t := range m.known {
		switch rank := m.rank(t, old); {
		case rank > best:
			best, found = rank, []reflect.Type{t}
		case rank == best:
			found = append(found, t)
		}
	}
	return found
}

// called returns the types with just this name and path, which needs no matcher.
func (ts Types) called(name TypeName) (found []reflect.Type) {
	for _, set := range []map[reflect.Type][]string{ts.former(), basicTypes} {
		for t := range set {
			if NameOf(t) == name && !slices.Contains(found, t) {
				found = append(found, t)
			}
		}
	}
	return found
}

// Find returns the types that answer best to each of the names in a file.
func (ts Types) Find(names []TypeName) (found []reflect.Type) {
	if len(names) == 0 {
		return nil
	}
	m := newMatcher(ts, nil)
	for _, name := range names {
		found = append(found, m.find(name)...)
	}
	return found
}

// UnknownTypesError is the [ErrUnknownType] of a message that names types which the program does not.
type UnknownTypesError struct{ Names []string }

func (e *UnknownTypesError) Error() string {
	if len(e.Names) == 1 {
		return fmt.Sprintf("%v %q; call ecs.Register for it first, with that as a former name if it was renamed", ErrUnknownType, e.Names[0])
	}
	quoted := make([]string, len(e.Names))
	for i, name := range e.Names {
		quoted[i] = fmt.Sprintf("%q", name)
	}
	return fmt.Sprintf("%vs %s; call ecs.Register for each first, with that as a former name if it was renamed", ErrUnknownType, strings.Join(quoted, ", "))
}

func (e *UnknownTypesError) Unwrap() error { return ErrUnknownType }
