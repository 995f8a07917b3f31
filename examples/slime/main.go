// Slime is Jeff Jones's model of the mould Physarum: agents lay a trail that
// diffuses, turn towards it, and so weave a network of veins. After each step it
// prints, as CSV, how unevenly the trail is spread.
package main

import (
	"context"
	"errors"
	"flag"
	"io"
	"log"
	"math"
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
	flag.IntVar(&p.Size, "size", p.Size, "side of the dish")
	flag.IntVar(&p.Agents, "agents", p.Agents, "number of agents")
	flag.Float64Var(&p.SensorDistance, "sensor-distance", p.SensorDistance, "how far ahead an agent smells, in cells")
	flag.Float64Var(&p.SensorAngle, "sensor-angle", p.SensorAngle, "how far to each side it smells, in radians")
	flag.Float64Var(&p.Turn, "turn", p.Turn, "how far it turns in a step, in radians")
	flag.Float64Var(&p.Diffusion, "diffusion", p.Diffusion, "share of the trail that spreads in a step")
	flag.Float64Var(&p.Evaporation, "evaporation", p.Evaporation, "share of the trail that vanishes in a step")
	steps := flag.Int("steps", 150, "steps to run")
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
	if err := sample.Write(csv, rt, every, sample.Value("contrast", contrast)); err != nil {
		return nil, err
	}
	return model(p, rt)
}

// contrast is the standard deviation of the trail over its mean.
func contrast(s *ecs.Scene) float64 {
	trail := ecs.Resource[space.Field[Trail]](s).Values()
	var sum, squares float64
	for _, t := range trail {
		sum, squares = sum+float64(t), squares+float64(float64(t)*float64(t))
	}
	return math.Sqrt(max(float64(len(trail))*squares/(sum*sum)-1, 0))
}
