package sweep_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/sample"
	"github.com/tactus/tactus/sweep"
)

func TestResultsDoNotDependOnTheWorkers(t *testing.T) {
	want := unbroken(t, varied())
	for _, workers := range []int{0, 2, 7, 100} {
		path := newPath(t)
		summary, err := varied().Run(t.Context(), path, sweep.Options{Workers: workers})
		require.NoError(t, err)
		assert.Equal(t, sweep.Summary{Runs: 60, Done: 60, Failed: 20}, summary)
		assert.Equal(t, want, read(t, path))
	}
}

func TestARunIsTheModelSampledWithThatSeed(t *testing.T) {
	s := varied()
	var alone strings.Builder
	rt := phases.NewSceneRuntime(phases.WithSeed(3))
	require.NoError(t, sample.Write(&alone, rt, s.Every, s.Columns...))
	l, err := decay(s.Grid[2], rt)
	require.NoError(t, errors.Join(err, l.Advance(t.Context(), s.Steps), l.Stop()))

	inSweep := "step,left\n"
	for line := range strings.Lines(unbroken(t, s)) {
		if cells, ok := strings.CutPrefix(line, "42,3,200,0.02,"); ok {
			inSweep += strings.TrimSuffix(cells, ",\n") + "\n"
		}
	}
	assert.Equal(t, alone.String(), inSweep)
}

type model = func(Params, *phases.SceneRuntime) (*loop.RuntimeLoop, error)

func withSystem(phase phases.Phase, fn func() error) model {
	return func(p Params, rt *phases.SceneRuntime) (*loop.RuntimeLoop, error) {
		rt.AddFunc(phase, "bad", func(*phases.Context) error { return fn() }, phases.Every(100))
		return decay(p, rt)
	}
}

func afterStart(fn func() error) model {
	return func(p Params, rt *phases.SceneRuntime) (*loop.RuntimeLoop, error) {
		l, _ := decay(p, rt)
		return l, fn()
	}
}

func exit() error { runtime.Goexit(); return nil }

func TestAFailedRunIsOneRowAndTheRestGoOn(t *testing.T) {
	const inSystem = `phases: system "bad" failed in `
	for _, c := range []struct {
		want string
		bad  model
	}{
		{"one; two", afterStart(func() error { return errors.New("one\r\ntwo") })},
		{`'=HYPERLINK("x")`, afterStart(func() error { return errors.New(`=HYPERLINK("x")`) })},
		{"an error of type *errors.errorString with no text", afterStart(func() error { return errors.New("") })},
		{"panic: runtime error", afterStart(func() error { return (*fs.PathError)(nil) })},
		{"context canceled", afterStart(func() error { return context.Canceled })},
		{strings.Repeat("é", 1000) + "...", afterStart(func() error { return errors.New(strings.Repeat("é", 5000)) })},
		{"panic: 0x?", afterStart(func() error { panic(new(int)) })},
		{"sweep: the model called runtime.Goexit", afterStart(exit)},
		{inSystem + "Startup at step 0: no", withSystem(phases.Startup, func() error { return errors.New("no") })},
		{inSystem + "FixedUpdate at step 0: panic: no", withSystem(phases.FixedUpdate, func() error { panic("no") })},
		{inSystem + "FixedUpdate at step 0: it called runtime.Goexit", withSystem(phases.FixedUpdate, exit)},
		{inSystem + "Shutdown at step 20: no", withSystem(phases.Shutdown, func() error { return errors.New("no") })},
		{inSystem + "Shutdown at step 20: it called runtime.Goexit", withSystem(phases.Shutdown, exit)},
		{"sweep: the model must return a loop", func(Params, *phases.SceneRuntime) (*loop.RuntimeLoop, error) { return nil, nil }},
		{"sweep: the model must return a loop", func(p Params, _ *phases.SceneRuntime) (*loop.RuntimeLoop, error) {
			return decay(p, phases.NewSceneRuntime())
		}},
		{"sweep: the model returned a loop that is not started", func(_ Params, rt *phases.SceneRuntime) (*loop.RuntimeLoop, error) {
			return loop.New(rt, loop.DefaultSettings()), nil
		}},
	} {
		s := experiment
		s.Grid, s.Seeds, s.Every = []Params{{1, 0}, {2, 0}}, 1, 20
		var runtimes []*phases.SceneRuntime
		s.Model = func(p Params, rt *phases.SceneRuntime) (*loop.RuntimeLoop, error) {
			runtimes = append(runtimes, rt)
			if p.Atoms == 1 {
				return c.bad(p, rt)
			}
			return decay(p, rt)
		}
		got := records(t, unbroken(t, s))
		require.Len(t, got, 4, c.want)
		assert.Equal(t, []string{"0", "1", "1", "0", "", ""}, got[1][:6])
		assert.True(t, strings.HasPrefix(got[1][6], c.want), "got %q, want %q", got[1][6], c.want)
		assert.Equal(t, []string{"1", "1", "2", "0", "20", "2", ""}, got[3])
		for _, rt := range runtimes {
			assert.False(t, rt.IsRunning(), c.want)
		}
	}
}

func TestAColumnThatPanicsFailsItsRun(t *testing.T) {
	for _, every := range []int{0, 5} {
		s := experiment
		s.Every, s.Columns = every, []sample.Column{sample.Value("x", func(s *ecs.Scene) int { return *ecs.Resource[int](s) })}
		got := records(t, unbroken(t, s))
		require.Len(t, got, 5)
		assert.Contains(t, got[1][6], "nil pointer")
	}
}

func TestAModelCanEndItsRunEarly(t *testing.T) {
	for phase, step := range map[phases.Phase]string{phases.Startup: "0", phases.FixedUpdate: "1"} {
		s := experiment
		s.Grid, s.Seeds, s.Model = []Params{{5, 0}}, 1, withSystem(phase, func() error { return phases.ErrDone })
		assert.Equal(t, [][]string{{"0", "1", "5", "0", step, "5", ""}}, records(t, unbroken(t, s))[1:])
	}
}

func TestABadSweepIsRefusedBeforeAnythingIsWritten(t *testing.T) {
	type change func(*sweep.Sweep[Params], *sweep.Options)
	for want, spoil := range map[string]change{
		"Model is nil":               func(s *sweep.Sweep[Params], _ *sweep.Options) { s.Model = nil },
		"Grid is empty":              func(s *sweep.Sweep[Params], _ *sweep.Options) { s.Grid = nil },
		"Seeds is 0":                 func(s *sweep.Sweep[Params], _ *sweep.Options) { s.Seeds = 0 },
		"Steps is -1":                func(s *sweep.Sweep[Params], _ *sweep.Options) { s.Steps = -1 },
		"every -1":                   func(s *sweep.Sweep[Params], _ *sweep.Options) { s.Every = -1 },
		"more than 100000000":        func(s *sweep.Sweep[Params], _ *sweep.Options) { s.Seeds = 1 << 30 },
		"not UTF-8":                  func(s *sweep.Sweep[Params], _ *sweep.Options) { s.Revision = "\xFF" },
		`with the parameter "atoms"`: func(s *sweep.Sweep[Params], _ *sweep.Options) { s.Columns = []sample.Column{sample.Count("atoms")} },
		"-1 workers":                 func(_ *sweep.Sweep[Params], o *sweep.Options) { o.Workers = -1 },
		"from 0 to 2":                func(_ *sweep.Sweep[Params], o *sweep.Options) { *o = shard(3, 3) },
	} {
		s, opts, path := experiment, sweep.Options{}, newPath(t)
		spoil(&s, &opts)
		_, err := s.Run(t.Context(), path, opts)
		assert.ErrorContains(t, err, want)
		assert.Empty(t, filesBeside(t, path))
	}
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// behindASlowRun runs a sweep whose first run ends last, and returns how much
// the live heap grew from a tenth of the way to the end.
func behindASlowRun(t testing.TB, runs int) (growth int64) {
	var started atomic.Int64
	last := make(chan struct{})
	s := watched(tiny(runs), func(_ Params, rt *phases.SceneRuntime) {
		switch started.Add(1) {
		case int64(runs / 10):
			growth -= liveHeap()
		case int64(runs):
			growth += liveHeap()
			close(last)
		}
		if rt.Seed() == 1 {
			<-last
		}
	})
	path := newPath(t)
	_, err := s.Run(t.Context(), path, sweep.Options{Workers: 2})
	require.NoError(t, err)
	lines := strings.Split(read(t, path), "\n")
	require.Len(t, lines, runs+2)
	for run, line := range lines[1 : runs+1] {
		require.True(t, strings.HasPrefix(line, fmt.Sprintf("%d,%d,", run, run+1)), line)
	}
	return growth
}

func TestASlowRunHoldsNoOtherUp(t *testing.T) { behindASlowRun(t, 2500) }
