package play

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
)

const step = 20 * time.Millisecond

type counter struct{ Steps int }

// counting returns a session on a started loop that counts its steps.
func counting(t *testing.T) (*Session, *loop.RuntimeLoop) {
	scene, rt := ecs.NewScene(), phases.NewSceneRuntime()
	ecs.SetResource(scene, counter{})
	rt.AddFunc(phases.FixedUpdate, "count", func(c *phases.Context) error {
		ecs.Resource[counter](c.Scene).Steps++
		return nil
	})
	l := loop.New(rt, loop.DefaultSettings())
	require.NoError(t, l.Start(scene))
	s := NewSession(l, 1<<20)
	t.Cleanup(func() { require.NoError(t, errors.Join(s.Close(), l.Stop())) })
	return s, l
}

func TestFramesOfAnotherFutureAreForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, l := counting(t)
		steps := func() (ends []uint64) {
			frames, err := s.Frames(t.Context())
			require.NoError(t, err)
			for _, f := range frames {
				ends = append(ends, f.Step)
			}
			return ends
		}
		require.NoError(t, errors.Join(s.Record(t.Context()), l.Tick(step), l.Tick(step), l.Tick(step), s.Rewind(t.Context(), 1)))
		assert.Equal(t, []uint64{1}, steps())
		assert.Equal(t, 1, ecs.Resource[counter](l.Scene()).Steps)
		require.NoError(t, errors.Join(s.Play(t.Context()), l.Tick(3*step)))
		assert.Equal(t, []uint64{1, 4}, steps())
	})
}

func TestFaultsAreBoundedInNumberAndLength(t *testing.T) {
	var f faults
	for i := range maxFaults + 1 {
		f.add(fmt.Errorf("fault %d", i))
	}
	long := errors.New(strings.Repeat("x", 2*maxFaultMessage))
	f.add(errors.Join(long, long))

	require.Len(t, f.list, maxFaults)
	assert.Equal(t, "fault 2", f.list[0].Message)
	assert.Equal(t, Fault{Count: 2, Message: strings.Repeat("x", maxFaultMessage) + "…"}, f.list[maxFaults-1])
	assert.EqualValues(t, maxFaults+3, f.total)
}

func TestThePaceForgivesOneStallButNotASlowJob(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var p pace
		work := func(d time.Duration) {
			defer p.charge(time.Now(), paceShare)
			time.Sleep(d)
		}
		work(time.Millisecond)
		work(time.Second)
		assert.True(t, p.allows())
		work(time.Second)
		time.Sleep(90 * time.Second)
		assert.False(t, p.allows())
		time.Sleep(10 * time.Second)
		assert.True(t, p.allows())
	})
}

// slow adds a system that takes the given time, and lets the session drive.
func slow(t *testing.T, s *Session, system phases.System) {
	s.loop.Runtime().Add(phases.FixedUpdate, "slow", system)
	s.loop.Scene().Spawn(counter{})
	s.loop.Pause()
	drive, done := s.Own(func(fault error) { t.Error(fault) }), make(chan error)
	go func() { done <- drive(t.Context()) }()
	t.Cleanup(func() { <-done })
	_, err := s.Watch(t.Context(), time.Hour)
	require.NoError(t, errors.Join(err, s.Play(t.Context())))
}

func TestAGlanceAndAPauseDoNotWaitForASlowBurst(t *testing.T) {
	const took = 1200 * time.Millisecond
	for kind, system := range map[string]phases.System{
		"plain": phases.Func(func(*phases.Context) error { time.Sleep(took); return nil }),
		"fused": phases.Rows1(func(*phases.Rows, []counter) { time.Sleep(took) }),
	} {
		synctest.Test(t, func(t *testing.T) {
			s, l := counting(t)
			require.NoError(t, l.Runtime().Remove("count"))
			slow(t, s, system)
			time.Sleep(2*took + took/4)
			require.NoError(t, s.Pause())

			began := time.Now()
			state, err := s.Glance(t.Context(), time.Second)
			require.NoError(t, err)
			assert.True(t, state.Waiting && state.Paused, kind)
			assert.Equal(t, glancePatience, time.Since(began), kind)

			state, err = s.State(t.Context())
			require.NoError(t, err)
			assert.EqualValues(t, 3, state.Step, kind)
		})
	}
}

func TestNoWayOfGoingOnRunsBankedTimeFlatOut(t *testing.T) {
	for name, goOn := range map[string]func(s *Session) error{
		"speed":  func(s *Session) error { return s.SetSpeed(0.5) },
		"switch": func(s *Session) error { return s.Switch("count", true) },
		"pause":  func(s *Session) error { return errors.Join(s.Pause(), s.Play(t.Context())) },
		"rewind": func(s *Session) error { return errors.Join(s.Rewind(t.Context(), 30), s.Play(t.Context())) },
	} {
		s, l := counting(t)
		require.NoError(t, s.Record(t.Context()))
		for range 10 {
			require.NoError(t, l.Tick(5*step))
		}
		require.NoError(t, goOn(s))
		stats := l.Stats()
		assert.LessOrEqual(t, stats.Pending, 4*step, name)
		assert.Equal(t, stats.Offered, stats.Simulated+stats.Pending+stats.Dropped, name)
	}
}

func TestCostsAreThoseOfTheLastFewSeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, _ := counting(t)
		slow(t, s, phases.Func(func(c *phases.Context) error {
			time.Sleep(time.Duration(1+4*min(c.Step/500, 1)) * time.Millisecond)
			return nil
		}))
		time.Sleep(15 * time.Second)
		systems, err := s.Schedule(t.Context())
		require.NoError(t, err)
		assert.InDelta(t, 0.005, systems[1].Cost, 1e-6)
		assert.InDelta(t, 1, systems[1].Share, 1e-6)
		assert.Less(t, systems[1].Time/float64(systems[1].Calls), 0.003)
	})
}

func TestALongChartIsThinnedEvenlyAndAColumnMayPanic(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, l := counting(t)
		s.runtime.AddColumns(run.Column{Name: "inverse", Read: func() float64 { return float64(6000 / ecs.Resource[counter](l.Scene()).Steps) }})
		_, err := s.Watch(t.Context(), time.Hour)
		require.NoError(t, err)
		for range 3000 {
			require.NoError(t, l.Tick(step))
		}
		series, err := s.Series(t.Context())
		require.NoError(t, err)
		require.LessOrEqual(t, len(series.Steps), maxPoints)
		assert.EqualValues(t, 3000, series.Steps[len(series.Steps)-1])
		for i := 1; i < len(series.Steps); i++ {
			require.Less(t, series.Steps[i]-series.Steps[i-1], uint64(30))
			require.InDelta(t, 6000/series.Steps[i], series.Columns[0].Values[i], 0)
		}
		text, err := json.Marshal(series.Columns[0].Values)
		require.NoError(t, err)
		assert.True(t, strings.HasPrefix(string(text), "[null,"))
	})
}
