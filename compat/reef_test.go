package compat_test

import (
	"github.com/tactus/tactus/compat/internal/current"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/space"
)

type (
	// Fish lives on the grid of the reef.
	Fish struct{ Fat float64 }
	// Reef names the grid.
	Reef struct{}
	// Algae is a field.
	Algae float64
	// Follows is a link from a fish to its mother.
	Follows struct{ Since uint64 }
	// Tide is a state.
	Tide uint8
	// Turn is the delayed event that changes the tide.
	Turn struct{ To Tide }
	// Catch is a resource that depends on the order of everything.
	Catch struct{ Digest uint64 }
)

const (
	ebb Tide = iota
	flood
)

var reefLattice = space.Lattice{Width: 12, Height: 10, WrapX: true}

// startReef starts a run with jobs, links, a grid, a field, states, delayed events and a twin.
func startReef(rt *phases.SceneRuntime, fish int) (*loop.RuntimeLoop, error) {
	s := ecs.NewScene()
	ecs.SetResource(s, Catch{})
	ecs.SetResource(s, ebb)
	ecs.Register[Follows](s)
	rt.AddFunc(phases.Startup, "stock", func(c *phases.Context) error { return stockReef(c, fish) })
	rt.Add(phases.FixedUpdate, "turn", phases.On(func(c *phases.Context, turn Turn) error {
		ecs.SetResource(c.Scene, turn.To)
		return nil
	}))
	rt.Add(phases.FixedUpdate, "slack", phases.OnExit(flood, func(c *phases.Context) error { return tally(c, 1) }))
	rt.Add(phases.FixedUpdate, "fall", phases.OnEnter(ebb, turnTo(flood)))
	rt.Add(phases.FixedUpdate, "rise", phases.OnEnter(flood, turnTo(ebb)))
	rt.Add(phases.FixedUpdate, "carry", phases.Rows1(current.CarryVec))
	rt.Add(phases.FixedUpdate, "swim", phases.Sees[Fish](phases.Job2(swim)))
	rt.Add(phases.FixedUpdate, "breed", phases.Job1(breed), phases.InState(flood))
	rt.Add(phases.FixedUpdate, "starve", phases.Rows1(func(r *phases.Rows, f []Fish) {
		for i := range f {
			f[i].Fat -= r.Rand(i).Float64()
			if f[i].Fat < 0 {
				r.Despawn(i)
			}
		}
	}))
	rt.Add(phases.FixedUpdate, "spread", space.Diffuse[Algae](0.25))
	rt.Add(phases.FixedUpdate, "mourn", phases.On(func(c *phases.Context, gone phases.Removed[Fish]) error {
		return tally(c, uint64(gone.Entity.ID()))
	}))
	l := loop.New(rt, loop.DefaultSettings())
	return l, l.Start(s)
}

func stockReef(c *phases.Context, fish int) error {
	if _, err := space.AddField[Algae](c.Scene, reefLattice); err != nil {
		return err
	}
	grid, err := space.AddGrid[Reef](c.Scene, reefLattice, 2)
	if err != nil {
		return err
	}
	for i := range fish {
		grid.Move(c.Scene.Spawn(Fish{Fat: float64(5 + i%9)}, current.Drifter{Speed: float64(i*7 - 3)}), reefLattice.Random(c.Rand()))
	}
	return nil
}

func tally(c *phases.Context, n uint64) error {
	catch := ecs.Resource[Catch](c.Scene)
	catch.Digest = catch.Digest*31 + n + c.Step
	return nil
}

func turnTo(next Tide) func(c *phases.Context) error {
	return func(c *phases.Context) error {
		c.EmitAfter(uint64(4+c.Rand().IntN(6)), Turn{next})
		return nil
	}
}

type move struct {
	fish ecs.Entity
	to   space.Cell
}

func moveOnReef(c *phases.Context, m move) {
	ecs.Resource[space.Grid[Reef]](c.Scene).Move(m.fish, m.to)
}

func swim(j *phases.Job, f []Fish, at []space.Cell) {
	algae := phases.ReadResource[space.Field[Algae]](j.Rows)
	for i := range f {
		f[i].Fat += min(float64(*algae.At(at[i])), 0.5)
		for mother := range phases.Targets[Follows](j, j.Entity(i)) {
			if phases.Get[Fish](j, mother).Fat > f[i].Fat {
				phases.Change(j, i, mother, 0.125, func(m *Fish, fed float64) { m.Fat -= fed })
			}
		}
		space.Deposit(j, i, at[i], Algae(j.Rand(i).Float64()/16))
		if to, ok := reefLattice.Step(at[i], j.Rand(i).IntN(3)-1, j.Rand(i).IntN(3)-1); ok {
			phases.Defer(j, i, move{j.Entity(i), to}, moveOnReef)
		}
	}
}

func breed(j *phases.Job, f []Fish) {
	for i := range f {
		if j.Rand(i).IntN(20) == 0 {
			phases.Spawn2(j, i, Fish{Fat: 4}, current.Drifter{Speed: f[i].Fat})
			phases.Link(j, i, j.Spawned(i), j.Entity(i), Follows{Since: j.Step})
		}
	}
}
