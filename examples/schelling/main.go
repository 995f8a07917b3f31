// Schelling is Thomas Schelling's model of segregation: agents who would be
// content in a minority still end up apart. After each step it prints, as CSV,
// the share of agents who are content, and of their neighbours who are like them.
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
	flag.IntVar(&p.Agents, "agents", p.Agents, "number of agents")
	flag.IntVar(&p.Size, "size", p.Size, "side of the town")
	flag.IntVar(&p.Radius, "radius", p.Radius, "how far away a neighbour may live")
	flag.IntVar(&p.Wanted, "wanted", p.Wanted, "like neighbours that make an agent content")
	steps := flag.Int("steps", 20, "steps to run")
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
	if err := sample.Write(csv, rt, every, sample.Value("content", content), sample.Value("alike", alike)); err != nil {
		return nil, err
	}
	return model(p, rt)
}

// content is the share of agents who have the like neighbours that they want.
func content(s *ecs.Scene) float64 {
	n, wanted, around := 0, ecs.Resource[Params](s).Wanted, ecs.Resource[space.Field[Neighbours]](s)
	ecs.Columns2(s, func(_ ecs.Table, at []space.Cell, own []Colour) {
		for i := range at {
			if int(around.At(at[i])[own[i]]) >= wanted {
				n++
			}
		}
	})
	return float64(n) / float64(s.Len())
}

// alike is the share of neighbouring pairs that have the same colour.
func alike(s *ecs.Scene) float64 {
	like, all, around := 0, 0, ecs.Resource[space.Field[Neighbours]](s)
	ecs.Columns2(s, func(_ ecs.Table, at []space.Cell, own []Colour) {
		for i := range at {
			n := around.At(at[i])
			like, all = like+int(n[own[i]]), all+int(n[0]+n[1])
		}
	})
	return float64(like) / float64(all)
}
