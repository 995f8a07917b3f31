package survey

import (
	"math"
	"slices"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/inspect/internal/layout"
	"github.com/tactus/tactus/internal/store"
)

// A network is looked at again after so many times as long as copying it and
// laying it out last took, and after shortestRest at the earliest.
const (
	restPerCopy   = 200
	restPerLayout = 50
	shortestRest  = time.Second / 2
)

// Layout is where the entities of a network are drawn. It never changes.
type Layout struct {
	graph
	points []layout.Point // of each node
	rest   time.Time      // when a next one may be made
}

// graph is a copy of a scene's entities and links.
type graph struct {
	entities []ecs.Entity // of each node, by id
	nodes    []int32      // of each id, plus one; zero for one that is not in use
	edges    []layout.Edge
}

// place returns where an entity is, or NaN for one that came after the layout.
func (l *Layout) place(e ecs.Entity) (x, y float64, found bool) {
	if l == nil || int(e.ID()) >= len(l.nodes) || l.nodes[e.ID()] == 0 || l.entities[l.nodes[e.ID()]-1] != e {
		return math.NaN(), math.NaN(), false
	}
	p := l.points[l.nodes[e.ID()]-1]
	return float64(p.X), float64(p.Y), true
}

// network keeps the layout of a scene whose entities have links but no positions.
type network struct {
	latest  atomic.Pointer[Layout]
	working atomic.Bool // a goroutine is making the next
	rest    time.Time   // when the scene may be copied again
	hurry   bool        // the run has jumped, so neither rest counts
	spare   graph       // memory for the next copy
}

// update begins a new layout in the background, if one is due and the network has changed.
func (n *network) update(inner *store.Store, tables []Table) {
	if n.working.Load() {
		return
	}
	began, old := time.Now(), n.latest.Load()
	if old != nil && !n.hurry && (began.Before(n.rest) || began.Before(old.rest)) {
		return
	}
	n.spare.copy(inner, tables)
	same := old != nil && slices.Equal(old.entities, n.spare.entities) && slices.Equal(old.edges, n.spare.edges)
	n.rest, n.hurry = began.Add(max(restPerCopy*time.Since(began), shortestRest)), false
	if same {
		return
	}
	next := &Layout{graph: n.spare}
	n.spare = graph{}
	n.working.Store(true)
	go func() {
		defer n.working.Store(false)
		next.arrange(old)
		n.latest.Store(next)
	}()
}

// arrange finds the points. It starts from those of old, if most links are as they were there.
func (l *Layout) arrange(old *Layout) {
	began := time.Now()
	if !l.resembles(old) {
		old = nil
	}
	l.points = make([]layout.Point, len(l.entities))
	for i, e := range l.entities {
		x, y, _ := old.place(e)
		l.points[i] = layout.Point{X: float32(x), Y: float32(y)}
	}
	layout.Place(l.points, l.edges)
	l.rest = time.Now().Add(restPerLayout * time.Since(began))
}

// resembles reports whether nine in ten of l's links are short in old.
func (l *Layout) resembles(old *Layout) bool {
	const longest = 3
	short := 0
	for _, edge := range l.edges {
		x0, y0, _ := old.place(l.entities[edge.From])
		x1, y1, _ := old.place(l.entities[edge.To])
		if math.Hypot(x1-x0, y1-y0) < longest {
			short++
		}
	}
	return short > len(l.edges)*9/10
}

// copy numbers the nodes by id, so that a move to another table changes nothing.
func (g *graph) copy(inner *store.Store, tables []Table) {
	byID := slices.Grow(g.entities[:0], inner.IDs())[:inner.IDs()]
	clear(byID)
	var batch [batchRows]ecs.Entity
	for _, t := range tables {
		for _, part := range t.parts {
			for row := 0; row < part.Len(); row += batchRows {
				entities := batch[:min(batchRows, part.Len()-row)]
				part.CopyEntities(entities, row)
				for _, e := range entities {
					byID[e.ID()] = e
				}
			}
		}
	}
	g.nodes = slices.Grow(g.nodes[:0], len(byID))[:len(byID)]
	clear(g.nodes)
	g.entities, g.edges = slices.DeleteFunc(byID, ecs.Entity.IsZero), g.edges[:0]
	for i, e := range g.entities {
		g.nodes[e.ID()] = int32(i + 1)
	}
	for _, kind := range inner.LinkTypes() {
		g.edges = slices.Grow(g.edges, kind.Len())
		for i, e := range g.entities {
			for other := range inner.Edges(kind, store.Out, e) {
				if to := g.nodes[other.ID()]; to > 0 {
					g.edges = append(g.edges, layout.Edge{From: int32(i), To: to - 1})
				}
			}
		}
	}
}
