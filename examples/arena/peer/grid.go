package peer

import (
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/tactus/tactus/examples/arena/internal/battle"
)

// grid is a neighbour index cut to this game: two dimensions, no wrapping, a
// constant cell, and loops that are written out where they are used.
type grid struct {
	across   int
	starts   []int32 // cell c is entries[starts[c]:starts[c+1]]
	entries  []entry
	unsorted []entry
}

type entry struct {
	vec2
	entity ark.Entity
	cell   int32
	team   battle.Team
}

func newGrid(side float64) grid {
	across := int(side/battle.IndexCell) + 1
	return grid{across: across, starts: make([]int32, across*across+1)}
}

func (g *grid) cellOf(x float64) int { return min(max(int(x*(1.0/battle.IndexCell)), 0), g.across-1) }

func (g *grid) clear() {
	clear(g.starts)
	g.unsorted = g.unsorted[:0]
}

func (g *grid) add(e ark.Entity, p vec2, team battle.Team) {
	cell := g.cellOf(p.y)*g.across + g.cellOf(p.x)
	g.starts[cell]++
	g.unsorted = append(g.unsorted, entry{p, e, int32(cell), team})
}

func (g *grid) sort() {
	starts, end := g.starts, int32(0)
	for cell, n := range starts {
		end += n
		starts[cell] = end
	}
	entries := slices.Grow(g.entries[:0], len(g.unsorted))[:len(g.unsorted)]
	for i := range g.unsorted {
		e := &g.unsorted[i]
		starts[e.cell]--
		entries[starts[e.cell]] = *e
	}
	g.entries = entries
}

// nobody is the team to pass to closest to accept both.
const nobody = 2

// closest returns the nearest entry within radius that is not of the team, or nil.
func (g *grid) closest(p vec2, radius float64, team battle.Team) (best *entry) {
	if radius > 2*battle.IndexCell {
		best = g.closest(p, battle.IndexCell, team)
		if best != nil {
			return best
		}
	}
	least := radius * radius
	left, right := g.cellOf(p.x-radius), g.cellOf(p.x+radius)+1
	for y, last := g.cellOf(p.y-radius), g.cellOf(p.y+radius); y <= last; y++ {
		run := g.entries[g.starts[y*g.across+left]:g.starts[y*g.across+right]]
		for i := range run {
			if e := &run[i]; e.team != team {
				if d2 := e.sub(p).square(); d2 <= least {
					best, least = e, d2
				}
			}
		}
	}
	return best
}

// push sums the offsets of the entries within an elbow, without a branch.
func (g *grid) push(p vec2) (x, y int64) {
	left, right := g.cellOf(p.x-battle.Elbow), g.cellOf(p.x+battle.Elbow)+1
	for row, last := g.cellOf(p.y-battle.Elbow), g.cellOf(p.y+battle.Elbow); row <= last; row++ {
		run := g.entries[g.starts[row*g.across+left]:g.starts[row*g.across+right]]
		for i := range run {
			d := run[i].sub(p)
			var near int64
			if d.square() <= battle.Elbow*battle.Elbow {
				near = 1
			}
			x, y = x+near*battle.Grains(d.x), y+near*battle.Grains(d.y)
		}
	}
	return x, y
}

type vec2 struct{ x, y float64 }

func flat[V ~struct{ X, Y, Z float64 }](v V) vec2 { return vec2{battle.Vec3(v).X, battle.Vec3(v).Y} }

func (v vec2) add(w vec2) vec2      { return vec2{v.x + w.x, v.y + w.y} }
func (v vec2) sub(w vec2) vec2      { return vec2{v.x - w.x, v.y - w.y} }
func (v vec2) scale(k float64) vec2 { return vec2{float64(v.x * k), float64(v.y * k)} }
func (v vec2) square() float64      { return float64(v.x*v.x) + float64(v.y*v.y) }
