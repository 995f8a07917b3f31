package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/value"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/replay/internal/container"
)

// Play loads the start of a recording into l, as [Load] would, and runs its
// frames as fast as they can be read. It is l's driver meanwhile. It ignores the
// pause, drops the events that are sent to l, and switches systems only as the
// recording says.
//
// It stops with a [*Divergence] where a hash differs from the recorded one, with
// ctx.Err(), or with [ErrTruncated] or [ErrDamaged] after the last whole frame
// of a recording that was cut off or altered. It plays on past the faults of
// systems, as the recorded run did, and joins the first ten to its result.
func Play(ctx context.Context, r io.Reader, l *loop.RuntimeLoop) error {
	p, err := open(l)
	if err != nil {
		return failed("play", err)
	}
	in, img, err := p.readStart(r, container.Recording)
	if err != nil {
		return failed("play", err)
	}
	pl := &player{loop: p, in: in, decoder: value.Decoder{Version1: in.Version == 1, More: p.awaitSceneTypes}}
	err = p.inner.Direct(ctx, func(frame func(run.Frame, run.Clock) error) error {
		if err := p.whileRunning(ctx, func() error { return pl.begin(img) }); err != nil {
			return err
		}
		defer pl.end()
		return pl.playAll(ctx, frame)
	})
	var divergence *Divergence
	switch {
	case err == nil, errors.As(err, &divergence), errors.Is(err, ctx.Err()):
	case pl.cancel == nil:
		err = failed("play", err)
	default:
		err = fmt.Errorf("replay: played %d whole frames, to step %d, and can go no further: %w", pl.frames, pl.step, err)
	}
	if len(pl.faults) == 0 {
		return err
	}
	return errors.Join(append(pl.faults, err)...)
}

// player is the state of one Play.
type player struct {
	loop    parts
	in      *container.Reader
	decoder value.Decoder
	types   value.Types
	cancel  func()

	frame    *savedFrame // the one that is running; its inputs are those yet to come
	frames   int
	switches uint64 // the runtime's count of them, as the last step began
	step     uint64
	faults   []error
	err      error // from inside a frame
}

func (p *player) begin(img image) error {
	if err := p.loop.loadImage(img, loading{exact: true}); err != nil {
		return err
	}
	p.types, p.step = p.loop.eventTypes(p.types), p.loop.runtime.Step()
	p.loop.runtime.PlayVersion1(p.in.Version == 1)
	p.cancel = p.loop.inner.Observe(&run.Observer{BeforeFrame: p.beforeFrame, BeforeStep: p.beforeStep, AfterFrame: p.afterFrame})
	return nil
}

func (p *player) end() {
	shutdown := p.loop.inner.Hold(context.Background(), func() error {
		p.cancel()
		p.loop.runtime.PlayVersion1(false)
		p.loop.runtime.EndScript()
		return nil
	})
	if shutdown != nil {
		p.faults = append(p.faults, shutdown)
	}
}

func (p *player) playAll(ctx context.Context, frame func(run.Frame, run.Clock) error) error {
	for {
		kind, record, err := p.in.Next()
		switch {
		case err != nil:
		case kind == endRecord:
			return nil
		case kind == frameRecord:
			err = p.playFrame(record, frame)
		case kind == hashRecord:
			err = p.checkHash(ctx, record)
		default:
			err = fmt.Errorf("%w: it has a record of the unknown kind %d", ErrDamaged, kind)
		}
		if err != nil {
			return err
		}
	}
}

func (p *player) playFrame(record []byte, frame func(run.Frame, run.Clock) error) (err error) {
	const mostFaults = 10
	p.frame, err = unpack[savedFrame](&p.decoder, record, p.types)
	if err != nil {
		return err
	}
	if err := p.checkFrame(); err != nil {
		return err
	}
	before := p.frames
	err = frame(run.Frame(p.frame.Plan), run.Clock(p.frame.Clock))
	switch ran := p.frames > before; {
	case !ran && errors.Is(err, loop.ErrNotRunning):
		return p.stoppedEarly()
	case !ran:
		return err
	case err != nil && !run.IsDone(err) && len(p.faults) < mostFaults:
		p.faults = append(p.faults, err)
	}
	return p.err
}

func (p *player) checkFrame() error {
	f := p.frame
	if f.Plan.Steps < 0 || min(f.Plan.Fixed, f.Plan.Delta, f.Plan.RealDelta) < 0 || !(f.Plan.Alpha >= 0 && f.Plan.Alpha <= 1) {
		return fmt.Errorf("%w: no run can have the frame %+v", ErrDamaged, f.Plan)
	}
	if err := run.Clock(f.Clock).Check(); err != nil {
		return damaged(err)
	}
	for _, in := range f.Inputs {
		if in.Event == nil {
			return fmt.Errorf("%w: an event is nil", ErrDamaged)
		}
		if in.Due != 0 && in.Due < in.Step {
			return fmt.Errorf("%w: an event of step %d is due at step %d", ErrDamaged, in.Step, in.Due)
		}
	}
	return nil
}

func (p *player) beforeFrame(run.Frame) error {
	p.err = p.loop.runtime.CheckNames(p.frame.Off)
	p.loop.runtime.Script.Muted, p.loop.runtime.Script.Ends = p.frame.Muted, p.frame.Done
	p.loop.runtime.Force(p.frame.Off)
	p.loop.runtime.ListReaders()
	p.deliver(p.step)
	return nil
}

func (p *player) beforeStep(step uint64) {
	f, rt := p.frame, p.loop.runtime
	// In a muted frame steps switch for themselves, and the recording may have undone that.
	switched := f.Muted && p.switches != rt.Switches.Load()
	for ; len(f.Switches) > 0 && f.Switches[0].Step <= step; f.Switches = f.Switches[1:] {
		s := f.Switches[0]
		f.Off, switched = slices.DeleteFunc(f.Off, func(name string) bool { return name == s.System }), true
		if !s.On {
			f.Off = append(f.Off, s.System)
		}
	}
	if switched {
		rt.Force(f.Off)
	}
	p.switches = rt.Switches.Load()
	p.deliver(step)
}

// deliver gives the run the frame's inputs up to a step.
func (p *player) deliver(step uint64) {
	f, due := p.frame, 0
	for due < len(f.Inputs) && f.Inputs[due].Step <= step {
		due++
	}
	if due == 0 {
		return
	}
	inputs, err := f.takeInputs(due, p.loop.store().Roots)
	p.err = cmp.Or(p.err, err)
	for _, in := range inputs {
		if in.Emitted {
			p.loop.runtime.Reemit(in.Event, in.Due)
		} else {
			p.err = cmp.Or(p.err, p.loop.runtime.Deliver(in.Event))
		}
	}
}

func (p *player) afterFrame(ran run.Frame) error {
	p.frames++
	p.types, p.step = p.loop.eventTypes(p.types), p.loop.runtime.Step()
	if p.frame.Muted {
		p.deliver(p.step) // what Update and LateUpdate emitted
	}
	switch {
	case p.err != nil:
	case ran.Steps != p.frame.Plan.Steps:
		p.err = p.stoppedEarly()
	case p.frame.Hashed:
		p.err = p.compare(p.frame.Hash)
	}
	return nil
}

func (p *player) checkHash(ctx context.Context, record []byte) error {
	saved, err := unpack[savedHash](&p.decoder, record, p.types)
	if err != nil {
		return err
	}
	return p.loop.inner.Hold(ctx, func() error {
		if !p.loop.IsRunning() {
			return nil // a system has called Stop, and the hash is from before Shutdown
		}
		return p.compare(saved.Hash)
	})
}

func (p *player) compare(want uint64) error {
	got, err := p.loop.Scene().Hash()
	if err != nil || got == want {
		return err
	}
	return &Divergence{Step: p.step, Want: fmt.Sprintf("the hash %016x", want), Got: fmt.Sprintf("%016x", got), trial: playing}
}

func (p *player) stoppedEarly() error {
	return &Divergence{Step: p.step, Want: "a run that goes on", Got: "one that has stopped", trial: playing}
}
