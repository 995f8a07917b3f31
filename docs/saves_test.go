package docs_test

import (
	"bytes"
	"context"
	"fmt"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
)

type (
	Policy struct{ Rate int }
	Cases  int
)

func newTown(p Policy) *loop.RuntimeLoop {
	rt, scene := phases.NewSceneRuntime(), ecs.NewScene()
	ecs.SetResource(scene, p)
	ecs.SetResource(scene, Cases(0))
	rt.AddFunc(phases.FixedUpdate, "spread", func(c *phases.Context) error {
		*ecs.Resource[Cases](c.Scene) += Cases(ecs.Resource[Policy](c.Scene).Rate)
		return nil
	})
	return started(rt, scene)
}

func Example_branches() {
	ctx, trunk := context.Background(), newTown(Policy{Rate: 3})
	var day30 bytes.Buffer
	must(trunk.Advance(ctx, 30), replay.SaveTo(&day30, trunk))
	for _, rate := range []int{3, 2, 1} {
		l := newTown(Policy{Rate: rate})
		must(replay.Branch[Policy](bytes.NewReader(day30.Bytes()), l))
		must(l.Advance(ctx, 70))
		fmt.Println(*ecs.Resource[Cases](l.Scene()))
		must(l.Stop())
	}
	must(trunk.Stop())
	// Output:
	// 300
	// 230
	// 160
}

func yesterdaysSave() *bytes.Buffer {
	type Armour struct{ Points int16 }
	var file bytes.Buffer
	scene := ecs.NewScene()
	ecs.SetResource(scene, Armour{7})
	l := started(phases.NewSceneRuntime(), scene)
	must(replay.SaveTo(&file, l), l.Stop())
	return &file
}

func Example_migration() {
	scene := ecs.NewScene()
	type Armour struct{ Now, Most float64 }
	type armourV1 struct{ Points int16 }
	ecs.Migrate(scene, "Armour", func(old armourV1) Armour {
		return Armour{Now: float64(old.Points), Most: 100}
	})
	l := started(phases.NewSceneRuntime(), scene)
	must(replay.LoadFrom(yesterdaysSave(), l), l.Stop())
	fmt.Println(*ecs.Resource[Armour](scene))
	// Output: {7 100}
}
