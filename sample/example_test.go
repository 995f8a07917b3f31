package sample_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/sample"
)

type Sheep struct{ Energy float64 }

func ExampleWrite() {
	scene := ecs.NewScene()
	ecs.SpawnMany1(scene, 3, func(i int, s *Sheep) { s.Energy = float64(10 * i) })
	rt := phases.NewSceneRuntime()
	rt.Add(phases.FixedUpdate, "graze", phases.Rows1(func(_ *phases.Rows, sheep []Sheep) {
		for i := range sheep {
			sheep[i].Energy += 0.5
		}
	}))

	err := sample.Write(os.Stdout, rt, 10,
		sample.Count("sheep", ecs.With[Sheep]()),
		sample.Mean("energy", func(s *Sheep) float64 { return s.Energy }),
	)
	if err != nil {
		log.Fatal(err)
	}

	l := loop.New(rt, loop.DefaultSettings())
	if err := errors.Join(l.Start(scene), l.Advance(context.Background(), 25), l.Stop()); err != nil {
		log.Fatal(err)
	}
	// Output:
	// step,sheep,energy
	// 0,3,10
	// 10,3,15
	// 20,3,20
	// 25,3,22.5
}

// herd returns a func that runs three sheep, of which the weakest dies in the first step.
func herd(rt *phases.SceneRuntime) (run func(steps int)) {
	scene := ecs.NewScene()
	ecs.SpawnMany1(scene, 3, func(i int, s *Sheep) { s.Energy = float64(10 * i) })
	rt.Add(phases.FixedUpdate, "tire", phases.Rows1(func(r *phases.Rows, sheep []Sheep) {
		for i := range sheep {
			sheep[i].Energy -= 0.5
			if sheep[i].Energy < 0 {
				r.Despawn(i)
			}
		}
	}))
	return func(steps int) {
		l := loop.New(rt, loop.DefaultSettings())
		if err := errors.Join(l.Start(scene), l.Advance(context.Background(), steps), l.Stop()); err != nil {
			log.Fatal(err)
		}
	}
}

func ExampleEntities() {
	rt := phases.NewSceneRuntime()
	run := herd(rt)
	err := sample.Write(os.Stdout, rt, 10,
		sample.Entities("entity", ecs.With[Sheep]()),
		sample.Of("energy", func(s *Sheep) float64 { return s.Energy }),
		sample.Max("best", func(s *Sheep) float64 { return s.Energy }),
	)
	if err != nil {
		log.Fatal(err)
	}
	run(10)
	// Output:
	// step,entity,energy,best
	// 0,1,0,20
	// 0,2,10,20
	// 0,3,20,20
	// 10,3,15,15
	// 10,2,5,15
}

func ExampleQuantile() {
	rt := phases.NewSceneRuntime()
	run := herd(rt)
	energy := func(s *Sheep) float64 { return s.Energy }
	err := sample.Write(os.Stdout, rt, 10,
		sample.Min("low", energy),
		sample.Quantile("median", 0.5, energy),
		sample.CountIf("hungry", func(s *Sheep) bool { return s.Energy <= 10 }),
	)
	if err != nil {
		log.Fatal(err)
	}
	run(10)
	// Output:
	// step,low,median,hungry
	// 0,0,10,2
	// 10,5,10,1
}

func ExampleSampler_Attach() {
	sampler, err := sample.NewSampler(5, sample.Count("sheep", ecs.With[Sheep]()))
	if err != nil {
		log.Fatal(err)
	}
	rt := phases.NewSceneRuntime()
	run := herd(rt)
	sampler.Attach(rt, func(row sample.Row) error {
		fmt.Println(row.Float(0), "sheep after", row.Step, "steps")
		return nil
	})
	run(5)
	// Output:
	// 3 sheep after 0 steps
	// 2 sheep after 5 steps
}
