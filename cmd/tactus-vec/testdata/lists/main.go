// This program compares the loops over neighbour lists with their twins, in boxes of
// several kinds, while the entities move. It prints as the harness does.
package main

import (
	"context"
	"flag"
	"fmt"
	"hash/fnv"
	"log"
	"math/rand/v2"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/vec/twin"
)

type pair struct {
	name       string
	plain, vec func(near, far lists, out []result)
}

var (
	cases      []pair
	vectorRows int
	twinsOnly  = flag.Bool("twins", false, "do not compare with the Go funcs")
)

// countingNext takes the place of Pace.Next in the generated code.
func countingNext(pace *twin.Pace, at, done int) (int, int) {
	vectorRows += done
	return pace.Next(at, done)
}

func main() {
	flag.Parse()
	cube, square := components.Box{Max: components.Vec3{X: 8, Y: 8, Z: 8}}, components.Box{Min: components.Vec3{X: -9}, Max: components.Vec3{X: 9, Y: 30}}
	for _, c := range cases {
		hash := fnv.New64a()
		vectorRows = 0
		for _, grid := range []components.Grid{
			{Box: cube, Cell: 2, Wrap: true}, {Box: cube, Cell: 2}, {Box: square, Cell: 1, Wrap: true},
			{Box: cube, Cell: 2, Wrap: true, Walls: components.Axes{Y: true}},
		} {
			run(grid, func(r *phases.Rows, rows []components.Position) {
				near, far := components.Neighbours[label](r, 1), components.Neighbours[label](r, 2)
				got, want := make([]result, len(rows)), make([]result, len(rows))
				c.vec(near, far, got)
				c.plain(near, far, want)
				if fmt.Fprint(hash, got); !*twinsOnly && fmt.Sprint(got) != fmt.Sprint(want) {
					log.Fatalf("%s differs in %+v:\n%v, not\n%v", c.name, grid, got, want)
				}
			})
		}
		fmt.Printf("%s %016x %d\n", c.name, hash.Sum64(), vectorRows)
	}
}

// run takes a few steps, in which some entities lie on a lattice, some are in no index, and some die.
func run(grid components.Grid, compare func(*phases.Rows, []components.Position)) {
	scene, rng := ecs.NewScene(), rand.New(rand.NewPCG(1, 2))
	check(components.AddIndex[label](scene, grid))
	for i := range 150 {
		at := func(low, high float64) float64 {
			if i%4 == 0 {
				return low + float64(rng.IntN(8))
			}
			return low + float64(rng.Float64()*(high-low))
		}
		low, high := grid.Box.Min, grid.Box.Max
		p := components.Position{X: at(low.X, high.X), Y: at(low.Y, high.Y), Z: at(low.Z, high.Z)}
		if i%15 == 0 {
			scene.Spawn(p)
		} else {
			scene.Spawn(p, label{uint8(i % 3), rng.Float32(), [6]float64{1, rng.Float64(), 3, 4, 5, rng.Float64()}})
		}
	}
	rt := phases.NewSceneRuntime(phases.WithWorkers(1))
	rt.Add(phases.FixedUpdate, "index", components.Reindex[label]())
	rt.Add(phases.FixedUpdate, "compare", phases.Rows1(compare))
	rt.Add(phases.FixedUpdate, "move", phases.Rows1(func(r *phases.Rows, p []components.Position) {
		for i := range p {
			if p[i].X += 0.001; r.Rand(i).IntN(200) == 0 {
				r.Despawn(i)
			}
		}
	}))
	l := loop.New(rt, loop.DefaultSettings())
	check(l.Start(scene))
	check(l.Advance(context.Background(), 5))
	check(l.Stop())
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
