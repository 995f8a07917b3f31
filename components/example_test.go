package components_test

import (
	"context"
	"fmt"
	"log"
	"slices"
	"time"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
)

// advance starts a loop with the default step of 20 ms, and runs it.
func advance(rt *phases.SceneRuntime, scene *ecs.Scene, steps int) *loop.RuntimeLoop {
	l := loop.New(rt, loop.DefaultSettings())
	if err := l.Start(scene); err != nil {
		log.Fatal(err)
	}
	if err := l.Advance(context.Background(), steps); err != nil {
		log.Fatal(err)
	}
	return l
}

func Example() {
	scene := ecs.NewScene()
	ball := ecs.Spawn2(scene, components.Position{Y: 5}, components.Velocity{X: 4})

	room := components.Box{Max: components.Vec3{X: 10, Y: 10}}
	rt := phases.NewSceneRuntime()
	rt.Add(phases.FixedUpdate, "fall", components.Accelerate(components.Vec3{Y: -9.81}, 0.1))
	rt.Add(phases.FixedUpdate, "move", components.Move())
	rt.Add(phases.FixedUpdate, "bounce", components.Bounce(room))

	advance(rt, scene, 75)
	fmt.Printf("%.1f\n", *ecs.Get[components.Position](scene, ball))
	// Output: {5.6 3.3 0.0}
}

func ExampleExpire() {
	scene, rt := ecs.NewScene(), phases.NewSceneRuntime()
	fixed := loop.DefaultSettings().FixedDeltaTime
	spark := ecs.Spawn1(scene, components.Lifetime{Steps: components.Steps(time.Second, fixed)})
	rt.Add(phases.FixedUpdate, "expire", components.Expire())

	advance(rt, scene, 50)
	fmt.Println(scene.Alive(spark))
	// Output: false
}

func ExampleCountdown() {
	scene, rt := ecs.NewScene(), phases.NewSceneRuntime()
	ecs.Spawn1(scene, components.Timer{Period: 25})
	rt.Add(phases.FixedUpdate, "timers", components.Countdown())
	rt.AddFunc(phases.FixedUpdate, "ring", func(c *phases.Context) error {
		ecs.Each1(c.Scene, func(_ ecs.Entity, t *components.Timer) {
			if t.Fired {
				fmt.Println("ring at", c.Elapsed+c.Delta)
			}
		})
		return nil
	})

	advance(rt, scene, 60)
	// Output:
	// ring at 500ms
	// ring at 1s
}

func ExamplePrevious() {
	scene, rt := ecs.NewScene(), phases.NewSceneRuntime()
	ecs.Spawn3(scene, components.Position{}, components.Velocity{X: 100}, components.Previous{})
	rt.Add(phases.FixedUpdate, "remember", components.Remember())
	rt.Add(phases.FixedUpdate, "move", components.Move())
	rt.AddFunc(phases.LateUpdate, "draw", func(c *phases.Context) error {
		ecs.Each2(c.Scene, func(_ ecs.Entity, p *components.Position, previous *components.Previous) {
			fmt.Println("at", p.X, "but drawn at", previous.Interpolate(*p, c.Alpha).X)
		})
		return nil
	})

	if err := advance(rt, scene, 0).Tick(50 * time.Millisecond); err != nil {
		log.Fatal(err)
	}
	// Output: at 4 but drawn at 3
}

func ExampleIndex() {
	type Warmth float64
	type Stove struct{ Heat float64 }
	scene, rt := ecs.NewScene(), phases.NewSceneRuntime()
	ecs.Spawn2(scene, components.Position{X: 99}, Stove{Heat: 20})
	ecs.Spawn2(scene, components.Position{X: 50}, Stove{Heat: 70})
	cat := ecs.Spawn2(scene, components.Position{X: 2}, Warmth(0))

	grid := components.Grid{Box: components.Box{Max: components.Vec3{X: 100, Y: 100}}, Cell: 5, Wrap: true}
	if err := components.AddIndex[Stove](scene, grid); err != nil {
		log.Fatal(err)
	}
	rt.Add(phases.FixedUpdate, "find stoves", components.Reindex[Stove]())
	rt.Add(phases.FixedUpdate, "warm", phases.Rows2(func(r *phases.Rows, p []components.Position, w []Warmth) {
		stoves := phases.ReadResource[components.Index[Stove]](r)
		for i := range p {
			for stove := range stoves.Within(p[i], 5) {
				w[i] += Warmth(stove.Value.Heat / (1 + stove.Offset.Len()))
			}
		}
	}))

	advance(rt, scene, 1)
	fmt.Println(*ecs.Get[Warmth](scene, cat))
	// Output: 5
}

// An index shares the slices in its values with the scene, so a system replaces
// them rather than write to them.
func ExampleNeighbours() {
	type Stove struct{ Heat float64 }
	scene, rt := ecs.NewScene(), phases.NewSceneRuntime()
	for _, at := range []components.Position{{X: 1, Y: 1}, {X: 99, Y: 1}, {X: 1, Y: 19}} {
		ecs.Spawn2(scene, at, Stove{Heat: 100})
	}
	channel := components.Grid{Box: components.Box{Max: components.Vec3{X: 100, Y: 20}}, Cell: 5, Wrap: true, Walls: components.Axes{Y: true}}
	if err := components.AddIndex[Stove](scene, channel); err != nil {
		log.Fatal(err)
	}
	rt.Add(phases.FixedUpdate, "sort", components.SortByPosition(5), phases.Every(50))
	rt.Add(phases.FixedUpdate, "index", components.Reindex[Stove]())
	rt.Add(phases.FixedUpdate, "share heat", phases.Rows1(func(r *phases.Rows, stoves []Stove) {
		near := components.Neighbours[Stove](r, 5)
		for i := range stoves {
			for other := range near.Of(i) {
				stoves[i].Heat += other.Value.Heat / 10
			}
		}
	}))
	advance(rt, scene, 1)
	ecs.Each2(scene, func(_ ecs.Entity, at *components.Position, s *Stove) { fmt.Println(at.X, at.Y, s.Heat) })
	// Output:
	// 1 1 110
	// 99 1 110
	// 1 19 100
}

func ExampleIndex_slices() {
	type Rumours []string
	scene, rt := ecs.NewScene(), phases.NewSceneRuntime()
	for x, rumour := range []string{"fire", "gold", "wolves"} {
		ecs.Spawn2(scene, components.Position{X: float64(x)}, Rumours{rumour})
	}
	if err := components.AddIndex[Rumours](scene, components.Grid{Box: components.Box{Max: components.Vec3{X: 3}}, Cell: 1}); err != nil {
		log.Fatal(err)
	}
	rt.Add(phases.FixedUpdate, "index", components.Reindex[Rumours]())
	rt.Add(phases.FixedUpdate, "gossip", phases.Rows2(func(r *phases.Rows, p []components.Position, known []Rumours) {
		people := phases.ReadResource[components.Index[Rumours]](r)
		for i := range p {
			var heard Rumours // a new slice, since the index shares known[i]
			for other := range people.Within(p[i], 1) {
				heard = append(heard, other.Value...)
			}
			slices.Sort(heard)
			known[i] = slices.Compact(heard)
		}
	}))

	advance(rt, scene, 1)
	ecs.Each1(scene, func(_ ecs.Entity, known *Rumours) { fmt.Println(*known) })
	// Output:
	// [fire gold]
	// [fire gold wolves]
	// [gold wolves]
}

func ExampleIndex_Nearest() {
	type Name string
	scene := ecs.NewScene()
	ecs.Spawn2(scene, components.Position{X: 9}, Name("mill"))
	ecs.Spawn2(scene, components.Position{X: 3, Y: 4}, Name("well"))
	ecs.Spawn2(scene, components.Position{Y: 60}, Name("tower"))
	grid := components.Grid{Box: components.Box{Max: components.Vec3{X: 100, Y: 100}}, Cell: 10}
	if err := components.AddIndex[Name](scene, grid); err != nil {
		log.Fatal(err)
	}

	places := ecs.Resource[components.Index[Name]](scene)
	places.Rebuild(scene)
	for _, place := range places.Nearest(nil, components.Position{}, 2) {
		fmt.Println(place.Value, place.Offset.Len())
	}
	// Output:
	// well 5
	// mill 9
}

func ExampleIndex_Closest() {
	type Team string
	scene := ecs.NewScene()
	ecs.Spawn2(scene, components.Position{X: 1}, Team("red"))
	ecs.Spawn2(scene, components.Position{X: 6, Y: 8}, Team("blue"))
	ecs.Spawn2(scene, components.Position{X: 20}, Team("blue"))
	grid := components.Grid{Box: components.Box{Max: components.Vec3{X: 100, Y: 100}}, Cell: 10}
	if err := components.AddIndex[Team](scene, grid); err != nil {
		log.Fatal(err)
	}

	units := ecs.Resource[components.Index[Team]](scene)
	units.Rebuild(scene)
	hostile := func(e *components.Entry[Team]) bool { return e.Value != "red" }
	if enemy, ok := units.Closest(components.Position{}, 30, hostile); ok {
		fmt.Println(enemy.Value, enemy.Offset.Len())
	}
	// Output: blue 10
}

func ExampleFollowParents() {
	scene, rt := ecs.NewScene(), phases.NewSceneRuntime()
	ship := ecs.Spawn2(scene, components.Position{}, components.Velocity{X: 50})
	flag := ecs.Spawn2(scene, components.Position{}, components.Parent{Entity: ship, Offset: components.Vec3{Y: 3}})
	rt.Add(phases.FixedUpdate, "move", components.Move())
	rt.Add(phases.FixedUpdate, "follow", components.FollowParents())

	advance(rt, scene, 10)
	fmt.Println(*ecs.Get[components.Position](scene, flag))
	// Output: {10 3 0}
}
