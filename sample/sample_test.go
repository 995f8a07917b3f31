package sample_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/sample"
)

var energy = sample.Sum("energy", func(s *Sheep) float64 { return s.Energy })

// meadow spawns a sheep in Startup, whose energy is 100 plus the steps completed.
func meadow() (*phases.SceneRuntime, *loop.RuntimeLoop) {
	rt := phases.NewSceneRuntime()
	rt.AddFunc(phases.Startup, "spawn", func(c *phases.Context) error {
		ecs.Spawn1(c.Scene, Sheep{100})
		return nil
	})
	rt.Add(phases.FixedUpdate, "graze", phases.Rows1(func(_ *phases.Rows, sheep []Sheep) { sheep[0].Energy++ }))
	rt.Add(phases.Shutdown, "starve", phases.Rows1(func(_ *phases.Rows, sheep []Sheep) { sheep[0].Energy = 0 }))
	return rt, loop.New(rt, loop.DefaultSettings())
}

func advance(t *testing.T, l *loop.RuntimeLoop, steps int) {
	t.Helper()
	require.NoError(t, errors.Join(l.Start(ecs.NewScene()), l.Advance(t.Context(), steps), l.Stop()))
}

func TestEveryDriverGivesTheSameRows(t *testing.T) {
	for name, drive := range map[string]func(*loop.RuntimeLoop) error{
		"Advance": func(l *loop.RuntimeLoop) error { return l.Advance(context.Background(), 100) },
		"Run":     func(l *loop.RuntimeLoop) error { return l.Run(context.Background()) },
		"Tick": func(l *loop.RuntimeLoop) (err error) {
			for i := 0; err == nil; i++ {
				err = l.Tick(time.Duration(i%3) * 37 * time.Millisecond)
			}
			if errors.Is(err, phases.ErrDone) {
				return nil
			}
			return err
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				rt, l := meadow()
				rt.AddFunc(phases.FixedUpdate, "end", func(c *phases.Context) error {
					if c.Step == 6 {
						return phases.ErrDone
					}
					return nil
				})
				var out strings.Builder
				require.NoError(t, sample.Write(&out, rt, 3, energy))
				require.NoError(t, l.Start(ecs.NewScene()))
				require.NoError(t, drive(l))
				assert.Equal(t, "step,energy\n0,100\n3,103\n6,106\n7,107\n", out.String())
			})
		})
	}
}

func TestTheLastStepIsThereOnce(t *testing.T) {
	for _, c := range []struct {
		every, steps int
		want         string
	}{
		{2, 4, "0,100\n2,102\n4,104\n"},
		{9, 4, "0,100\n4,104\n"},
		{1, 0, "0,100\n"},
		{0, 4, "4,104\n"},
		{0, 0, "0,100\n"},
	} {
		rt, l := meadow()
		var out strings.Builder
		require.NoError(t, sample.Write(&out, rt, c.every, energy))
		advance(t, l, c.steps)
		advance(t, l, 1) // a second run is not sampled
		assert.Equal(t, "step,energy\n"+c.want, out.String())
	}
}

func TestARevisionStartsWithAnEntityThatComesAgain(t *testing.T) {
	for gone, want := range map[int]string{1: "0,2\n0,3\n", 2: "0,3\n"} {
		scene, rt := ecs.NewScene(), phases.NewSceneRuntime()
		flock := []ecs.Entity{scene.Spawn(Sheep{}), scene.Spawn(Sheep{})}
		var out strings.Builder
		require.NoError(t, sample.Write(&out, rt, 1, sample.Entities("entity")))
		l := loop.New(rt, loop.DefaultSettings())
		require.NoError(t, l.Start(scene))
		scene.Spawn(Sheep{}) // it takes the row of the first to go
		for _, e := range flock[:gone] {
			scene.Despawn(e)
		}
		require.NoError(t, l.Stop())
		assert.Equal(t, "step,entity\n0,1\n0,2\n"+want, out.String())
	}
}

func TestSamplingCanJoinARunningLoop(t *testing.T) {
	rt, l := meadow()
	require.NoError(t, errors.Join(l.Start(ecs.NewScene()), l.Advance(t.Context(), 3)))
	path := filepath.Join(t.TempDir(), "out.csv")
	require.NoError(t, sample.WriteFile(path, rt, 5, energy))
	require.NoError(t, errors.Join(l.Advance(t.Context(), 4), l.Stop()))
	got, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "step,energy\n3,103\n5,105\n7,107\n", string(got))
}

func TestTextStaysTextAndAnEmptyMeanIsNaN(t *testing.T) {
	rt, l := meadow()
	var out strings.Builder
	require.NoError(t, sample.Write(&out, rt, 0,
		sample.Value("=a,b", func(*ecs.Scene) string { return "@cmd" }),
		sample.Mean("none", func(s *Sheep) float64 { return s.Energy }, ecs.With[int]()),
	))
	advance(t, l, 1)
	assert.Equal(t, "step,\"'=a,b\",none\n1,'@cmd,NaN\n", out.String())
}

func TestBadColumnsAreRefusedBeforeTheFileIsTouched(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.csv")
	require.NoError(t, os.WriteFile(path, []byte("old"), 0o600))
	rt, _ := meadow()
	for want, err := range map[string]error{
		`"Energy" clashes with "energy"`: sample.WriteFile(path, rt, 1, energy, sample.Count("Energy")),
		`"step" clashes`:                 sample.WriteFile(path, rt, 1, sample.Count("step")),
		"no name":                        sample.WriteFile(path, rt, 1, sample.Count(" ")),
		`"x" has no func`:                sample.WriteFile(path, rt, 1, sample.Mean[Sheep]("x", nil)),
		`"y" has no func`:                sample.WriteFile(path, rt, 1, sample.Value[int]("y", nil)),
		`"" has no func`:                 sample.WriteFile(path, rt, 1, sample.Column{}),
		"every -1 steps":                 sample.WriteFile(path, rt, -1, energy),
		"runtime is nil":                 sample.WriteFile(path, nil, 1, energy),
		"writer is nil":                  sample.Write(nil, rt, 1, energy),
	} {
		assert.ErrorContains(t, err, want)
	}
	got, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "old", string(got))
}

var errFull = errors.New("disk full")

// smallDisk fails its third write.
type smallDisk struct{ writes int }

func (d *smallDisk) Write(p []byte) (int, error) {
	d.writes++
	if d.writes == 3 {
		return 0, errFull
	}
	return len(p), nil
}

func TestAFailedWriteReachesTheDriverOnce(t *testing.T) {
	rt, l := meadow()
	var disk smallDisk
	require.NoError(t, sample.Write(&disk, rt, 1, energy))
	require.NoError(t, l.Start(ecs.NewScene()))
	require.ErrorIs(t, l.Advance(t.Context(), 8), errFull)
	require.NoError(t, errors.Join(l.Advance(t.Context(), 8), l.Stop()))
	assert.Equal(t, 3, disk.writes)
}
