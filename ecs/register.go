package ecs

import (
	"fmt"
	"reflect"

	"github.com/tactus/tactus/internal/value"
)

// Register makes T and *T known to the scene by name. That is needed
//
//   - for each type that an interface in a component or a resource holds, unless
//     it is a bool, number or string, a slice of those, []any, map[string]any,
//     an [Entity], a time.Time or Duration, or a source of math/rand/v2;
//   - before loading a file that has a component, link or resource of a type
//     that this scene has not used yet;
//   - before loading a file in which T goes by one of formerNames. Give them
//     with or without the package: "game.Hitpoints" or "Hitpoints". They count
//     in type arguments too, as in a components.Index[Hitpoints].
//
// It changes no hash, and may be called again. It panics if T is an interface.
func Register[T any](s *Scene, formerNames ...string) {
	t := reflect.TypeFor[T]()
	if t.Kind() == reflect.Interface {
		panic(fmt.Sprintf("ecs: %v is an interface, which cannot be registered; register each type that it holds", t))
	}
	s.store.RegisterName(t, formerNames...)
}

// Migrate has files load whose types have changed. Wherever a file has a type
// called name that Old fits and New does not, convert makes the New: in components,
// resources, links and events, and inside them. A type fits if its fields are exactly
// the file's. So a field can be renamed, widened or dropped, or given a default.
//
// Call it once for each old version of the type; the New of one may be the Old of
// the next. It registers New, with name as a former name; see [Register].
// If convert panics, the file is refused and the scene is as it was.
//
// Migrate panics if name is empty, convert is nil, or a type is a pointer or an interface.
func Migrate[Old, New any](s *Scene, name string, convert func(old Old) New) {
	for _, t := range []reflect.Type{reflect.TypeFor[Old](), reflect.TypeFor[New]()} {
		if t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
			panic(fmt.Sprintf("ecs: Migrate cannot take %v, which is a pointer or an interface; migrate the type that it holds", t))
		}
	}
	if name == "" || convert == nil {
		panic(fmt.Sprintf("ecs: Migrate to %v needs the name that files have for the old type, and a func that is not nil", reflect.TypeFor[New]()))
	}
	s.store.Migrate(value.NewMigration(name, convert))
}
