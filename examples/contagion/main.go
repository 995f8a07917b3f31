// Contagion is a virus on a small-world network: people catch it from their
// acquaintances, get well, and may become resistant. After each step it prints,
// as CSV, how many are in each state.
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
	flag.IntVar(&p.People, "people", p.People, "number of people")
	flag.IntVar(&p.Degree, "degree", p.Degree, "acquaintances that each has, an even number")
	flag.Float64Var(&p.Rewire, "rewire", p.Rewire, "share of acquaintances who are not next door")
	flag.IntVar(&p.Outbreak, "outbreak", p.Outbreak, "people infected at the start")
	flag.Float64Var(&p.Spread, "spread", p.Spread, "chance in a step that an infected acquaintance passes it on")
	flag.Float64Var(&p.Recovery, "recovery", p.Recovery, "chance in a step of getting well")
	flag.Float64Var(&p.Resistance, "resistance", p.Resistance, "chance of being resistant after that")
	steps := flag.Int("steps", 100, "steps to run")
	seed := flag.Uint64("seed", 1, "random seed")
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

	if _, err := run(os.Stdout, p, *steps, phases.WithSeed(*seed)); err != nil {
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
	if err := sample.Write(csv, rt, every, count("susceptible", susceptible), count("infected", infected), count("resistant", resistant)); err != nil {
		return nil, err
	}
	return model(p, rt)
}

// count does what sample.CountIf does, without a call for each person.
func count(name string, state Health) sample.Column {
	return sample.Value(name, func(s *ecs.Scene) (people int) {
		ecs.Columns1(s, func(_ ecs.Table, health []Health) {
			n := 0
			for _, h := range health {
				if h == state {
					n++
				}
			}
			people += n
		})
		return people
	})
}
