package network

import (
	"math"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/iterator"
	"gonum.org/v1/gonum/graph/simple"
)

// DirectedGraph is a [graph.WeightedDirected] whose nodes have the IDs 0, 1, 2
// and so on. It never changes, and lists nodes and edges in order of ID.
type DirectedGraph struct {
	weighted
	reverse adjacency
}

// UndirectedGraph is a [graph.WeightedUndirected] whose nodes have the IDs 0, 1,
// 2 and so on. It never changes, and lists nodes and edges in order of ID.
type UndirectedGraph struct{ weighted }

var (
	_ graph.WeightedDirected   = (*DirectedGraph)(nil)
	_ graph.WeightedUndirected = (*UndirectedGraph)(nil)
)

func newDirected(n int, arcs []arc) *DirectedGraph {
	reversed := make([]arc, len(arcs))
	for i, a := range arcs {
		reversed[i] = a.reversed()
	}
	return &DirectedGraph{weighted{newAdjacency(n, arcs, false), true}, newAdjacency(n, reversed, false)}
}

func newUndirected(n int, arcs []arc) *UndirectedGraph {
	return &UndirectedGraph{weighted{newAdjacency(n, arcs, true), false}}
}

// To returns the nodes that have an edge to the node id.
func (g *DirectedGraph) To(id int64) graph.Nodes { return targets(g.reverse.from(id)) }

// HasEdgeFromTo reports whether an edge leads from u to v.
func (g *DirectedGraph) HasEdgeFromTo(u, v int64) bool {
	_, found := g.adj.find(u, v)
	return found
}

// EdgeBetween returns the edge between x and y, or nil.
func (g *UndirectedGraph) EdgeBetween(x, y int64) graph.Edge { return g.Edge(x, y) }

// WeightedEdgeBetween returns the edge between x and y, or nil.
func (g *UndirectedGraph) WeightedEdgeBetween(x, y int64) graph.WeightedEdge {
	return g.WeightedEdge(x, y)
}

// weighted has the methods that both kinds of graph share.
type weighted struct {
	adj      adjacency
	directed bool
}

// Node returns the node with that ID, or nil.
func (g *weighted) Node(id int64) graph.Node {
	if !g.adj.has(id) {
		return nil
	}
	return simple.Node(id)
}

// Nodes returns all nodes.
func (g *weighted) Nodes() graph.Nodes {
	if g.adj.len() == 0 {
		return graph.Empty
	}
	return iterator.NewImplicitNodes(0, g.adj.len(), func(id int) graph.Node { return simple.Node(id) })
}

// From returns the nodes that an edge leads to from the node id.
func (g *weighted) From(id int64) graph.Nodes { return targets(g.adj.from(id)) }

// HasEdgeBetween reports whether an edge joins x and y, in either direction.
func (g *weighted) HasEdgeBetween(x, y int64) bool {
	_, forth := g.adj.find(x, y)
	_, back := g.adj.find(y, x)
	return forth || back
}

// Edge returns the edge from u to v, or nil.
func (g *weighted) Edge(u, v int64) graph.Edge { return g.WeightedEdge(u, v) }

// WeightedEdge returns the edge from u to v, or nil.
func (g *weighted) WeightedEdge(u, v int64) graph.WeightedEdge {
	if a, found := g.adj.find(u, v); found {
		return a.edge()
	}
	return nil
}

// Weight returns the weight of the edge from u to v. If there is none, it returns
// 0 from a node to itself, and otherwise +Inf and false.
func (g *weighted) Weight(u, v int64) (w float64, ok bool) {
	if a, found := g.adj.find(u, v); found {
		return a.weight, true
	}
	if u == v {
		return 0, true
	}
	return math.Inf(1), false
}

// Edges returns each edge once.
func (g *weighted) Edges() graph.Edges {
	var edges []graph.Edge
	for _, e := range graph.WeightedEdgesOf(g.WeightedEdges()) {
		edges = append(edges, e)
	}
	if edges == nil {
		return graph.Empty
	}
	return iterator.NewOrderedEdges(edges)
}

// WeightedEdges returns each edge once.
func (g *weighted) WeightedEdges() graph.WeightedEdges {
	var edges []graph.WeightedEdge
	for _, a := range g.adj.arcs {
		if g.directed || a.from <= a.to {
			edges = append(edges, a.edge())
		}
	}
	if edges == nil {
		return graph.Empty
	}
	return iterator.NewOrderedWeightedEdges(edges)
}

func (a arc) edge() graph.WeightedEdge {
	return simple.WeightedEdge{F: simple.Node(a.from), T: simple.Node(a.to), W: a.weight}
}

func targets(arcs []arc) graph.Nodes {
	if len(arcs) == 0 {
		return graph.Empty
	}
	return iterator.NewImplicitNodes(0, len(arcs), func(i int) graph.Node { return simple.Node(arcs[i].to) })
}
