package replay

import (
	"fmt"
	"io"
	"reflect"
	"slices"

	"github.com/tactus/tactus/internal/store"
	"github.com/tactus/tactus/internal/value"
	"github.com/tactus/tactus/loop"
)

// Branch is [LoadFrom], but l keeps its own seed, and its resource of type P if it
// has one. So runs with other parameters or other luck go on from one checkpoint.
// In a sweep, a plain Load does this with the sweep's P, and Branch keeps that too.
func Branch[P any](r io.Reader, l *loop.RuntimeLoop) error {
	t := reflect.TypeFor[P]()
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
		return failed("branch", fmt.Errorf("%v is a pointer or an interface, which no resource is; name the type that SetResource was given", t))
	}
	return failed("branch", loadCheckpoint(r, l, loading{kept: []reflect.Type{t}}))
}

// loading says how an image is loaded.
type loading struct {
	exact bool           // for Play: no resource stays, and the first frame has the inbox among its inputs
	kept  []reflect.Type // for a branch: the resources that stay, along with the seed
}

// keepResources fills in scene.Keep. removed is what the file marks as removed
// since Start. It reports whether the file has other parameters than the run keeps.
func (p parts) keepResources(scene *store.State, removed []value.TypeName, how loading) (changed bool) {
	if how.exact {
		return false
	}
	scene.Keep = p.store().NewerThan(scene.Resources, p.store().Known().Find(removed))
	for _, resource := range p.store().Resources() {
		if !slices.Contains(how.kept, resource.Type()) {
			continue
		}
		scene.Keep = append(scene.Keep, resource.Type())
		for _, saved := range scene.Resources {
			changed = changed || saved.Type() == resource.Type() && !value.Equal(saved, value.At(resource.Addr()))
		}
	}
	return changed
}
