package replay_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
)

// meddle has Update give input that depends on what it sees, be that predicted.
func meddle(frames *[]uint64) func(rt *phases.SceneRuntime) {
	return func(rt *phases.SceneRuntime) {
		rt.AddFunc(phases.Update, "meddle", func(c *phases.Context) error {
			*frames = append(*frames, c.Step)
			switch shots := ecs.Resource[score](c.Scene).Shots; shots % 5 {
			case 1:
				c.Emit(bang{Kind: shots % 3})
			case 2:
				c.EmitAfter(2, shoot{1})
			case 3:
				return rt.SetEnabled("age", true)
			}
			return nil
		})
	}
}

func TestARecordingHoldsTheStepsAsTheyFinallyWent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := plots.Draw(t, "plot")
		begin, last := rapid.IntRange(0, 6).Draw(t, "begin"), len(p.Frames)-1
		var frames, played []uint64
		g := newShootout(t, 3, meddle(&frames))
		h := historyOf(t, g.RuntimeLoop, 99)
		var file bytes.Buffer
		var recorder *replay.Recorder
		for frame, steps := range p.Frames {
			if frame == begin {
				var err error
				recorder, err = replay.Record(&file, g.RuntimeLoop)
				require.NoError(t, err)
				frames = nil
			}
			p.send(t, h, frame)
			if frame%4 == 3 {
				require.NoError(t, g.Do(context.Background(), func(*ecs.Scene) error { return nil }))
			}
			if frame < last { // Close takes the last input
				require.NoError(t, g.Tick(time.Duration(steps)*step))
			}
		}
		require.NoError(t, recorder.Close())

		spectator := newShootout(t, 0, meddle(&played))
		watched := historyOf(t, spectator.RuntimeLoop, 1)
		require.NoError(t, replay.Play(context.Background(), &file, spectator.RuntimeLoop))
		require.Equal(t, outcomeOf(t, g.RuntimeLoop), outcomeOf(t, spectator.RuntimeLoop))
		require.Equal(t, frames, played, "frames keep their bounds")
		want, err := h.Checksum(p.steps())
		got, errToo := watched.Checksum(p.steps())
		require.NoError(t, errors.Join(err, errToo))
		require.Equal(t, want, got)
	})
}

// playedSteps returns how far a recording goes, and why no further.
func playedSteps(t *testing.T, file *bytes.Buffer, more func(rt *phases.SceneRuntime)) (uint64, error) {
	g := newShootout(t, 0, more)
	err := replay.Play(t.Context(), bytes.NewReader(file.Bytes()), g.RuntimeLoop)
	return g.Stats().Steps, err
}

func TestEachFrameIsWrittenOnceItIsConfirmed(t *testing.T) {
	g := newShootout(t, 0, nil)
	h := historyOf(t, g.RuntimeLoop, 99)
	require.NoError(t, g.Tick(2*step))
	var file bytes.Buffer
	recorder, err := replay.Record(&file, g.RuntimeLoop)
	require.NoError(t, err)
	require.NoError(t, g.Advance(t.Context(), 12))
	require.Zero(t, file.Len())
	for _, c := range []struct{ confirmed, written uint64 }{{2, 2}, {5, 2}, {6, 6}, {13, 10}} {
		require.NoError(t, h.SendAt(h.Oldest(), shoot{2}))
		h.Confirm(c.confirmed)
		require.NoError(t, g.Tick(0))
		steps, err := playedSteps(t, &file, nil)
		require.ErrorIs(t, err, replay.ErrTruncated)
		require.Equal(t, c.written, steps)
	}
	require.NoError(t, recorder.Close())
	steps, err := playedSteps(t, &file, nil)
	require.NoError(t, err)
	require.EqualValues(t, 14, steps)
}

func TestARollbackThatLosesAWriteByUpdateEndsTheRecording(t *testing.T) {
	write := func(rt *phases.SceneRuntime) {
		rt.AddFunc(phases.LateUpdate, "write", func(c *phases.Context) error {
			if c.Step == 3 {
				c.Scene.Spawn()
			}
			return nil
		})
	}
	for late, want := range map[uint64]uint64{2: 2, 3: 6} {
		g := newShootout(t, 0, write)
		h := historyOf(t, g.RuntimeLoop, 99)
		var file bytes.Buffer
		recorder, err := replay.Record(&file, g.RuntimeLoop)
		require.NoError(t, err)
		for range 6 {
			require.NoError(t, g.Tick(step))
		}
		require.NoError(t, h.SendAt(late, shoot{1}))
		require.NoError(t, g.Tick(0))
		err = recorder.Close()
		if late == 2 {
			require.ErrorContains(t, err, "what Update or LateUpdate wrote")
		} else {
			require.NoError(t, err)
		}
		steps, err := playedSteps(t, &file, write)
		require.NoError(t, err)
		require.Equal(t, want, steps)
	}
}

func TestARecordingEndsWhereTheRunFinallyDid(t *testing.T) {
	tidy := func(c *phases.Context) error { c.Scene.Spawn(); return nil }
	done := func(*phases.Context, push) error { return phases.ErrDone }
	for name, c := range map[string]struct {
		phase phases.Phase
		end   phases.System
		late  uint64
		steps uint64
	}{
		"in a repeated step":        {phases.FixedUpdate, phases.On(done), 2, 3},
		"in the last repeated step": {phases.FixedUpdate, phases.On(done), 7, 8},
		"once that is confirmed":    {phases.Update, phases.OnConfirmed(done), 2, 9},
	} {
		t.Run(name, func(t *testing.T) {
			more := func(rt *phases.SceneRuntime) {
				rt.Add(c.phase, "end", c.end)
				rt.AddFunc(phases.Shutdown, "tidy", tidy)
			}
			g, spectator := newShootout(t, 3, more), newShootout(t, 0, more)
			h := historyOf(t, g.RuntimeLoop, 99)
			var file bytes.Buffer
			recorder, err := replay.Record(&file, g.RuntimeLoop)
			require.NoError(t, err)
			require.NoError(t, g.Advance(t.Context(), 8))
			require.NoError(t, h.SendAt(c.late, push{}))
			h.Confirm(8)
			require.Equal(t, phases.ErrDone, g.Tick(step))
			require.NoError(t, recorder.Close())
			require.NoError(t, replay.Play(t.Context(), &file, spectator.RuntimeLoop))
			require.Equal(t, c.steps, spectator.Stats().Steps)
			require.Equal(t, outcomeOf(t, g.RuntimeLoop), outcomeOf(t, spectator.RuntimeLoop))
			require.False(t, spectator.IsRunning())
		})
	}
}

func TestASpectatorStopsWhereAConfirmedEventStoppedTheRun(t *testing.T) {
	var games [2]shootout
	for i := range games {
		games[i] = newShootout(t, 3, func(rt *phases.SceneRuntime) {
			rt.Add(phases.Update, "end", phases.OnConfirmed(func(*phases.Context, push) error { return games[i].Stop() }))
		})
	}
	g, spectator := games[0], games[1]
	historyOf(t, g.RuntimeLoop, 6)
	var file bytes.Buffer
	recorder, err := replay.Record(&file, g.RuntimeLoop)
	require.NoError(t, err)
	require.NoError(t, g.Send(push{}))
	require.NoError(t, g.Advance(t.Context(), 99))
	require.NoError(t, recorder.Close())
	require.NoError(t, replay.Play(t.Context(), &file, spectator.RuntimeLoop))
	require.Equal(t, outcomeOf(t, g.RuntimeLoop), outcomeOf(t, spectator.RuntimeLoop))
	require.False(t, spectator.IsRunning())
}

func TestASpectatorIsPlayOnAStream(t *testing.T) {
	g, spectator := newShootout(t, 0, nil), newShootout(t, 0, nil)
	h := historyOf(t, g.RuntimeLoop, 4)
	in, out := io.Pipe()
	watched := make(chan error)
	go func() { watched <- replay.Play(t.Context(), in, spectator.RuntimeLoop) }()
	recorder, err := replay.Record(out, g.RuntimeLoop)
	require.NoError(t, err)
	for kind := range 30 {
		require.NoError(t, h.SendAt(h.Oldest(), shoot{kind % 7}))
		require.NoError(t, g.Tick(step))
	}
	require.NoError(t, recorder.Close())
	require.NoError(t, <-watched)
	require.Equal(t, outcomeOf(t, g.RuntimeLoop), outcomeOf(t, spectator.RuntimeLoop))
}
