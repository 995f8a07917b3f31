// Melt is molecular dynamics: a crystal of 32,000 Lennard-Jones atoms that is too
// hot to stay solid. It prints the temperature and the energies per atom, as CSV.
// The settings are those of the LJ benchmark of LAMMPS.
package main

import (
	"context"
	"errors"
	"flag"
	"io"
	"log"
	"os"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/inspect"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/sample"
)

func main() {
	p := defaults
	flag.IntVar(&p.Cells, "cells", p.Cells, "unit cells along a side, with four atoms in each")
	flag.Float64Var(&p.Density, "density", p.Density, "atoms in a unit of volume")
	flag.Float64Var(&p.Temperature, "temperature", p.Temperature, "temperature at the start")
	flag.Float64Var(&p.Cutoff, "cutoff", p.Cutoff, "range of the force")
	steps := flag.Int("steps", 100, "steps to run")
	every := flag.Int("every", 10, "steps from one row to the next")
	seed := flag.Uint64("seed", 1, "random seed")
	workers := flag.Int("workers", 0, "workers; 0 is one for each core")
	inspecting := flag.Bool("inspect", false, "play it in the browser instead")
	address := flag.String("inspect-addr", "", "play it in the browser at this `address`, such as :8080")
	flag.Parse()

	opts := []phases.RuntimeOption{phases.WithSeed(*seed), phases.WithWorkers(*workers)}
	if *inspecting || *address != "" {
		l, err := sampled(io.Discard, 0, p, opts...)
		if err != nil {
			log.Fatal(err)
		}
		log.Fatal(inspect.Run(context.Background(), l, *address))
	}
	if err := run(os.Stdout, *every, p, *steps, opts...); err != nil {
		log.Fatal(err)
	}
}

func run(csv io.Writer, every int, p Params, steps int, opts ...phases.RuntimeOption) error {
	l, err := sampled(csv, every, p, opts...)
	if err != nil {
		return err
	}
	return errors.Join(l.Advance(context.Background(), steps), l.Stop())
}

// sampled starts the model with its columns attached.
func sampled(csv io.Writer, every int, p Params, opts ...phases.RuntimeOption) (*loop.RuntimeLoop, error) {
	rt := phases.NewSceneRuntime(opts...)
	if err := sample.Write(csv, rt, every, sample.Value("temperature", temperature), sample.Value("potential", potential),
		sample.Value("kinetic", kinetic), sample.Value("total", total)); err != nil {
		return nil, err
	}
	return model(p, rt)
}

// potential gives each atom half the energy of each pair that it is in.
func potential(s *ecs.Scene) (sum float64) {
	atoms, cutoff := ecs.Resource[components.Index[Atom]](s), ecs.Resource[Params](s).Cutoff
	ecs.Each1(s, func(me ecs.Entity, at *Position) {
		for other := range atoms.Within(*at, cutoff) {
			r2 := other.Offset.Dot(other.Offset)
			if other.Entity != me {
				inverse6 := 1 / (r2 * r2 * r2)
				sum += float64(inverse6 * (inverse6 - 1))
			}
		}
	})
	return 2 * sum / float64(s.Len())
}

func kinetic(s *ecs.Scene) (sum float64) {
	ecs.Each1(s, func(_ ecs.Entity, v *Velocity) { sum += Vec3(*v).Dot(Vec3(*v)) })
	return sum / float64(2*s.Len())
}

func total(s *ecs.Scene) float64 { return potential(s) + kinetic(s) }

// temperature leaves out the three degrees of freedom of the drift, which is zero.
func temperature(s *ecs.Scene) float64 {
	return kinetic(s) * float64(2*s.Len()) / float64(3*s.Len()-3)
}
