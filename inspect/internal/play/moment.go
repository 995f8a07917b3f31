package play

import (
	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/loop"
)

// moment is all that a run depends on, between two frames.
type moment struct {
	run     run.Snapshot
	choices choices
	bytes   int64
	ended   bool // the run went no further
}

// take overwrites m, reusing its memory.
func (m *moment) take(l *loop.RuntimeLoop, viewer *chooser) error {
	err := seam.Open(l).Capture(&m.run)
	m.choices, m.bytes, m.ended = viewer.current(), int64(m.run.Size()), !l.IsRunning()
	return err
}

// restore puts the loop back to m, all but its speed, which is the viewer's
// choice. After an error nothing has changed.
func (m *moment) restore(l *loop.RuntimeLoop, viewer *chooser) error {
	m.run.Clock.Scale = l.TimeScale()
	err := seam.Open(l).Restore(&m.run)
	if err == nil {
		viewer.restore(m.choices)
	}
	return err
}
