package components_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/phases"
)

func TestStepsRoundToTheNearest(t *testing.T) {
	const ms = time.Millisecond
	for _, c := range []struct {
		d, fixed time.Duration
		want     uint64
	}{
		{time.Second, time.Second / 60, 60}, {100 * ms, 16_666_667, 6}, {29 * ms, 20 * ms, 1}, {30 * ms, 20 * ms, 2},
		{9 * ms, 20 * ms, 1}, {1, math.MaxInt64, 1}, {0, ms, 0}, {2, 3, 1}, {-time.Second, ms, 0},
		{math.MaxInt64, 1, math.MaxInt64}, {math.MaxInt64, math.MaxInt64, 1},
	} {
		assert.Equal(t, c.want, components.Steps(c.d, c.fixed), "%+v", c)
	}
	assert.PanicsWithValue(t, "components: Steps was given a fixed step of 0s; pass the loop's FixedDeltaTime",
		func() { components.Steps(time.Second, 0) })
}

func TestALifetimeOfNEndsInTheNthStepWhateverTheBursts(t *testing.T) {
	for _, burst := range []int{1, 3} {
		s := newStage(t, components.Expire())
		var byLife []ecs.Entity
		for n := range uint64(9) {
			byLife = append(byLife, s.Spawn(components.Lifetime{Steps: n}))
		}
		for done := burst; done <= 9; done += burst {
			s.run(burst)
			for n, e := range byLife {
				assert.Equal(t, n > done, s.Alive(e), "a lifetime of %d after %d steps", n, done)
			}
		}
	}
}

func TestTimersFireInTheirStepAlone(t *testing.T) {
	for timer, want := range map[components.Timer][]int{
		{}:                   nil,
		{Left: 3}:            {3},
		{Period: 3}:          {3, 6},
		{Left: 1, Period: 3}: {1, 4, 7},
		{Period: 1}:          {1, 2, 3, 4, 5, 6, 7},
	} {
		s := newStage(t, components.Countdown())
		e := s.Spawn(timer)
		var fired []int
		for step := 1; step <= 7; step++ {
			s.run(1)
			if ecs.Get[components.Timer](s.Scene, e).Fired {
				fired = append(fired, step)
			}
		}
		assert.Equal(t, want, fired, "%+v", timer)
	}
}

func TestAPeriodShorterThanAStepFiresInEveryStep(t *testing.T) {
	s := newStage(t, components.Countdown())
	e := s.Spawn(components.Timer{Period: components.Steps(9*time.Millisecond, 20*time.Millisecond)})
	for range 50 {
		s.run(1)
		assert.True(t, ecs.Get[components.Timer](s.Scene, e).Fired)
	}
}

// firings counts the steps in which a reader sees each timer's Fired.
func firings(seen map[ecs.Entity]int) func(c *phases.Context) error {
	return func(c *phases.Context) error {
		ecs.Each1(c.Scene, func(e ecs.Entity, t *components.Timer) {
			if t.Fired {
				seen[e]++
			}
		})
		return nil
	}
}

func TestATimerThatStandsStillIsSeenToFireOnce(t *testing.T) {
	type Mode int
	for name, c := range map[string]struct {
		filter ecs.Filter
		option phases.Option
		halt   func(s stage, e ecs.Entity)
	}{
		"Without": {filter: ecs.Without[Frozen](), halt: func(s stage, e ecs.Entity) { ecs.Add(s.Scene, e, Frozen{}) }},
		"With":    {filter: ecs.With[Label](), halt: func(s stage, e ecs.Entity) { ecs.Remove[Label](s.Scene, e) }},
		"Every":   {option: phases.Every(3), halt: func(stage, ecs.Entity) {}},
		"If":      {option: phases.If(func(c *phases.Context) bool { return c.Step < 4 }), halt: func(stage, ecs.Entity) {}},
		"InState": {option: phases.InState(Mode(0)), halt: func(s stage, _ ecs.Entity) { ecs.SetResource(s.Scene, Mode(1)) }},
		"off":     {halt: func(s stage, _ ecs.Entity) { assert.NoError(t, s.rt.SetEnabled("timers", false)) }},
	} {
		for _, burst := range []int{1, 20} {
			s, seen := newStage(t), map[ecs.Entity]int{}
			e := s.Spawn(components.Timer{Left: 4}, Label(0))
			ecs.SetResource(s.Scene, Mode(0))
			s.rt.Add(phases.FixedUpdate, "timers", components.Countdown(c.filter), c.option)
			s.rt.AddFunc(phases.FixedUpdate, "read", firings(seen))
			s.rt.AddFunc(phases.FixedUpdate, "halt", func(*phases.Context) error {
				if seen[e] > 0 {
					c.halt(s, e)
				}
				return nil
			})
			for range 20 / burst {
				s.run(burst)
			}
			assert.Equal(t, 1, seen[e], "%s, in bursts of %d", name, burst)
		}
	}
}

func TestCountdownsWithDisjointFiltersLeaveEachOtherAlone(t *testing.T) {
	for readAt := range 3 {
		seen := map[ecs.Entity]int{}
		systems := []phases.System{components.Countdown(ecs.With[Label]()), components.Countdown(ecs.With[Frozen]())}
		s := newStage(t, slices.Insert(systems, readAt, phases.Func(firings(seen)))...)
		timer := components.Timer{Period: 4}
		first, second := s.Spawn(timer, Label(0)), s.Spawn(timer, Frozen{})
		s.Spawn(timer)
		s.run(21)
		assert.Equal(t, map[ecs.Entity]int{first: 5, second: 5}, seen, "the reader is system %d", readAt)
	}
}
