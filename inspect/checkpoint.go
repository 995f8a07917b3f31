package inspect

import (
	"bytes"
	"fmt"
	"net/http"

	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/replay"
)

// checkpoint is a file, and the step that it holds.
type checkpoint struct {
	bytes.Buffer
	step uint64
}

// SavedStep is called by replay.SaveTo.
func (c *checkpoint) SavedStep(saved run.Progress) { c.step = saved.Step }

// serveCheckpoint saves to memory first, so that an error can still be an answer.
func (h *handler) serveCheckpoint(w http.ResponseWriter, _ *http.Request) error {
	var file checkpoint
	if err := replay.SaveTo(&file, h.loop); err != nil {
		return failure{http.StatusConflict, err}
	}
	w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="scene-step-%d.checkpoint"`, file.step))
	send(w, http.StatusOK, "application/octet-stream", file.Bytes())
	return nil
}
