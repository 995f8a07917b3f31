package phases_test

import (
	"fmt"
	"log"
	"time"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/phases"
)

type Position struct{ X float64 }

func wander(r *phases.Rows, p []Position) {
	rng := r.Streams()
	for i := range p {
		p[i].X += rng[i].Float64() - 0.5
	}
}

// After 120 steps of variance 1/12, the walkers' mean square distance is about 10.
func ExampleRows_Streams() {
	scene := ecs.NewScene()
	ecs.SpawnMany1[Position](scene, 10_000, nil)
	rt := phases.NewSceneRuntime(phases.WithSeed(1))
	rt.Add(phases.FixedUpdate, "wander", phases.Rows1(wander))
	if err := rt.Start(scene); err != nil {
		log.Fatal(err)
	}
	if _, err := rt.RunFrame(phases.Frame{Steps: 120, Fixed: time.Second}); err != nil {
		log.Fatal(err)
	}
	squares := 0.0
	ecs.Each1(scene, func(_ ecs.Entity, p *Position) { squares += p.X * p.X })
	fmt.Printf("%.0f %v\n", squares/10_000, rt.Stop())
	// Output: 10 <nil>
}
