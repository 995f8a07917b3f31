package tactus_test

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
)

// audience is what readers in Update have made of a run, across its reloads.
type audience struct {
	confirmed, predicted []string
	marks                map[ecs.Entity]int // Added less Removed
}

// heard reports whether the runs of p have an audience, which costs fusion.
func (p *program) heard() bool { return p.Seed%2 == 0 }

// join is an option for a runtime.
func (a *audience) join(rt *phases.SceneRuntime) {
	if a == nil {
		return
	}
	if a.marks == nil {
		a.marks = map[ecs.Entity]int{}
	}
	rt.Add(phases.Update, "confirmed", phases.OnConfirmed(func(_ *phases.Context, e alarm) error {
		a.confirmed = append(a.confirmed, fmt.Sprint(e))
		return nil
	}))
	// A payment points into the scene, which an On reader finds as the frame has left it.
	rt.Add(phases.Update, "predicted", phases.OnPredicted(func(_ *phases.Context, e payment) error {
		a.predicted = append(a.predicted, fmt.Sprint(e.Amount))
		return nil
	}, func(_ *phases.Context, e payment) error {
		i := slices.Index(a.predicted, fmt.Sprint(e.Amount))
		a.predicted = slices.Delete(a.predicted, i, i+1)
		return nil
	}))
	count := func(e ecs.Entity, n int) error {
		a.marks[e] += n
		if a.marks[e] == 0 {
			delete(a.marks, e)
		}
		return nil
	}
	rt.Add(phases.Update, "marked", phases.On(func(_ *phases.Context, e phases.Added[marked]) error { return count(e.Entity, 1) }))
	rt.Add(phases.Update, "unmarked", phases.On(func(_ *phases.Context, e phases.Removed[marked]) error { return count(e.Entity, -1) }))
}

// look takes the checksum of a step that has had all its input, and loads a save of it.
func (r *trial) look(step uint64) {
	sum, err := r.history.Checksum(step)
	require.NoError(r.t, err)
	require.Equal(r.t, r.checksums[step], sum, "the checksum of step %d", step)

	var file bytes.Buffer
	require.NoError(r.t, r.history.SaveAt(&file, step))
	loaded := begin(r.t, r.program, r.mode)
	require.NoError(r.t, replay.LoadFrom(&file, loaded.RuntimeLoop))
	require.Equal(r.t, sum, loaded.checksum(), "a save of step %d", step)
}

// checksum is that of the present, for a run that keeps no history.
func (r *trial) checksum() uint64 {
	h, err := replay.NewHistory(r.RuntimeLoop, 1)
	require.NoError(r.t, err)
	sum, err := h.Checksum(r.Stats().Steps)
	require.NoError(r.t, err)
	require.NoError(r.t, h.Close())
	return sum
}

// play runs a recording to its end.
func (r *trial) play(file *bytes.Buffer) {
	r.tolerate(replay.Play(context.Background(), file, r.RuntimeLoop))
	require.NoError(r.t, r.Stop())
}
