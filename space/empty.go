package space

import "github.com/tactus/tactus/internal/store"

// A grid that a loaded file lacks stays, but its entities are gone.
func init() {
	store.EmptyWith(func(resource any) {
		if grid, ok := resource.(interface{ ownLayer(resource any) *layer }); ok && grid.ownLayer(resource) != nil {
			grid.ownLayer(resource).empty()
		}
	})
}
