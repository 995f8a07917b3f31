package phases_test

import (
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/phases"
)

type (
	Energy float64
	Hunger struct{ PerSecond Energy }
)

func Example() {
	scene := ecs.NewScene()
	ecs.SpawnMany1(scene, 4, func(i int, e *Energy) { *e = Energy(i * 40) })

	rt := phases.NewSceneRuntime(phases.WithSeed(1))
	rt.AddFunc(phases.FixedUpdate, "breed", func(c *phases.Context) error {
		ecs.Each1(c.Scene, func(_ ecs.Entity, e *Energy) {
			if *e > 100 {
				*e /= 2
				ecs.Spawn1(c.Scene, *e)
			}
		})
		return nil
	}, phases.Every(10))

	if err := errors.Join(rt.Start(scene), rt.FixedUpdate(time.Second), rt.Stop()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(scene.Len())
	// Output: 5
}

func ExampleRows1() {
	scene := ecs.NewScene()
	ecs.SetResource(scene, Hunger{PerSecond: 2})
	ecs.SpawnMany1(scene, 100, func(i int, e *Energy) { *e = Energy(i) })

	rt := phases.NewSceneRuntime()
	rt.Add(phases.FixedUpdate, "starve", phases.Rows1(func(r *phases.Rows, energy []Energy) {
		loss := phases.ReadResource[Hunger](r).PerSecond * Energy(r.Dt)
		for i := range energy {
			energy[i] -= loss
			if energy[i] < 0 {
				r.Despawn(i)
			}
		}
	}))

	if err := errors.Join(rt.Start(scene), rt.FixedUpdate(5*time.Second), rt.Stop()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(scene.Len())
	// Output: 90
}

func ExampleJob2() {
	type (
		Prey   struct{ Entity ecs.Entity }
		Bitten struct {
			Entity ecs.Entity
			Lost   Energy
		}
	)
	scene := ecs.NewScene()
	sheep := scene.Spawn(Energy(25))
	ecs.SpawnMany2(scene, 2, func(_ int, _ *Energy, prey *Prey) { prey.Entity = sheep })

	rt := phases.NewSceneRuntime()
	rt.Add(phases.FixedUpdate, "bite", phases.Sees[Energy](phases.Job2(func(j *phases.Job, energy []Energy, prey []Prey) {
		for i, p := range prey {
			if left := phases.Get[Energy](j, p.Entity); left != nil {
				bite := *left / 5
				energy[i] += bite
				phases.Change(j, i, p.Entity, bite, func(e *Energy, lost Energy) { *e -= lost })
				phases.Emit(j, i, Bitten{p.Entity, bite})
			}
		}
	})))

	if err := errors.Join(rt.Start(scene), rt.FixedUpdate(time.Second), rt.Stop()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(*ecs.Get[Energy](scene, sheep))
	// Output: 15
}

func ExampleContext_Parallel() {
	squares := make([]int, 1000)
	rt := phases.NewSceneRuntime()
	rt.AddFunc(phases.Startup, "square", func(c *phases.Context) error {
		c.Parallel(len(squares), func(lo, hi int) {
			for i := lo; i < hi; i++ {
				squares[i] = i * i
			}
		})
		return nil
	})

	if err := errors.Join(rt.Start(ecs.NewScene()), rt.Stop()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(squares[999])
	// Output: 998001
}

func ExampleReduce1() {
	scene := ecs.NewScene()
	ecs.SpawnMany1(scene, 100, func(i int, e *Energy) { *e = Energy(i) })

	rt := phases.NewSceneRuntime()
	type Total struct{ Energy Energy }
	rt.Add(phases.Update, "total", phases.Reduce1(
		func(_ *phases.Rows, part *Total, energy []Energy) {
			for _, e := range energy {
				part.Energy += e
			}
		},
		func(total *Total, part Total) { total.Energy += part.Energy },
	))

	if err := errors.Join(rt.Start(scene), rt.Update(0), rt.Stop()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(ecs.Resource[Total](scene).Energy)
	// Output: 4950
}

func ExampleOn() {
	rt := phases.NewSceneRuntime()
	type Scored struct{ Points int }
	rt.AddFunc(phases.FixedUpdate, "referee", func(c *phases.Context) error {
		c.Emit(Scored{Points: 3})
		return nil
	})
	rt.Add(phases.Update, "cheer", phases.On(func(_ *phases.Context, s Scored) error {
		fmt.Println(s.Points, "points!")
		return nil
	}))

	if err := errors.Join(rt.Start(ecs.NewScene()), rt.FixedUpdate(time.Second), rt.Update(0), rt.Stop()); err != nil {
		log.Fatal(err)
	}
	// Output: 3 points!
}

func ExampleSceneRuntime_Profile() {
	rt := phases.NewSceneRuntime()
	rt.Add(phases.FixedUpdate, "rest", phases.Rows1(func(*phases.Rows, []Energy) {}))
	rt.AddFunc(phases.FixedUpdate, "log", func(*phases.Context) error { return nil })

	for _, s := range rt.Profile().Systems {
		fmt.Printf("%s: %s\n", s.Name, s.Fusion)
	}
	// Output:
	// rest: alone in its group; not fused across the steps of a burst, because "log" is a plain system on every step: write it with Rows, give it Every, or move it to Update
	// log: a plain system runs alone; if each row depends only on itself, write it with Rows to fuse it; if it also looks at other entities or changes the scene, write it as a job to put it on the workers
}
