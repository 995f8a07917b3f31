package loop

import (
	"reflect"
	"slices"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/store"
	"github.com/tactus/tactus/phases"
)

// maxOriginEntities keeps Start from copying a scene that was built beforehand.
const maxOriginEntities = 100_000

// origin copies a scene ahead of its Startup systems, so that play mode can run
// them again with other parameters. It returns nil for a model that has no
// parameters or no such systems, and for a scene that cannot be copied.
func (l *RuntimeLoop) origin(scene *ecs.Scene) *store.Snapshot {
	if scene == nil || scene.Len() > maxOriginEntities {
		return nil
	}
	inner := seam.Open(scene)
	if !slices.ContainsFunc(inner.Resources(), func(r reflect.Value) bool { return run.NamesParameters(r.Type().String()) }) ||
		!slices.ContainsFunc(l.runtime.Profile().Systems, func(s phases.SystemProfile) bool { return s.Phase == phases.Startup }) {
		return nil
	}
	snapshot := new(store.Snapshot)
	if inner.SnapshotInto(snapshot) != nil {
		return nil
	}
	return snapshot
}
