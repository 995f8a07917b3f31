package play

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/inspect/internal/survey"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/loop"
)

// maxMoments bounds the history of a small scene, as limit does a large one's.
const maxMoments = 1000

// history is the moments that the loop can go back to.
//
// It is not a replay.History, which must reach every step and so copies the scene
// after every frame. This one copies only as often as it is told to, and keeps
// what follows a rewind, so that a slider can go both ways.
type history struct {
	loop   *loop.RuntimeLoop
	viewer *settings
	limit  int64

	scene    *ecs.Scene // that the moments are of
	moments  []*moment  // by step; the first is when play began, and is never evicted; only the second may be of the same step
	bytes    int64
	indirect int64   // how much more than its components the last moment took
	visiting *moment // the one restored, until the loop goes on from it
	problem  error   // why the last attempt kept nothing
	frozen   bool    // the run is being restarted, so its step says nothing
}

func (h *history) empty() bool { return len(h.moments) == 0 }

func (h *history) clear() {
	*h = history{loop: h.loop, viewer: h.viewer, limit: h.limit, scene: h.scene}
}

func (h *history) step() uint64 { return seam.Open(h.loop.Runtime()).Step() }

// settle drops what is no longer the run's past, however the run has moved since
// the last call: nobody may have been watching.
func (h *history) settle() {
	switch {
	case h.frozen:
	case h.scene != h.loop.Scene() || !h.empty() && h.step() < h.moments[0].run.Step:
		h.clear()
		h.scene = h.loop.Scene()
	case h.visiting == nil:
		h.dropAfter(h.step())
	case h.visiting.run.Clock.Frames != h.loop.Stats().Frames:
		h.dropAfter(min(h.visiting.run.Step, h.step()))
		h.visiting = nil
	}
}

func (h *history) dropAfter(step uint64) {
	for !h.empty() && h.moments[len(h.moments)-1].run.Step > step {
		h.remove(len(h.moments) - 1)
	}
}

// dropPredicted drops the moments that a rollback to a step has corrected, but for the first.
func (h *history) dropPredicted(step uint64) {
	if !h.empty() {
		h.dropAfter(max(step, h.moments[0].run.Step))
	}
}

func (h *history) remove(i int) *moment {
	m := h.moments[i]
	h.moments, h.bytes = slices.Delete(h.moments, i, i+1), h.bytes-m.bytes
	return m
}

// keep makes the present the last moment. It does not evict spared.
func (h *history) keep(spared *moment) {
	h.visiting = nil
	h.dropAfter(h.step())
	var reused *moment
	switch last := len(h.moments) - 1; {
	case last < 0 || h.moments[last].run.Step < h.step():
	case last == 0:
		// The step may have been edited since play began, and Stop still needs it as it was.
		// A history without room for both reports that with the next step.
		_ = h.add(nil, spared)
		return
	default:
		reused = h.remove(last)
	}
	h.problem = h.add(reused, spared)
}

func (h *history) add(m, spared *moment) error {
	const entityBytes = 8
	direct := survey.Bytes(h.scene) + int64(h.scene.Len())*entityBytes
	evicted, err := h.makeRoom(direct+h.indirect, spared)
	if err != nil {
		return err
	}
	if m == nil {
		m = evicted
	}
	if m == nil {
		m = new(moment)
	}
	if err := m.take(h.loop, h.viewer); err != nil {
		return err
	}
	h.indirect = max(m.bytes-direct, 0)
	if _, err := h.makeRoom(m.bytes, spared); err != nil {
		return err
	}
	h.moments, h.bytes = append(h.moments, m), h.bytes+m.bytes
	return nil
}

// makeRoom evicts the oldest moments until another of so many bytes fits, and
// returns one of them. If it cannot fit, it evicts none.
func (h *history) makeRoom(bytes int64, spared *moment) (evicted *moment, err error) {
	pinned := int64(0)
	if !h.empty() {
		pinned = h.moments[0].bytes
		if spared != nil && spared != h.moments[0] {
			pinned += spared.bytes
		}
	}
	switch {
	case h.limit <= 0:
		return nil, errors.New("history is switched off by inspect.WithHistory")
	case pinned+bytes > h.limit:
		return nil, fmt.Errorf("the scene is too large: a copy takes %s, and history has %s left of its %s; raise that with inspect.WithHistory",
			mebibytes(bytes), mebibytes(h.limit-pinned), mebibytes(h.limit))
	}
	for h.bytes+bytes > h.limit || len(h.moments) == maxMoments {
		oldest := 1
		if h.moments[oldest] == spared {
			oldest++
		}
		evicted = h.remove(oldest)
	}
	return evicted, nil
}

func mebibytes(bytes int64) string { return fmt.Sprintf("%.4g MiB", float64(bytes)/(1<<20)) }

// origin returns when play began, or nil if it has not.
func (h *history) origin() (*moment, error) {
	switch {
	case !h.empty():
		return h.moments[0], nil
	case h.problem != nil:
		return nil, refuse("there is nothing to go back to: %w", h.problem)
	default:
		return nil, nil
	}
}

// seek returns the latest moment that is not after step, or nil if that is the
// present. It keeps the present first, so that there is a way back to it.
func (h *history) seek(step uint64) (*moment, error) {
	first, err := h.origin()
	if err != nil {
		return nil, err
	}
	earliest, latest := h.step(), h.step()
	if first != nil {
		earliest, latest = first.run.Step, max(latest, h.moments[len(h.moments)-1].run.Step)
	}
	if step < earliest || step > latest {
		return nil, refuse("cannot rewind to step %d; the history reaches from step %d to %d", step, earliest, latest)
	}
	if h.visiting == nil && step == latest {
		return nil, nil
	}
	found := first
	for _, m := range h.moments {
		if m.run.Step <= step {
			found = m
		}
	}
	if h.visiting == nil {
		h.keep(found)
	}
	return found, nil
}

func (h *history) restore(m *moment) error {
	if err := m.restore(h.loop, h.viewer); err != nil {
		return refuse("cannot go back to step %d: %w", m.run.Step, err)
	}
	h.visiting = m
	return nil
}
