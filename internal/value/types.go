package value

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"time"
)

// Types is the types that an interface may hold and a file may name, each with
// its former names, and the migrations to them. A type stands for the pointer to it
// too. It never changes, so it can be shared. The zero value has the basic types alone.
type Types struct {
	set     *typeSet
	all     bool
	lenient bool // see AnyValue
	free    int  // the runs at the end whose interfaces may hold anything
}

type typeSet struct {
	former     map[reflect.Type][]string
	migrations []*Migration
}

func (ts Types) former() map[reflect.Type][]string {
	if ts.set == nil {
		return nil
	}
	return ts.set.former
}

func (ts Types) migrations() []*Migration {
	if ts.set == nil {
		return nil
	}
	return ts.set.migrations
}

// AnyType lets an interface hold anything. It suits values that stay in memory.
var AnyType = Types{all: true}

// AnyValue is [AnyType] for a [Copy] that refuses nothing. Funcs, channels and
// unsafe pointers are copied as they are, and so is a pointer to something of
// the process that holds one, such as an *os.File or a reflect.Type.
var AnyValue = Types{all: true, lenient: true}

// ofProcess reports whether p points to something of the runtime's or the
// system's that cannot be copied whole, so that half a copy would be broken.
func (p *plan) ofProcess() bool {
	if p.kind != kindPointer || p.refusal == nil {
		return false
	}
	top, _, _ := strings.Cut(p.elem.typ.PkgPath(), "/")
	return slices.Contains([]string{"context", "internal", "io", "log", "net", "os", "reflect", "runtime", "sync", "testing", "time"}, top)
}

var basicTypes = func() map[reflect.Type][]string {
	set := map[reflect.Type][]string{}
	for _, v := range []any{
		false, "", 0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0), uint64(0), uintptr(0),
		float32(0), 0.0, complex64(0), 0i,
	} {
		set[reflect.TypeOf(v)], set[reflect.SliceOf(reflect.TypeOf(v))] = nil, nil
	}
	for _, v := range []any{[]any{}, map[string]any{}, struct{}{}, time.Time{}, time.Duration(0), rand.PCG{}, rand.ChaCha8{}} {
		set[reflect.TypeOf(v)] = nil
	}
	return set
}()

// AddBasic puts t among all [Types]. Call it only while the program initialises.
func AddBasic(t reflect.Type) { basicTypes[t] = nil }

// With returns ts and t, which a file may also call by the former names.
func (ts Types) With(t reflect.Type, formerNames ...string) Types {
	t = withoutPointer(t)
	known, ok := ts.former()[t]
	added := slices.DeleteFunc(slices.Clone(formerNames), func(name string) bool { return slices.Contains(known, name) })
	if ok && len(added) == 0 {
		return ts
	}
	grown := map[reflect.Type][]string{}
	maps.Copy(grown, ts.former())
	grown[t] = slices.Concat(known, added)
	ts.set = &typeSet{grown, ts.migrations()}
	return ts
}

// WithMigration returns ts and the New of m, which takes the place of any
// migration between the same types under the same name.
func (ts Types) WithMigration(m *Migration) Types {
	ts = ts.With(m.to.typ, m.name)
	ts.set = &typeSet{ts.former(), append(slices.DeleteFunc(slices.Clone(ts.migrations()), m.replaces), m)}
	return ts
}

func (m *Migration) replaces(other *Migration) bool {
	return m.name == other.name && m.from == other.from && m.to == other.to
}

// withoutPointer returns T for *T, and any other type as it is.
func withoutPointer(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer && t.Name() == "" {
		return t.Elem()
	}
	return t
}

// ButLast returns ts for a copy whose last n runs are under [AnyType] instead.
func (ts Types) ButLast(n int) Types {
	ts.free = n
	return ts
}

// Union returns the types of both.
func (ts Types) Union(other Types) Types {
	if other.set == ts.set {
		return ts
	}
	for t, names := range other.former() {
		ts = ts.With(t, names...)
	}
	for _, m := range other.migrations() {
		if !slices.ContainsFunc(ts.migrations(), m.replaces) {
			ts = ts.WithMigration(m)
		}
	}
	return ts
}

func (ts Types) has(t reflect.Type) bool {
	_, registered := ts.former()[t]
	_, basic := basicTypes[t]
	return ts.all || registered || basic
}

// admit returns an error unless an interface may hold a p.
func (ts Types) admit(p *plan, in *field) error {
	t := withoutPointer(p.typ)
	if p.refusal != nil && !ts.lenient {
		return fmt.Errorf("%v holds a %v, and %w", in, p.typ, p.refusal)
	}
	if !ts.has(t) {
		return fmt.Errorf("%v holds a %v, which is not registered; call ecs.Register[%v](scene) first", in, p.typ, t)
	}
	return nil
}
