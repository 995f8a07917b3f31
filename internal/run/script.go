package run

// Script is what a recording says of the frame that it is playing.
type Script struct {
	// Muted is for a frame that ran under a history. Update and LateUpdate saw predicted
	// steps then, and may now act otherwise, or sooner. So what they emit does not reach the
	// steps, and their ErrDone does not end the run: the recording has both. A system's
	// Stop waits for the end of the recording.
	Muted bool
	Ends  bool // ErrDone ended the run in this muted frame

	stopAsked bool // guarded by the runtime's mu
}

// EndScript ends the playing of a recording, and makes the Stop that has waited for that.
// Call it inside Hold.
func (r *Runtime) EndScript() {
	r.mu.Lock()
	defer r.mu.Unlock()
	asked := r.Script.stopAsked
	r.Script = Script{}
	if asked {
		r.askToStop(stopAtRelease)
	}
}
