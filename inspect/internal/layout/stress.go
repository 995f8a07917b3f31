package layout

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	maxPivotTerms = 1_500_000 // pairs of a node and a pivot, unless that leaves too few pivots
	minPivots     = 8
	epochs        = 20
	lastRate      = 0.02
	// Above this rate only pivots count: neighbours that are still far apart would fold the network.
	tuningRate = 1
)

// relax lays out one connected part.
func (g *graph) relax(points []Point, nodes []int32, pivotCount int, rng *rand.Rand) {
	slices.Sort(nodes) // neighbours often have near numbers, and so near memory
	pivots, hops := g.pivots(nodes, pivotCount)
	diameter := float32(slices.Max(hops))

	warm := g.scatter(points, nodes, diameter, rng)
	if len(nodes) == 1 {
		return
	}
	// A pivot stands for many nodes, but at full weight it would tear neighbours apart.
	weight := float32(math.Sqrt(float64(len(nodes)) / float64(len(pivots))))
	firstRate := float64(diameter * diameter)
	if warm {
		firstRate = tuningRate / 8.0
	}
	for epoch := range epochs {
		rate := float32(firstRate * math.Pow(lastRate/firstRate, float64(epoch)/(epochs-1)))
		for i, n := range nodes {
			p, first := points[n], rng.IntN(len(pivots))
			for k := range pivots {
				k += first
				if k >= len(pivots) {
					k -= len(pivots)
				}
				if d := hops[i*len(pivots)+k]; d > 1 {
					p.approach(points[pivots[k]], d, rate*weight/(d*d))
				}
			}
			if rate <= tuningRate {
				for _, other := range g.neighbours(n) {
					p.approach(points[other], 1, rate)
				}
			}
			points[n] = p
		}
	}
}

// scatter gives a first place to the nodes that have none, and reports whether
// most had one. In that case a new node starts beside a neighbour.
func (g *graph) scatter(points []Point, nodes []int32, width float32, rng *rand.Rand) (warm bool) {
	placed := func(n int32) bool { return !math.IsNaN(float64(points[n].X)) }
	fresh := slices.DeleteFunc(slices.Clone(nodes), placed)
	warm = len(fresh) < len(nodes)/2
	for _, n := range fresh {
		near, width := Point{}, width
		if i := slices.IndexFunc(g.neighbours(n), placed); warm && i >= 0 {
			near, width = points[g.neighbours(n)[i]], 1
		}
		points[n] = Point{near.X + width*(rng.Float32()-0.5), near.Y + width*(rng.Float32()-0.5)}
	}
	return warm
}

// approach moves p by the given share, up to a half, of the way to being at a distance from other.
func (p *Point) approach(other Point, distance, share float32) {
	dx, dy := p.X-other.X, p.Y-other.Y
	if now := float32(math.Sqrt(float64(dx*dx + dy*dy))); now > 0 {
		k := min(share, 0.5) * (distance - now) / now
		p.X, p.Y = p.X+k*dx, p.Y+k*dy
	}
}

// pivots picks nodes that are each as far as can be from those before, and
// returns them with the hops from each of the nodes, in turn, to each of them.
func (g *graph) pivots(nodes []int32, count int) (pivots []int32, hops []float32) {
	hops = make([]float32, len(nodes)*count)
	nearest := slices.Repeat([]int32{math.MaxInt32}, len(nodes))
	for k, farthest := 0, 0; k < count; k++ {
		for _, n := range nodes {
			g.hops[n] = unreached
		}
		pivots = append(pivots, nodes[farthest])
		g.search(nodes[farthest])
		for i, n := range nodes {
			hops[i*count+k], nearest[i] = float32(g.hops[n]), min(nearest[i], g.hops[n])
		}
		farthest = slices.Index(nearest, slices.Max(nearest))
	}
	return pivots, hops
}
