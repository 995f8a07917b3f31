package sweep_test

import (
	"context"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/sample"
	"github.com/tactus/tactus/sweep"
)

func ExampleSweep_Collect() {
	results, err := experiment.Collect(context.Background(), sweep.Options{})
	for _, r := range results {
		fmt.Println(r.Params.DecayRate, r.Seed, r.Rows[0].Float(0), r.Err)
	}
	fmt.Println(err)
	// Output:
	// 0.01 1 828 <nil>
	// 0.01 2 783 <nil>
	// 0.1 1 140 <nil>
	// 0.1 2 119 <nil>
	// <nil>
}

// asCSV spells results as the rows of a file.
func asCSV(results []sweep.Result[Params], columns int) string {
	var text strings.Builder
	for run, r := range results {
		prefix := fmt.Sprintf("%d,%d,%d,%v,", run, r.Seed, r.Params.Atoms, r.Params.DecayRate)
		for _, row := range r.Rows {
			fmt.Fprintf(&text, "%s%s,\n", prefix, row.AppendCSV(nil))
		}
		if r.Err != nil {
			fmt.Fprintf(&text, "%s%s%v\n", prefix, strings.Repeat(",", 1+columns), r.Err)
		}
	}
	return text.String()
}

func TestCollectGivesTheRowsOfTheFileAndLeavesNone(t *testing.T) {
	byEntity, revised := varied(), varied()
	byEntity.Seeds = 2
	byEntity.Columns = append(sample.CountBy("spin", func(*Atom) int { return -1 }, -1, 1), sample.Entities("atom"))
	revised.Columns, revised.Steps = byEntity.Columns, 4
	revised.Model = func(p Params, rt *phases.SceneRuntime) (*loop.RuntimeLoop, error) {
		rt.AddFunc(phases.LateUpdate, "spawn", func(c *phases.Context) error {
			c.Scene.Spawn(Atom{})
			return nil
		})
		return decay(Params{2, p.DecayRate}, rt)
	}
	for _, s := range []sweep.Sweep[Params]{varied(), byEntity, revised} {
		_, want, _ := strings.Cut(unbroken(t, s), "\n")
		t.Chdir(t.TempDir())
		results, err := s.Collect(t.Context(), sweep.Options{Workers: 3})
		require.NoError(t, err)
		assert.Equal(t, want, asCSV(results, len(s.Columns)))
		files, err := os.ReadDir(".")
		require.NoError(t, err)
		assert.Empty(t, files)
	}
}

func TestCollectTakesAShard(t *testing.T) {
	results, err := experiment.Collect(t.Context(), shard(1, 2))
	require.NoError(t, err)
	assert.Equal(t, "0,2,1000,0.01,20,783,\n1,2,1000,0.1,20,119,\n", asCSV(results, 1))
	_, err = experiment.Collect(t.Context(), shard(2, 2))
	assert.ErrorContains(t, err, "does not exist")
}

func TestAnInterruptedCollectKeepsTheFinishedRuns(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	results, err := watched(experiment, func(p Params, _ *phases.SceneRuntime) {
		if p == experiment.Grid[1] {
			cancel()
		}
	}).Collect(ctx, sweep.Options{Workers: 1})
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, "0,1,1000,0.01,20,828,\n1,2,1000,0.01,20,783,\n2,1,1000,0.1,,,context canceled\n3,2,1000,0.1,,,context canceled\n", asCSV(results, 1))
}

func TestRuntimeOptionsReachEachRunButLeaveItsSeed(t *testing.T) {
	s := watched(experiment, func(_ Params, rt *phases.SceneRuntime) {
		rt.AddFunc(phases.FixedUpdate, "note", func(c *phases.Context) error {
			ecs.SetResource(c.Scene, c.Dt)
			return nil
		})
	})
	s.Columns = []sample.Column{s.Columns[0], sample.Value("dt", func(s *ecs.Scene) float64 { return *ecs.Resource[float64](s) })}
	s.Runtime = []phases.RuntimeOption{phases.WithDt(0.25), phases.WithSeed(99), phases.WithWorkers(8)}
	path := newPath(t)
	interrupt(t, s, path, sweep.Options{}, 2)

	other := s
	other.Runtime = []phases.RuntimeOption{phases.WithDt(0.5)}
	requireRefused(t, other, path, "WithDt(0.25), not WithDt(0.5)")
	other.Runtime = nil
	requireRefused(t, other, path, "WithDt(0.25), not the loop's Dt")

	s.Runtime = []phases.RuntimeOption{phases.WithSerial(), phases.WithDt(0.25)}
	_, calls := counted(t, s, path)
	assert.Equal(t, 2, calls)
	assert.Contains(t, read(t, path), "\n1,2,1000,0.01,20,783,0.25,\n2,1,1000,0.1,20,140,0.25,\n")

	for want, option := range map[string]phases.RuntimeOption{"finite and above zero": phases.WithDt(math.NaN()), "is nil": nil} {
		s.Runtime = []phases.RuntimeOption{option}
		_, err := s.Collect(t.Context(), sweep.Options{})
		assert.ErrorContains(t, err, want)
	}
}
