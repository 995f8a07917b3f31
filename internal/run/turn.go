package run

import (
	"context"
	"slices"

	"github.com/tactus/tactus/internal/goid"
)

// Hold runs fn between two frames, as Do does, but on a stopped loop too, and
// without telling the observers.
func (l *Loop) Hold(ctx context.Context, fn func() error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := l.takeTurn(ctx, visitor); err != nil {
		return err
	}
	return l.withTurn(fn)
}

type holder uint8

const (
	nobody  holder = iota
	runner         // runs systems: a frame, Start or Stop
	visitor        // Hold and Do
)

// turn is the right to touch the scene. It goes round in order, so that neither
// Advance nor a crowd of Do calls can starve the other.
type turn struct {
	holder    holder
	goroutine goid.ID // the holder's
	waiting   []*waiter
}

type waiter struct {
	as        holder
	goroutine goid.ID
	ready     chan struct{}
}

func (l *Loop) takeTurn(ctx context.Context, as holder) error {
	l.Lock()
	defer l.Unlock()
	return l.awaitTurn(ctx, as)
}

// awaitTurn is called with the lock held, and releases it while it waits.
func (l *Loop) awaitTurn(ctx context.Context, as holder) error {
	if l.turn.holder == nobody {
		l.turn.holder, l.turn.goroutine = as, goid.Current()
		return nil
	}
	if l.heldByCaller() {
		return errNested
	}
	w := &waiter{as: as, goroutine: goid.Current(), ready: make(chan struct{})}
	l.turn.waiting = append(l.turn.waiting, w)
	l.Unlock()

	select {
	case <-w.ready:
	case <-ctx.Done():
	}
	l.Lock()
	i := slices.Index(l.turn.waiting, w)
	if i < 0 {
		return nil // the turn has come, even if ctx has ended too
	}
	l.turn.waiting = slices.Delete(l.turn.waiting, i, i+1)
	return ctx.Err()
}

// withTurn runs fn, stops if that has been asked for meanwhile, and passes the
// turn on, even if fn panics or exits the goroutine.
func (l *Loop) withTurn(fn func() error) (err error) {
	defer func() { err = Join(err, l.passTurn()) }()
	return fn()
}

func (l *Loop) passTurn() error {
	l.Lock()
	if l.stopWanted.Load() {
		l.stopWanted.Store(false)
		l.turn.holder = runner
		l.Unlock()
		return l.withTurn(l.Runtime.Stop)
	}
	l.turn.holder = nobody
	if len(l.turn.waiting) > 0 {
		next := l.turn.waiting[0]
		l.turn.holder, l.turn.goroutine, l.turn.waiting = next.as, next.goroutine, slices.Delete(l.turn.waiting, 0, 1)
		close(next.ready)
	}
	l.Unlock()
	return nil
}

// heldByCaller reports whether waiting for the turn would be waiting for oneself.
func (l *Loop) heldByCaller() bool {
	return l.turn.holder != nobody && (l.turn.goroutine == goid.Current() || l.Runtime.calledBySystem())
}
