package main

import (
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/space"
)

// Distance is the floor field: how far it is from a cell to the nearest exit.
type Distance float32

// Gait is a walker, which also has a space.Cell.
type Gait bool

// A walker queues when others stand in all the cells that are nearer to an exit.
const (
	Walking Gait = false
	Queuing Gait = true
)

func (g Gait) String() string {
	if g == Queuing {
		return "queuing (orange)"
	}
	return "walking (blue)"
}

// walk has each walker ask for the free cell around it that seems nearest to an
// exit. Where several ask for one, a lot decides. Those in an exit leave.
func walk(j *phases.Job, at []space.Cell, gait []Gait) {
	grid, way := phases.ReadResource[space.Grid[Ground]](j.Rows), phases.ReadResource[space.Field[Distance]](j.Rows)
	doubt, rng := Distance(phases.ReadResource[Params](j.Rows).Doubt), j.Streams()
	for i := range at {
		here := *way.At(at[i])
		if here == 0 {
			j.Despawn(i)
			continue
		}
		best, least := at[i], here+Distance(doubt/2)
		gait[i] = Queuing
		for to := range grid.Lattice().Around(at[i], 1, space.Square) {
			if grid.Count(to) > 0 {
				continue
			}
			if *way.At(to) < here {
				gait[i] = Walking
			}
			// The conversion keeps the product from fusing with the sum on some processors.
			if seems := *way.At(to) + Distance(doubt*Distance(rng[i].Float32())); seems < least {
				best, least = to, seems
			}
		}
		space.Claim[Ground](j, i, best)
	}
}
