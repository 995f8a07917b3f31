package space_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/space"
)

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

// once runs a system for one step.
func once(scene *ecs.Scene, system phases.System) {
	rt := phases.NewSceneRuntime()
	rt.Add(phases.FixedUpdate, "system", system)
	l := loop.New(rt, loop.DefaultSettings())
	must(0, l.Start(scene))
	must(0, l.Advance(context.Background(), 1))
	must(0, l.Stop())
}

func ExampleLattice() {
	tube := space.Lattice{Width: 10, Height: 10, WrapX: true}
	corner := space.Cell{X: 0, Y: 0}
	fmt.Println(tube.Step(corner, -1, 0))
	fmt.Println(tube.Step(corner, 0, -1))
	fmt.Println(slices.Collect(tube.Around(corner, 1, space.Diamond)))
	// Output:
	// {9 0} true
	// {0 0} false
	// [{9 0} {1 0} {0 1}]
}

func ExampleAddGrid() {
	scene, rng := ecs.NewScene(), rand.New(rand.NewPCG(1, 2))

	grid, err := space.AddGrid[Ground](scene, space.Lattice{Width: 50, Height: 50}, 1)
	if err != nil {
		log.Fatal(err)
	}
	ant := scene.Spawn(Ant{})
	home, _ := grid.RandomEmpty(rng)
	grid.Move(ant, home)

	fmt.Println(*ecs.Get[space.Cell](scene, ant) == home, grid.Move(scene.Spawn(Ant{}), home))
	scene.Despawn(ant)
	fmt.Println(grid.At(home))
	// Output:
	// true false
	// []
}

func ExampleClaim() {
	scene, rt := ecs.NewScene(), phases.NewSceneRuntime()
	grid := must(space.AddGrid[Ground](scene, space.Lattice{Width: 3, Height: 1}, 1))
	grid.Move(scene.Spawn(Ant{}), space.Cell{X: 0})
	grid.Move(scene.Spawn(Ant{}), space.Cell{X: 2})

	wander := phases.Job1(func(j *phases.Job, at []space.Cell) {
		lattice, rng := phases.ReadResource[space.Grid[Ground]](j.Rows).Lattice(), j.Streams()
		for i := range at {
			to, _ := lattice.Step(at[i], rng[i].IntN(3)-1, rng[i].IntN(3)-1)
			space.Claim[Ground](j, i, to)
		}
	})
	rt.Add(phases.FixedUpdate, "sort", space.SortByCell(), phases.Every(50))
	rt.Add(phases.FixedUpdate, "wander", wander)

	l := loop.New(rt, loop.DefaultSettings())
	must(0, l.Start(scene))
	must(0, l.Advance(context.Background(), 100))
	must(0, l.Stop())
	fmt.Println(grid.Count(space.Cell{X: 0}), grid.Count(space.Cell{X: 1}), grid.Count(space.Cell{X: 2}))
	// Output: 0 1 1
}

func ExampleLattice_Path() {
	scene, lattice := ecs.NewScene(), space.Lattice{Width: 3, Height: 2}
	terrain, way := must(space.AddField[float64](scene, lattice)), must(space.AddField[float32](scene, lattice))
	copy(terrain.Values(), []float64{1, math.Inf(1), 1, 1, 5, 1})
	home, well := space.Cell{X: 0}, space.Cell{X: 2}

	cost := func(c space.Cell) float64 { return *terrain.At(c) }
	path, found := lattice.Path(home, well, space.Square, cost)
	space.Distances(way, space.Square, cost, well)

	fmt.Println(path, found)
	fmt.Println(way.Row(0), way.Row(1))
	// Output:
	// [{0 1} {1 1} {2 1} {2 0}] true
	// [8 +Inf 0] [7 2 1]
}

func ExampleCells() {
	scene := ecs.NewScene()
	scent := must(space.AddField[Scent](scene, space.Lattice{Width: 3, Height: 2}))
	*scent.At(space.Cell{X: 1, Y: 0}) = 8

	fade := space.Cells(func(_ *space.Line, cells []Scent) {
		for x := range cells {
			cells[x] *= 0.5
		}
	})
	once(scene, fade)
	fmt.Println(scent.Row(0))
	// Output: [0 4 0]
}

func ExampleStencil() {
	type Alive int8
	scene := ecs.NewScene()
	board := must(space.AddField[Alive](scene, space.Lattice{Width: 3, Height: 3}))
	copy(board.Row(1), []Alive{1, 1, 1})

	life := space.Stencil(func(_ *space.Line, next, up, mid, down []Alive) {
		for x := range next {
			n := up[x] + up[x+1] + up[x+2] + mid[x] + mid[x+2] + down[x] + down[x+1] + down[x+2]
			if n == 3 {
				next[x] = 1
			} else if n != 2 {
				next[x] = 0
			}
		}
	})
	once(scene, life)
	fmt.Println(board.Row(0), board.Row(1), board.Row(2))
	// Output: [0 1 0] [0 1 0] [0 1 0]
}

func ExampleDiffuse() {
	scene := ecs.NewScene()
	scent := must(space.AddField[Scent](scene, space.Lattice{Width: 3, Height: 2}))
	*scent.At(space.Cell{}) = 16

	once(scene, space.Diffuse[Scent](0.5))
	fmt.Println(scent.Row(0), scent.Row(1))
	// Output: [13 1 0] [1 1 0]
}

func ExampleDiffuseBy() {
	type Params struct{ Diffusion float64 }
	scene := ecs.NewScene()
	ecs.SetResource(scene, Params{Diffusion: 1})
	scent := must(space.AddField[Scent](scene, space.Lattice{Width: 3, Height: 1}))
	*scent.At(space.Cell{X: 1}) = 8

	once(scene, space.DiffuseBy[Scent](func(line *space.Line) float64 { return space.ReadResource[Params](line).Diffusion }))
	fmt.Println(scent.Row(0))
	// Output: [1 6 1]
}

func ExampleDeposit() {
	scene := ecs.NewScene()
	scent := must(space.AddField[Scent](scene, space.Lattice{Width: 3, Height: 1}))
	ecs.SpawnMany1(scene, 5, func(i int, at *space.Cell) { at.X = i % 2 })

	mark := phases.Job1(func(j *phases.Job, at []space.Cell) {
		for i := range at {
			space.Deposit(j, i, at[i], Scent(1))
		}
	})
	once(scene, mark)
	fmt.Println(scent.Row(0))
	// Output: [3 2 0]
}
