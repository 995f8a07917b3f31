package replay

import (
	"fmt"
	"io"
	"reflect"

	"github.com/tactus/tactus/internal/store"
	"github.com/tactus/tactus/internal/value"
	"github.com/tactus/tactus/loop"
)

// Branch is [LoadFrom], but l keeps its own seed, and its resource of type P if it
// has one. So runs with other parameters or other luck go on from one checkpoint.
// In a sweep, a plain Load does this with the sweep's P.
func Branch[P any](r io.Reader, l *loop.RuntimeLoop) error {
	t := reflect.TypeFor[P]()
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
		return failed("branch", fmt.Errorf("%v is a pointer or an interface, which no resource is; name the type that SetResource was given", t))
	}
	return failed("branch", loadCheckpoint(r, l, loading{branch: t}))
}

// loading says how an image is loaded.
type loading struct {
	exact  bool         // for Play: no resource stays, and the first frame has the inbox among its inputs
	branch reflect.Type // if not nil, the seed stays, and so does the resource of this type
}

// keepResources fills in scene.Keep. removed is what the file marks as removed
// since Start. It reports whether the file has other parameters than the run keeps.
func (p parts) keepResources(scene *store.State, removed []value.TypeName, how loading) (changed bool) {
	if how.exact {
		return false
	}
	scene.Keep = p.store().NewerThan(scene.Resources, p.store().Known().Find(removed))
	for _, resource := range p.store().Resources() {
		if resource.Type() != how.branch {
			continue
		}
		scene.Keep = append(scene.Keep, how.branch)
		for _, saved := range scene.Resources {
			changed = changed || saved.Type() == how.branch && !value.Equal(saved, value.At(resource.Addr()))
		}
	}
	return changed
}
