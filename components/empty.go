package components

import "github.com/tactus/tactus/internal/store"

// An index that a loaded file lacks stays, but its entities are gone.
func init() {
	store.EmptyWith(func(resource any) {
		if x, ok := resource.(interface{ emptyIfIs(resource any) }); ok {
			x.emptyIfIs(resource)
		}
	})
}

// emptyIfIs makes x as AddIndex did, unless resource is a user's struct that embeds x.
func (x *Index[T]) emptyIfIs(resource any) {
	if _, itself := resource.(*Index[T]); !itself || len(x.starts) == 0 {
		return
	}
	*x = Index[T]{lattice: x.lattice, starts: make([]uint32, len(x.starts))}
	f := newFinder(x.lattice)
	f.unbuilt.Store(true)
	x.finder.Store(f)
}
