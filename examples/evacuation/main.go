// Evacuation has walkers leave a building by a floor field, and queue at its
// doors. After each step it prints, as CSV, how many are inside, and how many
// of those stand in a queue.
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
	flag.IntVar(&p.Room, "room", p.Room, "side of each of the four rooms")
	flag.IntVar(&p.Door, "door", p.Door, "width of each door")
	flag.IntVar(&p.Walkers, "walkers", p.Walkers, "number of walkers")
	flag.Float64Var(&p.Doubt, "doubt", p.Doubt, "by how many cells a walker may misjudge a distance")
	steps := flag.Int("steps", 800, "steps to run")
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
		err = draw(*picture, scene)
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
	if err := sample.Write(csv, rt, every, sample.Value("inside", inside), sample.Value("queuing", queuing)); err != nil {
		return nil, err
	}
	return model(p, rt)
}

func inside(s *ecs.Scene) float64 { return float64(s.Len()) }

func queuing(s *ecs.Scene) (n float64) {
	ecs.Each1(s, func(_ ecs.Entity, gait *Gait) {
		if *gait == Queuing {
			n++
		}
	})
	return n
}
