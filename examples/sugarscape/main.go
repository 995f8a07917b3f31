// Sugarscape is Joshua Epstein and Robert Axtell's society of foragers, in which
// small differences at birth grow into great ones of wealth. After each step it
// prints, as CSV, the Gini coefficient and the median and greatest wealth.
package main

import (
	"context"
	"errors"
	"flag"
	"io"
	"log"
	"os"
	"slices"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/inspect"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/sample"
)

func main() {
	p := defaults
	flag.IntVar(&p.Size, "size", p.Size, "side of the land")
	flag.IntVar(&p.Citizens, "citizens", p.Citizens, "number of citizens")
	flag.IntVar(&p.Vision, "vision", p.Vision, "the farthest that a citizen may see")
	flag.IntVar(&p.Metabolism, "metabolism", p.Metabolism, "the most sugar that a citizen may burn in a step")
	flag.IntVar(&p.Growth, "growth", p.Growth, "sugar that a cell regains in a step")
	steps := flag.Int("steps", 200, "steps to run")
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
	if err := sample.Write(csv, rt, every, sample.Value("gini", gini), sample.Quantile("median", 0.5, wealth), sample.Max("richest", wealth)); err != nil {
		return nil, err
	}
	return model(p, rt)
}

func wealth(c *Citizen) float64 { return float64(c.Wealth) }

// gini is 0 if all are equally rich, and near 1 if one has everything.
func gini(s *ecs.Scene) float64 {
	var all []int
	ecs.Each1(s, func(_ ecs.Entity, c *Citizen) { all = append(all, c.Wealth) })
	slices.Sort(all)
	total, weighted := 0, 0
	for rank, w := range all {
		total, weighted = total+w, weighted+(2*rank+1-len(all))*w
	}
	return float64(weighted) / float64(len(all)*total)
}
