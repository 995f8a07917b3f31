package run

import (
	"reflect"
	"slices"

	"github.com/tactus/tactus/internal/store"
)

// maxOriginEntities keeps Start from copying a scene that was built beforehand.
const maxOriginEntities = 100_000

// origin copies a scene ahead of its Startup systems, so that play mode can run
// them again with other parameters. It returns nil for a model that has no
// parameters or no such systems, and for a scene that cannot be copied.
func (r *Runtime) origin(st *store.Store) *store.Snapshot {
	if st == nil || st.Len() > maxOriginEntities {
		return nil
	}
	if !slices.ContainsFunc(st.Resources(), func(r reflect.Value) bool { return NamesParameters(r.Type().String()) }) ||
		r.names(func(s *System) bool { return s.phase() == Startup }) == nil {
		return nil
	}
	snapshot := new(store.Snapshot)
	if st.SnapshotInto(snapshot) != nil {
		return nil
	}
	return snapshot
}
