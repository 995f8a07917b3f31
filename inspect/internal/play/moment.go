package play

import (
	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/loop"
)

// moment is all that a run depends on, between two frames.
type moment struct {
	run      run.Snapshot
	settings []*Setting
	givenOff []string // see run.Runtime.GivenOff
	bytes    int64
	ended    bool // the run went no further
}

// take overwrites m, reusing its memory.
func (m *moment) take(l *loop.RuntimeLoop, viewer *settings) error {
	err := seam.Open(l).Capture(&m.run)
	m.settings, m.givenOff = viewer.current(), seam.Open(l.Runtime()).GivenOff()
	m.bytes, m.ended = int64(m.run.Size()), !l.IsRunning()
	return err
}

// restore puts the loop back to m, all but its speed, which is the viewer's
// choice. After an error nothing has changed.
func (m *moment) restore(l *loop.RuntimeLoop, viewer *settings) error {
	m.run.Clock.Scale = l.TimeScale()
	err := seam.Open(l).Restore(&m.run)
	if err == nil {
		viewer.restore(m.settings)
		seam.Open(l.Runtime()).SetGivenOff(m.givenOff)
	}
	return err
}
