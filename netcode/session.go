package netcode

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/replay"
)

// Session is the local player's part in a match. Make one with [NewSession].
type Session[I comparable] struct {
	loop    *loop.RuntimeLoop
	inner   *run.Loop
	history *replay.History
	input   func(step uint64) I
	match   *match
	socket  *socket

	ticking, closed atomic.Bool
	closing         sync.Once

	// These belong to Tick.
	err      error  // why the match has ended
	step     uint64 // where the last Tick left the run
	given    ring   // all players' inputs, as the history has them for each step
	final    uint64 // the first step whose inputs may yet change
	checkAt  uint64 // the next step whose checksum is due
	interval uint64 // between such steps
	record   []byte // scratch for a record of given
	local    I      // scratch for the local input
}

// NewSession joins l, which is started and at step 0, to a match. It sets the
// resource [Inputs] and keeps a history, so it refuses a loop that is being recorded;
// begin the recording after it.
//
// I is made of numbers, bools, arrays and structs, with 1,024 bytes at most.
// input(step) gives what that step reads for the local player. Tick asks it once
// for each step from InputDelay on, in order, between frames and InputDelay steps early.
//
// The session reads conn, and owns its deadlines, until [Session.Close].
func NewSession[I comparable](l *loop.RuntimeLoop, conn net.PacketConn, cfg Config, input func(step uint64) I) (*Session[I], error) {
	s := &Session[I]{loop: l, input: input}
	if err := s.begin(conn, cfg); err != nil {
		return nil, fmt.Errorf("netcode: cannot begin a session: %w", err)
	}
	return s, nil
}

func (s *Session[I]) begin(conn net.PacketConn, cfg Config) error {
	cfg, err := cfg.completed()
	switch {
	case err != nil:
		return err
	case s.loop == nil:
		return errNilLoop
	case conn == nil:
		return errors.New("the connection is nil")
	case s.input == nil:
		return errors.New("the input func is nil")
	case !s.loop.IsRunning():
		return loop.ErrNotRunning
	case s.loop.Stats().Steps != 0:
		return fmt.Errorf("the loop is at step %d, and a match begins at step 0; call Start again", s.loop.Stats().Steps)
	}
	s.inner = seam.Open(s.loop)
	if s.inner.Braked() {
		return errors.New("the loop has a session already; close that first")
	}
	err = s.inner.Hold(context.Background(), func() error {
		if s.inner.Runtime.IsRecorded() {
			return errors.New("the loop is being recorded, and that recording would end here; call replay.Record after NewSession")
		}
		return nil
	})
	if err != nil {
		return err
	}
	layout, err := prepare[I](s.loop)
	if err != nil {
		return err
	}
	t, err := s.open(cfg)
	if err != nil {
		return err
	}
	t.Layout = layout.digest
	s.record = make([]byte, len(cfg.Players)*layout.size())
	s.given, s.interval = newRing(len(s.record), cfg.window(), 0), uint64(max(time.Second/t.Fixed, 1))
	s.checkAt = s.interval
	s.inner.Brake(0, 0, 0)
	s.match = newMatch(cfg, layout, t)
	s.socket = openSocket(conn, s.match, cfg.Key)
	return nil
}

// open sets the resource and begins the history.
func (s *Session[I]) open(cfg Config) (t terms, err error) {
	t = terms{Players: uint8(len(cfg.Players)), InputDelay: uint16(cfg.InputDelay), MaxRollback: uint16(cfg.MaxRollback), Fixed: s.loop.Settings().FixedDeltaTime}
	err = s.loop.Do(context.Background(), func(scene *ecs.Scene) error {
		ecs.SetResource(scene, Inputs[I]{Of: make([]I, len(cfg.Players))})
		if dt := s.inner.Runtime.Dt; dt != nil {
			t.Dt = math.Float64bits(*dt)
		}
		return nil
	})
	if err != nil {
		return t, err
	}
	// The session confirms steps itself, so the history needs no limit.
	s.history, err = replay.NewHistory(s.loop, math.MaxInt)
	if err != nil {
		return t, err
	}
	t.Checksum, err = s.history.Checksum(0)
	if err != nil {
		return t, errors.Join(err, s.history.Close())
	}
	return t, nil
}

// History returns the history of the match, for Oldest, Checksum and SaveAt. Its
// steps are confirmed as the input of all players arrives. After [Session.Close] it
// lasts until the loop's next frame or Start.
func (s *Session[I]) History() *replay.History { return s.history }

// Tick is the loop's Tick for a match, and never waits for the network. Each call
// sends each peer a packet, or a few if inputs are large. Until all
// peers have shown the same checksum and settings, and at MaxRollback, its frames
// run no steps. A run that is ahead of a peer goes a little slower. The loop's
// Stats count all that time as Dropped.
//
// It returns what the loop's Tick does, or why the match has ended: a [*Desync], a
// [*Disconnect], or settings that differ. Each later call then returns the same, and
// runs nothing. The steps that a departed player has given input for still run.
// A step's ErrDone ends the run only once all input for that step has come, so all
// peers end on the same step.
// On a paused loop, Tick still exchanges packets and rolls back; on a stopped one, it only sends.
func (s *Session[I]) Tick(dt time.Duration) error {
	if s.ticking.Swap(true) {
		return errTicking
	}
	defer s.ticking.Store(false)
	switch {
	case s.closed.Load():
		return errClosed
	case s.err != nil:
		s.match.leave()
		return s.err
	case !s.loop.IsRunning():
		s.match.send(s.step) // the others may need our input to reach the end
		return nil
	}
	faults, err := s.frame(dt)
	if err == nil || !s.loop.IsRunning() {
		return faults
	}
	s.err = err
	s.match.leave()
	return run.Join(faults, err)
}

// frame returns the faults of the loop's frame, and why the match cannot go on.
func (s *Session[I]) frame(dt time.Duration) (faults, err error) {
	if err := cmp.Or(s.checkLoop(), s.socket.check()); err != nil {
		return nil, err
	}
	known, agreed := s.match.known()
	rolledBack, err := s.correct(known)
	if err != nil {
		return nil, err
	}
	end := seam.Open(s.history).PredictFrom(known)
	s.history.Confirm(min(s.final, s.checkAt))
	confirmed, horizon := s.history.Oldest(), s.step
	if agreed {
		horizon = min(known+uint64(s.match.terms.MaxRollback), end)
	}
	steps, stalled := s.inner.Brake(dt, horizon, s.match.pace(s.step))
	s.match.count(rolledBack, stalled && agreed)
	if err := s.supply(s.step + uint64(steps)); err != nil {
		return nil, err
	}
	s.match.send(s.step + uint64(steps))

	faults = s.loop.Tick(dt)
	if (rolledBack || end <= known) && s.loop.IsPaused() { // no frame may have run
		faults = run.Join(faults, s.inner.Hold(context.Background(), func() error {
			s.inner.CatchUp()
			return nil
		}))
	}
	s.step = s.loop.Stats().Steps
	if err := s.confirm(min(known, s.step)); err != nil {
		return faults, err
	}
	return faults, s.match.verdict(confirmed)
}

// checkLoop returns an error if the loop has been changed in a way that no peer follows.
func (s *Session[I]) checkLoop() error {
	switch c := s.inner.Clock(); {
	case c.Steps != s.step:
		return fmt.Errorf("netcode: the run has gone from step %d to %d outside the session; during a match, only the session's Tick may move it", s.step, c.Steps)
	case c.Fixed != s.match.terms.Fixed:
		return fmt.Errorf("netcode: FixedDeltaTime has changed from %v to %v during the match", s.match.terms.Fixed, c.Fixed)
	}
	return nil
}

// correct gives the history new inputs for the steps whose predictions have changed,
// and reports whether any of those has run. All input before known has come.
func (s *Session[I]) correct(known uint64) (late bool, err error) {
	for step := s.final; step < s.given.end && err == nil; step++ {
		s.match.compose(s.record, step)
		if !bytes.Equal(s.record, s.given.at(step)) {
			copy(s.given.at(step), s.record)
			late, err = late || step < s.step, s.give(step)
		}
	}
	s.final = min(known, s.given.end)
	s.match.release(s.final)
	return late, err
}

// supply asks for the local input, and gives the history the inputs of the steps before end.
func (s *Session[I]) supply(end uint64) error {
	for step := s.given.end; step < end; step++ {
		s.local = s.input(step + uint64(s.match.terms.InputDelay))
		s.match.addInput(memoryOf(&s.local))
		s.match.compose(s.given.push(), step)
		if err := s.give(step); err != nil {
			return err
		}
	}
	return nil
}

func (s *Session[I]) give(step uint64) error {
	layout, inputs := s.match.layout, make([]I, s.match.terms.Players)
	for player := range inputs {
		layout.decode(memoryOf(&inputs[player]), s.given.at(step)[player*layout.size():])
	}
	if err := seam.Open(s.history).Send(run.Timed{Step: step, Event: Inputs[I]{inputs}, Replaces: true}); err != nil {
		return fmt.Errorf("netcode: cannot give step %d its inputs: %w", step, err)
	}
	return nil
}

// confirm confirms the steps before end, and takes the checksums that are due among them.
func (s *Session[I]) confirm(end uint64) error {
	for ; s.checkAt <= end && s.loop.IsRunning(); s.checkAt += s.interval {
		sum, err := s.history.Checksum(s.checkAt)
		if err != nil {
			return err
		}
		s.match.addCheck(check{s.checkAt, sum})
	}
	s.history.Confirm(end)
	return nil
}

// Close tells the peers that the local player has left. It
// waits a moment for them to acknowledge the last input, which they may need to
// see the game end. It leaves the connection open, and the loop as it is. Closing
// twice is harmless.
func (s *Session[I]) Close() error {
	const tries, pause = 10, 20 * time.Millisecond
	err := s.inner.Hold(context.Background(), func() error {
		seam.Open(s.history).Retire()
		return nil
	})
	if err != nil {
		return fmt.Errorf("netcode: cannot close the session: %w", err)
	}
	s.closing.Do(func() {
		s.closed.Store(true)
		s.inner.ReleaseBrake()
		s.match.leave() // twice at least, as a peer that misses it waits for the Timeout
		for try := 0; !s.match.leave() && try < tries; try++ {
			time.Sleep(pause)
		}
		s.socket.close()
	})
	return nil
}
