package replay_test

import (
	"bytes"
	"io"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
)

type (
	shoot  struct{ Kind int } // input
	bullet struct{ Kind, Age int }
	bang   struct{ Kind, Serial int } // from a step, which may be delayed
	trail  struct{ Kinds []int }      // from a step, and shares memory with the scene
	score  struct {
		Shots int
		Last  []int
	}
)

// shootout is a model in which input shifts ids, events and switches, and whose
// result does not depend on frames.
type shootout struct{ *loop.RuntimeLoop }

// newShootout has so many more entities that only move.
func newShootout(t require.TestingT, ballast int, more func(rt *phases.SceneRuntime)) shootout {
	rt := phases.NewSceneRuntime(phases.WithSeed(5))
	rt.Add(phases.FixedUpdate, "echo", phases.On(func(c *phases.Context, b bang) error {
		ecs.Resource[score](c.Scene).Shots += b.Kind
		return nil
	}))
	rt.Add(phases.FixedUpdate, "shoot", phases.On(func(c *phases.Context, in shoot) error {
		s := ecs.Resource[score](c.Scene)
		s.Shots++
		s.Last[0] = in.Kind
		ecs.Spawn1(c.Scene, bullet{Kind: in.Kind})
		c.EmitAfter(uint64(in.Kind%3), bang{in.Kind, s.Shots % 2})
		c.Emit(trail{s.Last})
		if in.Kind > 3 {
			return rt.SetEnabled("age", in.Kind > 4)
		}
		return nil
	}))
	rt.Add(phases.FixedUpdate, "age", phases.Rows1(func(r *phases.Rows, b []bullet) {
		for i := range b {
			b[i].Age++
			if b[i].Age > b[i].Kind {
				r.Despawn(i)
			}
		}
	}))
	rt.Add(phases.FixedUpdate, "move", components.Move())
	if more != nil {
		more(rt)
	}
	scene := ecs.NewScene()
	ecs.Register[trail](scene)
	ecs.SetResource(scene, score{Last: []int{0}})
	ecs.SpawnMany2(scene, ballast, func(i int, _ *components.Position, v *components.Velocity) { v.X = float64(i) })
	l := loop.New(rt, loop.DefaultSettings())
	require.NoError(t, l.Start(scene))
	return shootout{l}
}

// shot is an input, and the frame that it arrives before.
type shot struct {
	Step  uint64
	Kind  int
	Frame int
}

// plot is a run with late input: the steps of each frame, and the shots.
type plot struct {
	Frames []int
	Shots  []shot
	Stride uint64 // between the snapshots that a rollback takes
}

var plots = rapid.Custom(func(t *rapid.T) plot {
	p := plot{Frames: rapid.SliceOfN(rapid.SampledFrom([]int{1, 1, 1, 0, 2, 4}), 8, 16).Draw(t, "frames"), Stride: rapid.Uint64Range(1, 9).Draw(t, "stride")}
	at := uint64(0)
	for frame, steps := range p.Frames {
		for range steps {
			if kind := rapid.IntRange(-4, 6).Draw(t, "kind"); kind >= 0 {
				p.Shots = append(p.Shots, shot{at, kind, min(frame+rapid.IntRange(0, 5).Draw(t, "lag"), len(p.Frames))})
			}
			at++
		}
	}
	p.Frames = append(p.Frames, 0)
	return p
})

func (p plot) steps() (n uint64) {
	for _, steps := range p.Frames {
		n += uint64(steps)
	}
	return n
}

// send gives h the shots that arrive before a frame, and confirms what it can.
func (p plot) send(t require.TestingT, h *replay.History, frame int) {
	seam.Open(h).SetStride(p.Stride)
	missing := p.steps()
	for _, s := range p.Shots {
		if s.Frame == frame {
			require.NoError(t, h.SendAt(s.Step, shoot{s.Kind}))
		} else if s.Frame > frame {
			missing = min(missing, s.Step)
		}
	}
	h.Confirm(missing)
}

// onTime runs g in frames of one step with the shots that have arrived by a frame, up to a step.
func (p plot) onTime(t require.TestingT, g shootout, frame int, until uint64) {
	for at := g.Stats().Steps; at < until; at++ {
		for _, s := range p.Shots {
			if s.Step == at && s.Frame <= frame {
				require.NoError(t, g.Send(shoot{s.Kind}))
			}
		}
		require.NoError(t, g.Tick(step))
	}
}

func checksumOf(t require.TestingT, l *loop.RuntimeLoop) uint64 {
	h := historyOf(t, l, 1)
	sum, err := h.Checksum(l.Stats().Steps)
	require.NoError(t, err)
	require.NoError(t, h.Close())
	return sum
}

func TestChecksumAndSaveAtGiveAStepAsItWouldHaveBegunAndLeaveNoTrace(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := plots.Draw(t, "plot")
		asked, spared := newShootout(t, 3, nil), newShootout(t, 3, nil)
		h, other := historyOf(t, asked.RuntimeLoop, 99), historyOf(t, spared.RuntimeLoop, 99)
		for frame, steps := range p.Frames {
			p.send(t, h, frame)
			p.send(t, other, frame)
			if rapid.IntRange(0, 3).Draw(t, "ask") == 0 {
				at, before := rapid.Uint64Range(h.Oldest(), asked.Stats().Steps).Draw(t, "step"), outcomeOf(t, asked.RuntimeLoop)
				want := newShootout(t, 3, nil)
				p.onTime(t, want, frame, at)
				sum, err := h.Checksum(at)
				require.NoError(t, err)
				require.Equal(t, checksumOf(t, want.RuntimeLoop), sum)

				var file bytes.Buffer
				require.NoError(t, h.SaveAt(&file, at))
				loaded := newShootout(t, 0, nil)
				require.NoError(t, replay.LoadFrom(&file, loaded.RuntimeLoop))
				require.Equal(t, at, loaded.Stats().Steps)
				require.Equal(t, sum, checksumOf(t, loaded.RuntimeLoop))
				require.Equal(t, before, outcomeOf(t, asked.RuntimeLoop))
			}
			require.NoError(t, asked.Tick(time.Duration(steps)*step))
			require.NoError(t, spared.Tick(time.Duration(steps)*step))
		}
		require.Equal(t, checkpointOf(t, spared.RuntimeLoop), checkpointOf(t, asked.RuntimeLoop))
	})
}

func TestAChecksumHasNoInputOfItsOwnStep(t *testing.T) {
	noisy := newShootout(t, 0, func(rt *phases.SceneRuntime) {
		rt.AddFunc(phases.Update, "meddle", func(c *phases.Context) error {
			if c.Step != 2 {
				return nil
			}
			c.Emit(shoot{1})
			c.EmitAfter(3, bang{})
			return rt.SetEnabled("move", false)
		})
	})
	quiet := newShootout(t, 0, nil)
	h := historyOf(t, noisy.RuntimeLoop, 9)
	require.NoError(t, quiet.Tick(2*step))
	require.NoError(t, noisy.Tick(2*step))
	require.NoError(t, noisy.Send(shoot{2}))
	require.NoError(t, h.SendAt(2, shoot{3}))
	for _, dt := range []time.Duration{0, 0, 3 * step} {
		require.NoError(t, noisy.Tick(dt))
		sum, err := h.Checksum(2)
		require.NoError(t, err)
		require.Equal(t, checksumOf(t, quiet.RuntimeLoop), sum)
	}
}

func TestAChecksumCoversAllThatStepsDependOn(t *testing.T) {
	type mode int
	seen := map[uint64]string{}
	for name, first := range map[string]func(c *phases.Context, rt *phases.SceneRuntime){
		"nothing":          func(*phases.Context, *phases.SceneRuntime) {},
		"an entity":        func(c *phases.Context, _ *phases.SceneRuntime) { c.Scene.Spawn() },
		"an unread event":  func(c *phases.Context, _ *phases.SceneRuntime) { c.Emit(bang{}) },
		"another":          func(c *phases.Context, _ *phases.SceneRuntime) { c.Emit(bang{Serial: 1}) },
		"a delayed event":  func(c *phases.Context, _ *phases.SceneRuntime) { c.EmitAfter(3, bang{}) },
		"a later one":      func(c *phases.Context, _ *phases.SceneRuntime) { c.EmitAfter(4, bang{}) },
		"a switch":         func(_ *phases.Context, rt *phases.SceneRuntime) { _ = rt.SetEnabled("move", false) },
		"an entered state": func(c *phases.Context, _ *phases.SceneRuntime) { ecs.SetResource(c.Scene, mode(1)) },
	} {
		g := newShootout(t, 0, func(rt *phases.SceneRuntime) {
			rt.AddFunc(phases.FixedUpdate, "first", func(c *phases.Context) error { first(c, rt); return nil })
			rt.Add(phases.FixedUpdate, "enter", phases.OnEnter(mode(1), func(*phases.Context) error { return nil }))
			rt.AddFunc(phases.FixedUpdate, "leave", func(c *phases.Context) error { ecs.SetResource(c.Scene, mode(0)); return nil })
		})
		require.NoError(t, g.Tick(step))
		sum := checksumOf(t, g.RuntimeLoop)
		require.NotContains(t, seen, sum, name)
		seen[sum] = name
	}
}

func TestACheckpointKeepsTheChecksumOfDelayedEventsWithoutAReader(t *testing.T) {
	type unread struct{ Text string }
	build := func() shootout {
		return newShootout(t, 0, func(rt *phases.SceneRuntime) {
			rt.AddFunc(phases.FixedUpdate, "later", func(c *phases.Context) error { c.EmitAfter(3, unread{"soon"}); return nil })
		})
	}
	g, loaded := build(), build()
	for range 5 {
		require.NoError(t, g.Tick(step))
		require.NoError(t, loaded.Tick(step))
		var file bytes.Buffer
		require.NoError(t, replay.SaveTo(&file, loaded.RuntimeLoop))
		require.NoError(t, replay.LoadFrom(&file, loaded.RuntimeLoop))
		require.Equal(t, checksumOf(t, g.RuntimeLoop), checksumOf(t, loaded.RuntimeLoop))
	}
}

func TestAChecksumLeavesTheProfileAndANewResourceAsTheyWere(t *testing.T) {
	type level struct{ Number int }
	g := newShootout(t, 0, func(rt *phases.SceneRuntime) {
		rt.SetProfiling(true)
		rt.AddFunc(phases.FixedUpdate, "level", func(c *phases.Context) error { ecs.SetResource(c.Scene, level{1}); return nil })
	})
	h := historyOf(t, g.RuntimeLoop, 9)
	require.NoError(t, g.Tick(4*step))
	held, profile := ecs.Resource[level](g.Scene()), g.Runtime().Profile()
	_, err := h.Checksum(2)
	require.NoError(t, err)
	require.Same(t, held, ecs.Resource[level](g.Scene()))
	require.Equal(t, profile, g.Runtime().Profile())
}

func TestTheSnapshotsThatARollbackSkipsChangeNoFaultOrCount(t *testing.T) {
	for _, stride := range []uint64{1, 9} {
		g := newShootout(t, 0, func(rt *phases.SceneRuntime) {
			rt.SetProfiling(true)
			rt.AddFunc(phases.FixedUpdate, "fail", func(*phases.Context) error { return io.EOF }, phases.EveryAt(99, 4))
		})
		h := historyOf(t, g.RuntimeLoop, 20)
		seam.Open(h).SetStride(stride)
		for at := range 8 {
			require.Equal(t, at == 4, g.Tick(step) != nil)
		}
		require.NoError(t, h.SendAt(0, shoot{}))
		require.ErrorIs(t, g.Tick(0), io.EOF)
		require.NoError(t, h.SendAt(6, shoot{}))
		require.NoError(t, g.Tick(0))
		require.EqualValues(t, 8+2, g.Runtime().Profile().RepeatedSteps)
	}
}

func TestConfirmMovesOldestUpToThePresent(t *testing.T) {
	var h *replay.History
	var inUpdate uint64
	g := newShootout(t, 0, func(rt *phases.SceneRuntime) {
		rt.AddFunc(phases.Update, "confirm", func(*phases.Context) error { h.Confirm(inUpdate); return nil })
	})
	h = historyOf(t, g.RuntimeLoop, 50)
	require.NoError(t, g.Advance(t.Context(), 10))
	h.Confirm(6)
	h.Confirm(3)
	require.EqualValues(t, 6, h.Oldest())
	_, err := h.Checksum(5)
	require.ErrorIs(t, err, replay.ErrTooOld)
	require.ErrorIs(t, h.SaveAt(new(bytes.Buffer), 5), replay.ErrTooOld)
	require.ErrorIs(t, h.SendAt(5, shoot{}), replay.ErrTooOld)
	require.ErrorIs(t, h.Rewind(5), replay.ErrTooOld)
	_, err = h.Checksum(11)
	require.ErrorContains(t, err, "only at step 10")
	h.Confirm(99)
	require.NoError(t, g.Tick(step))
	require.EqualValues(t, 10, h.Oldest())
	inUpdate = 99
	require.NoError(t, g.Tick(2*step))
	require.EqualValues(t, 13, h.Oldest())
}

func TestAStoppedRunStillHasItsChecksums(t *testing.T) {
	g := newShootout(t, 0, func(rt *phases.SceneRuntime) {
		rt.AddFunc(phases.Update, "end", func(c *phases.Context) error {
			return map[bool]error{true: phases.ErrDone}[c.Step == 8]
		})
		rt.AddFunc(phases.Shutdown, "tidy", func(c *phases.Context) error { c.Scene.Spawn(); return nil })
	})
	h, want := historyOf(t, g.RuntimeLoop, 50), newShootout(t, 0, nil)
	for _, each := range []shootout{g, want} {
		require.NoError(t, each.Send(shoot{6}))
	}
	require.NoError(t, g.Advance(t.Context(), 20))
	ended := outcomeOf(t, g.RuntimeLoop)
	for at := range uint64(9) {
		sum, err := h.Checksum(at)
		require.NoError(t, err)
		require.Equal(t, checksumOf(t, want.RuntimeLoop), sum, at)
		require.NoError(t, want.Tick(step))
	}
	require.Equal(t, ended, outcomeOf(t, g.RuntimeLoop))
	require.False(t, g.IsRunning())
}

func TestSaveHasTheEffectOfAcceptedLateInput(t *testing.T) {
	g, loaded := newShootout(t, 0, nil), newShootout(t, 0, nil)
	h := historyOf(t, g.RuntimeLoop, 9)
	require.NoError(t, g.Advance(t.Context(), 6))
	require.NoError(t, h.SendAt(4, shoot{3}))
	require.NoError(t, replay.LoadFrom(bytes.NewReader(checkpointOf(t, g.RuntimeLoop)), loaded.RuntimeLoop))
	require.Equal(t, 1, ecs.Count(loaded.Scene(), ecs.With[bullet]()))
	require.NoError(t, g.Tick(step))
	require.NoError(t, loaded.Tick(step))
	require.Equal(t, outcomeOf(t, g.RuntimeLoop), outcomeOf(t, loaded.RuntimeLoop))
}

func TestSaveHasItEvenIfTheLoopHasStoppedSince(t *testing.T) {
	g, loaded := newShootout(t, 0, nil), newShootout(t, 0, nil)
	h := historyOf(t, g.RuntimeLoop, 9)
	require.NoError(t, g.Advance(t.Context(), 6))
	require.NoError(t, h.SendAt(4, shoot{3}))
	require.NoError(t, g.Send(shoot{3}))
	require.NoError(t, g.Stop())
	require.NoError(t, replay.LoadFrom(bytes.NewReader(checkpointOf(t, g.RuntimeLoop)), loaded.RuntimeLoop))
	require.NoError(t, loaded.Tick(step))
	require.Equal(t, 2, loaded.Scene().Len())
	require.Zero(t, g.Scene().Len())
}

func TestLateInputThatEndsTheRunDuringSaveIsTheNextFramesOutcome(t *testing.T) {
	g, loaded := newShootout(t, 0, nil), newShootout(t, 0, nil)
	g.Runtime().Add(phases.FixedUpdate, "end", phases.On(func(*phases.Context, push) error { return phases.ErrDone }))
	h := historyOf(t, g.RuntimeLoop, 9)
	require.NoError(t, g.Advance(t.Context(), 6))
	require.NoError(t, h.SendAt(2, push{}))
	_, err := h.Checksum(5)
	require.ErrorContains(t, err, "the run ends at step 3")
	require.NoError(t, replay.LoadFrom(bytes.NewReader(checkpointOf(t, g.RuntimeLoop)), loaded.RuntimeLoop))
	require.EqualValues(t, 3, loaded.Stats().Steps)
	require.Equal(t, phases.ErrDone, g.Tick(0))
	require.Equal(t, 3*step, g.Stats().Simulated)
}

func TestASteadyFrameUnderAHistoryAllocatesNothing(t *testing.T) {
	type mode int
	var input any = push{1}
	var event any = echo{2}
	l := started(t, func(s *ecs.Scene, rt *phases.SceneRuntime) {
		ecs.SpawnMany2[components.Position, components.Velocity](s, 500, nil)
		ecs.SetResource(s, mode(0))
		ignore := func(*phases.Context, echo) error { return nil }
		rt.Add(phases.FixedUpdate, "input", phases.On(func(*phases.Context, push) error { return nil }))
		rt.Add(phases.FixedUpdate, "a step later", phases.On(ignore))
		rt.Add(phases.FixedUpdate, "enter", phases.OnEnter(mode(0), func(*phases.Context) error { return nil }))
		rt.AddFunc(phases.FixedUpdate, "emit", func(c *phases.Context) error { c.Emit(event); c.EmitAfter(1<<30*(1-min(c.Step, 1)), event); return nil })
		rt.Add(phases.FixedUpdate, "move", components.Move())
		rt.Add(phases.FixedUpdate, "off", components.Move())
		rt.Add(phases.Update, "confirmed", phases.OnConfirmed(ignore))
		rt.Add(phases.Update, "predicted", phases.OnPredicted(ignore, ignore))
		require.NoError(t, rt.SetEnabled("off", false))
	})
	h := historyOf(t, l, 8)
	for _, lag := range []uint64{0, 6} {
		frame := func() {
			if h.SendAt(max(l.Stats().Steps, lag)-lag, input) != nil || l.Tick(step) != nil {
				t.Fail()
			}
		}
		for range 50 {
			frame()
		}
		allocs := testing.AllocsPerRun(50, frame)
		if lag == 0 {
			require.Zero(t, allocs)
		} else {
			require.Less(t, allocs, 20.0, "a rollback allocates only for the events that wait")
		}
	}
}

func TestTheProfileCountsARollbackWithinItsFrame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := newShootout(t, 0, func(rt *phases.SceneRuntime) {
			rt.AddFunc(phases.FixedUpdate, "slow", func(*phases.Context) error { time.Sleep(2 * time.Millisecond); return nil })
		})
		h := historyOf(t, g.RuntimeLoop, 8)
		require.NoError(t, g.Tick(4*step))
		for range 12 {
			require.NoError(t, g.Tick(step))
		}
		g.Runtime().SetProfiling(true)
		for range 10 {
			require.NoError(t, h.SendAt(h.Oldest(), bang{}))
			_, err := h.Checksum(g.Stats().Steps)
			require.NoError(t, err)
			require.NoError(t, g.Tick(step))
		}
		p := g.Runtime().Profile()
		require.Equal(t, []uint64{10, 10, 80}, []uint64{p.Frames, p.Rollbacks, p.RepeatedSteps})
		require.InEpsilon(t, 18*time.Millisecond, p.P50, 0.04)
		require.Equal(t, 160*time.Millisecond, p.RollbackTime)
	})
}
