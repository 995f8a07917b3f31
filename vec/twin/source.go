package twin

import (
	"embed"
	"fmt"
	"hash/fnv"
	"log/slog"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
)

// Source knows whether the files that some twins came from have changed since.
type Source struct {
	file   string
	stale  bool
	warned sync.Once
}

// Check compares the files, as they were when the program was built, with their
// [Hash] when the twins of file were generated.
func Check(file string, hash uint64, texts ...string) *Source {
	return &Source{file: file, stale: Hash(texts...) != hash}
}

// Hash returns a hash of the texts that is the same whichever way their lines end.
func Hash(texts ...string) uint64 {
	h := fnv.New64a()
	for _, text := range texts {
		_, _ = h.Write([]byte(strings.ReplaceAll(text, "\r\n", "\n") + "\x00")) // a hash takes any write
	}
	return h.Sum64()
}

// Stale reports whether the twins must run the Go funcs instead. The first time
// that it says so, it logs a warning.
func (s *Source) Stale() bool {
	if s.stale {
		s.warn()
	}
	return s.stale
}

func (s *Source) warn() {
	s.warned.Do(func() {
		slog.Warn("tactus-vec: twins are stale, so the slower Go funcs run instead; run go generate", "file", s.file)
	})
}

// Text returns a file of another package, or "" if it is gone.
func Text(files embed.FS, name string) string {
	text, _ := files.ReadFile(name) // what is missing has another hash
	return string(text)
}

// Version returns the version of a module in this program. A test does not list its
// modules, so there it is read from the path of fn, which is nil or a func of that
// module. If that does not tell either, as with vendoring, Version returns presumed.
func Version(module string, fn any, presumed string) string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range info.Deps {
			if m.Path == module && m.Replace != nil {
				return m.Replace.Version
			}
			if m.Path == module {
				return m.Version
			}
		}
	}
	if fn == nil {
		return presumed
	}
	f := runtime.FuncForPC(reflect.ValueOf(fn).Pointer())
	path, _ := f.FileLine(f.Entry())
	// The module cache writes a capital as ! and the small letter.
	folded := strings.ToLower(strings.ReplaceAll(path, "!", ""))
	if strings.Contains(folded, "@"+strings.ToLower(presumed)+"/") || strings.Contains(path, "/vendor/") {
		return presumed
	}
	return ""
}

// Layout describes the kinds of all that lies in a T, whether it is exported or not.
func Layout[T any]() string { return layout(reflect.TypeFor[T]()) }

func layout(t reflect.Type) (text string) {
	switch kind := t.Kind(); {
	case kind == reflect.Struct:
		for i := range t.NumField() {
			text += t.Field(i).Name + " " + layout(t.Field(i).Type) + ";"
		}
		return "{" + text + "}"
	case kind == reflect.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), layout(t.Elem()))
	case kind <= reflect.Complex128 || kind == reflect.String:
		return kind.String()
	case kind == reflect.Slice:
		return "[]"
	case kind == reflect.Interface:
		return "any"
	}
	return "*"
}
