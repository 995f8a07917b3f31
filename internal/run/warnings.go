package run

import (
	"log/slog"
	"time"
)

const warningGap = time.Minute

// warnings decides when losing time is worth a line in the default slog logger.
type warnings struct {
	frozen bool // it has been said that the clamp is zero
	behind bool // the last frame was
	said   time.Time
}

func (w *warnings) consider(d *dueFrame) {
	if d.behind == unknown {
		return
	}
	if d.clock.MaxFrame == 0 {
		if d.behind == clamped && !w.frozen {
			w.frozen = true
			slog.Warn("loop: MaxFrameDeltaTime is 0, so no time passes; start from loop.DefaultSettings() unless that is meant")
		}
		return
	}
	starting := d.behind != onTime && (!w.behind || d.clock.Frames == 1)
	w.behind = d.behind != onTime
	if starting && (w.said.IsZero() || time.Since(w.said) >= warningGap) {
		w.said = time.Now()
		slog.Warn("loop: falling behind; the runtime's Profile shows where the time goes",
			"frame", d.RealDelta, "steps", d.Steps, "pending", d.clock.Pending, "dropped", d.clock.Dropped)
	}
}
