package network

import (
	"cmp"
	"slices"
)

// An arc leads from one node to another, by their numbers.
type arc struct {
	from, to int32
	weight   float64
}

// An adjacency holds arcs in order of source and then of target, with no pair twice.
type adjacency struct {
	arcs   []arc
	starts []int // the arcs from node u are arcs[starts[u]:starts[u+1]]
}

// newAdjacency sorts arcs among n nodes. With bothWays, it adds the reverse of
// each. Of several arcs between the same nodes, the lightest stays.
func newAdjacency(n int, arcs []arc, bothWays bool) adjacency {
	ends := make([]int, n+1)
	for _, a := range arcs {
		ends[a.from+1]++
		if bothWays {
			ends[a.to+1]++
		}
	}
	for u := range n {
		ends[u+1] += ends[u]
	}
	sorted := make([]arc, ends[n])
	place := func(a arc) {
		sorted[ends[a.from]] = a
		ends[a.from]++
	}
	for _, a := range arcs {
		place(a)
		if bothWays {
			place(a.reversed())
		}
	}
	adj := adjacency{arcs: sorted[:0], starts: make([]int, n+1)}
	start := 0
	for u, end := range ends[:n] {
		row := sorted[start:end]
		slices.SortFunc(row, func(a, b arc) int { return cmp.Or(int(a.to-b.to), cmp.Compare(a.weight, b.weight)) })
		adj.arcs = append(adj.arcs, slices.CompactFunc(row, func(a, b arc) bool { return a.to == b.to })...)
		adj.starts[u+1], start = len(adj.arcs), end
	}
	return adj
}

func (a arc) reversed() arc { return arc{a.to, a.from, a.weight} }

func (adj adjacency) len() int { return len(adj.starts) - 1 }

func (adj adjacency) has(u int64) bool { return u >= 0 && u < int64(adj.len()) }

// from returns the arcs from u, which need not be a node.
func (adj adjacency) from(u int64) []arc {
	if !adj.has(u) {
		return nil
	}
	return adj.arcs[adj.starts[u]:adj.starts[u+1]]
}

func (adj adjacency) find(u, v int64) (arc, bool) {
	row := adj.from(u)
	i, found := slices.BinarySearchFunc(row, v, func(a arc, v int64) int { return cmp.Compare(int64(a.to), v) })
	if !found {
		return arc{}, false
	}
	return row[i], true
}
