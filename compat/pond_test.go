package compat_test

import (
	"bytes"
	"context"
	"errors"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
	"github.com/tactus/tactus/sample"
	"github.com/tactus/tactus/sweep"
)

type (
	PondParams struct{ Inflow float64 }
	PondLevel  float64
)

func startPond(p PondParams, rt *phases.SceneRuntime) (*loop.RuntimeLoop, error) {
	scene := ecs.NewScene()
	ecs.SetResource(scene, p)
	ecs.SetResource(scene, PondLevel(0))
	rt.AddFunc(phases.FixedUpdate, "fill", func(c *phases.Context) error {
		*ecs.Resource[PondLevel](c.Scene) += PondLevel(ecs.Resource[PondParams](c.Scene).Inflow * c.Dt)
		return nil
	})
	l := loop.New(rt, loop.DefaultSettings())
	return l, l.Start(scene)
}

// pondSweep goes on from a checkpoint that has the parameters of its last point.
func pondSweep(beforeRun func()) sweep.Sweep[PondParams] {
	return sweep.Sweep[PondParams]{
		Model: func(p PondParams, rt *phases.SceneRuntime) (*loop.RuntimeLoop, error) {
			beforeRun()
			var checkpoint bytes.Buffer
			warm, err := startPond(PondParams{1}, phases.NewSceneRuntime(phases.WithDt(1)))
			if err != nil {
				return nil, err
			}
			err = errors.Join(warm.Advance(context.Background(), 5), replay.SaveTo(&checkpoint, warm), warm.Stop())
			l, starting := startPond(p, rt)
			return l, errors.Join(err, starting, replay.LoadFrom(&checkpoint, l))
		},
		Grid: []PondParams{{4}, {2}, {1}}, Seeds: 2, Steps: 8,
		Columns: []sample.Column{sample.Value("level", func(s *ecs.Scene) PondLevel { return *ecs.Resource[PondLevel](s) })},
	}
}
