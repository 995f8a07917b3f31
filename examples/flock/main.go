// Flock is Craig Reynolds's boids: birds that see only their neighbours, and yet
// fly as flocks. It prints how aligned they are after each step, as CSV.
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
)

func main() {
	p := defaults
	flag.IntVar(&p.Birds, "birds", p.Birds, "number of birds")
	flag.Float64Var(&p.Size, "size", p.Size, "side of the field")
	flag.Float64Var(&p.Vision, "vision", p.Vision, "how far a bird sees")
	flag.Float64Var(&p.Separation, "separation", p.Separation, "distance that birds keep")
	flag.Float64Var(&p.Cohere, "cohere", p.Cohere, "pull towards the birds in sight")
	flag.Float64Var(&p.Separate, "separate", p.Separate, "push from birds too near")
	flag.Float64Var(&p.Match, "match", p.Match, "weight of the headings in sight")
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

// sampled starts the model with its column attached.
func sampled(csv io.Writer, every int, p Params, opts ...phases.RuntimeOption) (*loop.RuntimeLoop, error) {
	rt := phases.NewSceneRuntime(opts...)
	if err := sample.Write(csv, rt, every, sample.Value("alignment", alignment)); err != nil {
		return nil, err
	}
	return model(p, rt)
}

// alignment is 1 if all birds fly the same way, and near 0 if they fly every way.
func alignment(s *ecs.Scene) float64 {
	var sum Vec3
	ecs.Each1(s, func(_ ecs.Entity, v *Velocity) { sum = sum.Add(Vec3(*v)) })
	return sum.Len() / (speed * float64(s.Len()))
}
