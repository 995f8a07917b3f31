package space

import (
	"reflect"
	"sync"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/store"
)

// Grids hear of despawns through the store, and not from AddGrid, because a
// restore can bring a grid into a scene that never called that.
func init() {
	store.Extend(store.Extension{
		Component: reflect.TypeFor[Cell](),
		Removed: func(st *store.Store, e ecs.Entity, _ column.Cell) {
			if g := gridsOf(st); g != nil {
				g.release(e)
			}
		},
		Restored: attachGrids,
		Settle:   settleGrids,
		Audit:    auditGrids,
	})
}

// grids is a resource that lists a scene's grids, so that a despawn need not search for them.
type grids struct {
	ecs.Transient
	layers   []*layer
	bindings []*binding // of the layers, and then spare ones

	// The grids share this memory, which outlasts a restore.
	settlement settlement
	ranks      ranks
	lists      listPool
	abridged   []ecs.Entity
}

func layersOf(st *store.Store) []*layer {
	if g := gridsOf(st); g != nil {
		return g.layers
	}
	return nil
}

func gridsOf(st *store.Store) *grids {
	g, _ := st.Resource(reflect.TypeFor[grids]()).(*grids)
	return g
}

// release takes e out of the cell that it is in, if any.
func (g *grids) release(e ecs.Entity) {
	for _, l := range g.layers {
		if index := l.placeOf(e); index != nowhere {
			l.leave(l.binding.Load(), e.ID(), index)
			return
		}
	}
}

// A binding ties a layer to the scene that has it.
type binding struct {
	store *store.Store
	grids *grids
	cell  *store.Component // nil until it is needed

	lending      sync.Mutex // Grid.At only reads, as far as its callers can tell
	loans        []loan     // by crowd
	throngs      map[*slot]*throng
	longSearches int // since a throng was last opened, or would have been in vain
}

func (b *binding) component() *store.Component {
	if b.cell == nil {
		b.cell = b.store.Register(reflect.TypeFor[Cell]())
	}
	return b.cell
}

// attachGrids lists and binds the grids that are among the store's resources now.
// It allocates only for more grids than there were.
func attachGrids(st *store.Store) {
	g := gridsOf(st)
	if g != nil {
		for _, l := range g.layers {
			l.binding.Store(nil)
		}
		clear(g.layers)
		g.layers = g.layers[:0]
	}
	for resource := range st.ResourcePointers {
		grid, ok := resource.(interface{ ownLayer(resource any) *layer })
		if !ok || grid.ownLayer(resource) == nil {
			continue
		}
		if g == nil {
			g = &grids{settlement: settlement{store: st}}
			st.AddResource(reflect.TypeFor[grids](), g)
		}
		g.bind(st, grid.ownLayer(resource))
	}
	st.DespawnsShow.Store(g != nil && len(g.layers) > 0)
}

func (g *grids) bind(st *store.Store, l *layer) {
	if len(g.bindings) == len(g.layers) {
		g.bindings = append(g.bindings, new(binding))
	}
	b := g.bindings[len(g.layers)]
	*b = binding{store: st, grids: g, loans: b.loans[:0]}
	l.binding.Store(b)
	g.layers = append(g.layers, l)
}

// ownLayer returns g's layer if resource is g, and nil if it is a user's struct that embeds g.
func (g *Grid[K]) ownLayer(resource any) *layer {
	if _, ok := resource.(*Grid[K]); !ok {
		return nil
	}
	return &g.layer
}

// writable returns the layer's binding, and panics if the layer may not change now.
func (l *layer) writable() *binding {
	b := l.binding.Load()
	if b == nil {
		panic("space: this Grid is no resource of a scene; make one with AddGrid, and get it with ecs.Resource where you need it")
	}
	if b.store.ReadOnly() {
		panic("space: a Grid cannot change inside a Rows func, a job or a system over a field, which run on many workers; " +
			"move with space.Claim in a job, or in a plain system")
	}
	return b
}
