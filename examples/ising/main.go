// Ising is the model of a magnet: each spin of a square lattice tends to agree with
// its four neighbours, and heat turns it at random. It prints the magnetisation and
// the energy for each spin, as CSV.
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
	flag.IntVar(&p.Size, "size", p.Size, "side of the lattice, which is even")
	flag.Float64Var(&p.Temperature, "temperature", p.Temperature, "order is lost above 2.269")
	flag.Float64Var(&p.Disorder, "disorder", p.Disorder, "share of the spins that start at random; the others start up")
	steps := flag.Int("steps", 1000, "steps to run, each with one try for every spin")
	every := flag.Int("every", 10, "steps from one row to the next")
	seed := flag.Uint64("seed", 1, "random seed")
	inspecting := flag.Bool("inspect", false, "play it in the browser instead")
	address := flag.String("inspect-addr", "", "play it in the browser at this `address`, such as :8080")
	flag.Parse()

	if *inspecting || *address != "" {
		l, err := sampled(io.Discard, 0, p, *seed)
		if err == nil {
			err = inspect.Run(context.Background(), l, *address)
		}
		log.Fatal(err)
	}
	l, err := sampled(os.Stdout, *every, p, *seed)
	if err == nil {
		err = errors.Join(l.Advance(context.Background(), *steps), l.Stop())
	}
	if err != nil {
		log.Fatal(err)
	}
}

// sampled starts the model with its columns attached.
func sampled(csv io.Writer, every int, p Params, seed uint64) (*loop.RuntimeLoop, error) {
	rt := phases.NewSceneRuntime(phases.WithSeed(seed))
	if err := sample.Write(csv, rt, every, sample.Value("magnetisation", magnetisation), sample.Value("energy", energy)); err != nil {
		return nil, err
	}
	return model(p, rt)
}

// magnetisation is the mean spin.
func magnetisation(s *ecs.Scene) float64 {
	spins, sum := ecs.Resource[space.Field[Spin]](s).Values(), 0
	for _, spin := range spins {
		sum += int(spin)
	}
	return float64(sum) / float64(len(spins))
}

// energy counts -1 for each pair of neighbours that agree and 1 for each other, over the number of spins.
func energy(s *ecs.Scene) float64 {
	field, sum := ecs.Resource[space.Field[Spin]](s), 0
	size := field.Lattice().Height
	for y := range size {
		row, below := field.Row(y), field.Row((y+1)%size)
		left := row[size-1]
		for x, spin := range row {
			sum -= int(spin * (left + below[x]))
			left = spin
		}
	}
	return float64(sum) / float64(size*size)
}
