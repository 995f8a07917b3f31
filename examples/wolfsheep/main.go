// Wolfsheep is Uri Wilensky's predators and prey: sheep eat grass, wolves eat
// sheep, and both breed and starve. It prints their numbers after each step, as CSV.
package main

import (
	"context"
	"errors"
	"flag"
	"io"
	"log"
	"os"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/inspect"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/sample"
	"github.com/tactus/tactus/space"
)

func main() {
	p := defaults
	flag.IntVar(&p.Size, "size", p.Size, "side of the grid")
	flag.IntVar(&p.Sheep, "sheep", p.Sheep, "sheep at the start")
	flag.IntVar(&p.Wolves, "wolves", p.Wolves, "wolves at the start")
	flag.Float64Var(&p.SheepBirths, "sheep-births", p.SheepBirths, "chance that a sheep breeds in a step")
	flag.Float64Var(&p.WolfBirths, "wolf-births", p.WolfBirths, "chance that a wolf breeds in a step")
	flag.Float64Var(&p.SheepFood, "sheep-food", p.SheepFood, "energy that a sheep gets from grass")
	flag.Float64Var(&p.WolfFood, "wolf-food", p.WolfFood, "energy that a wolf gets from a sheep")
	flag.IntVar(&p.Regrowth, "regrowth", p.Regrowth, "steps that grass takes to grow")
	steps := flag.Int("steps", 100, "steps to run")
	seed := flag.Uint64("seed", 1, "random seed")
	picture := flag.String("png", "", "draw the last step to this `file`")
	inspecting := flag.Bool("inspect", false, "play it in the browser instead")
	address := flag.String("inspect-addr", "", "play it in the browser at this `address`, such as :8080")
	flag.Parse()

	if *inspecting || *address != "" {
		l, err := sampled(io.Discard, 0, p, phases.WithSeed(*seed))
		if err != nil {
			log.Fatal(err)
		}
		log.Fatal(inspect.Run(context.Background(), l, *address))
	}

	scene, err := run(os.Stdout, p, *steps, phases.WithSeed(*seed))
	if err == nil && *picture != "" {
		err = draw(*picture, scene, p)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(csv io.Writer, p Params, steps int, opts ...phases.RuntimeOption) (*ecs.Scene, error) {
	l, err := sampled(csv, 1, p, opts...)
	if err != nil {
		return nil, err
	}
	return l.Scene(), errors.Join(l.Advance(context.Background(), steps), l.Stop())
}

// sampled starts the model with its columns attached.
func sampled(csv io.Writer, every int, p Params, opts ...phases.RuntimeOption) (*loop.RuntimeLoop, error) {
	rt := phases.NewSceneRuntime(opts...)
	if err := sample.Write(csv, rt, every,
		sample.Count("sheep", ecs.With[Sheep]()), sample.Count("wolves", ecs.With[Wolf]()), sample.Value("grass", grown)); err != nil {
		return nil, err
	}
	return model(p, rt)
}

// grown counts the cells that have grass.
func grown(s *ecs.Scene) (cells int) {
	full := ecs.Resource[Params](s).Regrowth
	for _, grass := range ecs.Resource[space.Field[Grass]](s).Values() {
		if int(grass) >= full {
			cells++
		}
	}
	return cells
}
