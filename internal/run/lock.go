package run

import (
	"context"
	"slices"

	"github.com/tactus/tactus/internal/goid"
)

// sceneLock is the right to touch the scene and the run. It goes round in order, so
// that neither Advance nor a crowd of Do calls can starve the other.
type sceneLock struct {
	holder    holder
	goroutine goid.ID // the holder's
	waiting   []*waiter
}

type holder uint8

const (
	nobody           holder = iota
	visitor                 // Hold and Do
	visitorInSystems        // a visitor who is running systems
	caller                  // a call of the runtime itself, made without a loop
	driver                  // a loop's frame, Start or Stop
)

func (h holder) runsSystems() bool { return h >= visitorInSystems }

type waiter struct {
	as        holder
	goroutine goid.ID
	ready     chan struct{}
}

// The values of Runtime.stop: what has been asked of whoever holds the lock.
const (
	goOn            = iota
	stopAtRelease   // by a loop's Stop
	stopAfterPhases // by the runtime's Stop: ahead of the ledger and the observers, as for ErrDone
)

// askToStop is called under mu.
func (r *Runtime) askToStop(when uint32) {
	if r.calledBySystem() && r.Script.Muted {
		r.Script.stopAsked = true
		return
	}
	r.stop.Store(max(r.stop.Load(), when))
}

// Hold runs fn between two frames, as Do does, but on a stopped loop too, and
// without telling the observers.
func (l *Loop) Hold(ctx context.Context, fn func() error) (err error) {
	r := l.Runtime
	if err := ctx.Err(); err != nil {
		return err
	}
	r.mu.Lock()
	// A system that no loop has called, such as a Shutdown system in a sweep, may still save.
	inside := r.lock.holder == caller && r.lock.goroutine == goid.Current()
	r.mu.Unlock()
	if inside {
		return fn()
	}
	return r.withLock(ctx, visitor, fn)
}

// withLock runs fn under the scene's lock, which it gives up even if fn panics or exits the goroutine.
func (r *Runtime) withLock(ctx context.Context, as holder, fn func() error) (err error) {
	r.mu.Lock()
	err = r.acquire(ctx, as)
	r.mu.Unlock()
	if err != nil {
		return err
	}
	defer r.release(&err)
	return fn()
}

// acquire is called under mu, and releases that while it waits.
func (r *Runtime) acquire(ctx context.Context, as holder) error {
	lock := &r.lock
	if lock.holder == nobody {
		lock.holder, lock.goroutine = as, goid.Current()
		return nil
	}
	if r.lockedByCaller() {
		return errNested
	}
	w := &waiter{as: as, goroutine: goid.Current(), ready: make(chan struct{})}
	lock.waiting = append(lock.waiting, w)
	r.mu.Unlock()

	select {
	case <-w.ready:
	case <-ctx.Done():
	}
	r.mu.Lock()
	i := slices.Index(lock.waiting, w)
	if i < 0 {
		return nil // the lock has come, even if ctx has ended too
	}
	lock.waiting = slices.Delete(lock.waiting, i, i+1)
	return ctx.Err()
}

// release stops the run if that has been asked for, adds what that returns to *err,
// and passes the lock on.
func (r *Runtime) release(err *error) {
	lock := &r.lock
	r.mu.Lock()
	if r.stop.Load() != goOn {
		r.stop.Store(goOn)
		lock.holder = driver
		r.mu.Unlock()
		defer r.release(err)
		done := r.Done
		r.shutDown()
		*err = Join(*err, r.outcome(done))
		return
	}
	r.InStep, lock.holder = false, nobody // a system may have exited the goroutine
	if len(lock.waiting) > 0 {
		next := lock.waiting[0]
		lock.holder, lock.goroutine, lock.waiting = next.as, next.goroutine, slices.Delete(lock.waiting, 0, 1)
		close(next.ready)
	}
	r.mu.Unlock()
}

// lockedByCaller reports, under mu, whether waiting for the lock would be waiting for oneself.
func (r *Runtime) lockedByCaller() bool {
	id := goid.Current()
	return r.lock.holder != nobody && (r.lock.goroutine == id || r.Exec.Pool.Has(id))
}

// calledBySystem reports, under mu, whether the caller is running this runtime's systems.
func (r *Runtime) calledBySystem() bool { return r.lock.holder.runsSystems() && r.lockedByCaller() }

// direct does work for a call of the runtime itself, and returns the outcome.
func (r *Runtime) direct(work func()) error {
	r.mu.Lock()
	err := r.acquireDirect()
	r.mu.Unlock()
	if err != nil {
		return err
	}
	return r.runDirect(work)
}

// acquireDirect is called under mu. It waits for a visitor, unless that is the caller.
func (r *Runtime) acquireDirect() error {
	switch lock := &r.lock; {
	case lock.holder.runsSystems():
		return errBusy
	case lock.holder == visitor && lock.goroutine == goid.Current():
		lock.holder = visitorInSystems
		return nil
	}
	return r.acquire(context.Background(), caller)
}

func (r *Runtime) runDirect(work func()) (err error) {
	if r.lock.holder == caller {
		defer r.release(&err)
	} else {
		defer r.visitAgain()
	}
	work()
	return r.outcome(r.stopIfEnded())
}

// systemsAreRunning reports, inside Hold, whether the caller is itself a system.
func (r *Runtime) systemsAreRunning() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.lock.holder.runsSystems()
}

// visitInSystems lets a visitor run systems, until it calls visitAgain.
func (r *Runtime) visitInSystems() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lock.holder = visitorInSystems
}

// visitAgain is for a visitor who has been running systems.
func (r *Runtime) visitAgain() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.InStep, r.lock.holder = false, visitor
}
