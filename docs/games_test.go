package docs_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
)

type (
	Name   string
	Health int
	Bag    struct{ Items []string }
)

func must(errs ...error) {
	if err := errors.Join(errs...); err != nil {
		log.Fatal(err)
	}
}

func started(rt *phases.SceneRuntime, scene *ecs.Scene) *loop.RuntimeLoop {
	l := loop.New(rt, loop.DefaultSettings())
	must(l.Start(scene))
	return l
}

func Example_prefabsAndLinks() {
	scene := ecs.NewScene()
	orc := ecs.NewPrefab(Name("orc"), Health(30), Bag{Items: []string{"club"}})
	chief := orc.With(Health(90)).Spawn(scene, Name("chief"))

	type Follows struct {
		ecs.Exclusive // one leader at a time
		ecs.Cascade   // when the leader dies, so do the followers
		Rank          int
	}
	orc.SpawnMany(scene, 2, func(i int, e ecs.Entity) {
		ecs.Link(scene, e, chief, Follows{Rank: i + 1})
	})
	for follower, link := range ecs.Sources[Follows](scene, chief) {
		fmt.Println(*ecs.Get[Name](scene, follower), "of rank", link.Rank)
	}

	for _, health := range ecs.Sorted(scene, func(a, b *Health) int { return cmp.Compare(*b, *a) }) {
		fmt.Println(*health)
	}
	scene.Despawn(chief)
	fmt.Println(scene.Len(), "left")
	// Output:
	// orc of rank 1
	// orc of rank 2
	// 90
	// 30
	// 30
	// 0 left
}

func Example_delayedEvents() {
	rt, scene := phases.NewSceneRuntime(), ecs.NewScene()
	hero := scene.Spawn(Name("hero"))

	type Respawn struct{ Name Name }
	rt.Add(phases.FixedUpdate, "mourn", phases.On(func(c *phases.Context, gone phases.Removed[Name]) error {
		c.EmitAfter(150, Respawn{gone.Value})
		return nil
	}))
	rt.Add(phases.FixedUpdate, "respawn", phases.On(func(c *phases.Context, r Respawn) error {
		c.Scene.Spawn(r.Name, Health(100))
		return nil
	}))
	rt.Add(phases.FixedUpdate, "greet", phases.On(func(c *phases.Context, _ phases.Added[Health]) error {
		fmt.Println("back in step", c.Step)
		return nil
	}))

	l := started(rt, scene)
	scene.Despawn(hero)
	must(l.Advance(context.Background(), 200), l.Stop())
	// Output: back in step 150
}

func Example_gameOver() {
	type (
		Mode   int
		Potion struct{}
		Final  struct{}
	)
	const (
		Playing Mode = iota
		Over
	)
	const historySteps = 8
	rt, scene := phases.NewSceneRuntime(), ecs.NewScene()
	ecs.SetResource(scene, Playing)
	ecs.SetResource(scene, Health(10))
	rt.Add(phases.FixedUpdate, "drink", phases.On(func(c *phases.Context, _ Potion) error {
		*ecs.Resource[Health](c.Scene) += 20
		return nil
	}))

	rt.Add(phases.FixedUpdate, "game over", phases.OnEnter(Over, func(c *phases.Context) error {
		c.Emit(Final{})
		return nil
	}))
	rt.AddFunc(phases.FixedUpdate, "bleed", func(c *phases.Context) error {
		health := ecs.Resource[Health](c.Scene)
		*health--
		if *health == 0 {
			ecs.SetResource(c.Scene, Over)
		}
		return nil
	}, phases.InState(Playing))
	rt.Add(phases.Update, "end", phases.OnConfirmed(func(*phases.Context, Final) error { return phases.ErrDone }))

	l := started(rt, scene)
	history, err := replay.NewHistory(l, historySteps)
	must(err, l.Advance(context.Background(), 12))
	fmt.Println("over:", *ecs.Resource[Mode](scene) == Over)
	must(history.SendAt(7, Potion{}), l.Advance(context.Background(), 1))
	fmt.Println("over:", *ecs.Resource[Mode](scene) == Over)
	must(l.Advance(context.Background(), 100))
	fmt.Println("ended after", l.Stats().Steps, "steps")
	// Output:
	// over: true
	// over: false
	// ended after 45 steps
}

func Example_menu() {
	rt, scene := phases.NewSceneRuntime(), ecs.NewScene()
	l := loop.New(rt, loop.DefaultSettings())

	type Screen struct {
		ecs.Transient
		Menu bool
	}
	menu := Screen{Menu: true}
	rt.Add(phases.Update, "close", phases.OnExit(menu, func(*phases.Context) error { return l.SetTimeScale(1) }))
	rt.Add(phases.Update, "open", phases.OnEnter(menu, func(*phases.Context) error { return l.SetTimeScale(0) }))
	rt.AddFunc(phases.Update, "menu", func(c *phases.Context) error {
		fmt.Println("step", c.Step, "stands still for", c.RealDelta)
		return nil
	}, phases.InState(menu))

	const frame = 20 * time.Millisecond
	ecs.SetResource(scene, menu)
	must(l.Start(scene), l.Tick(frame), l.Tick(frame))
	ecs.SetResource(scene, Screen{})
	must(l.Tick(frame), l.Tick(frame), l.Stop())
	fmt.Println(l.Stats().Steps, "steps")
	// Output:
	// step 1 stands still for 20ms
	// step 1 stands still for 20ms
	// 2 steps
}
