package phases

import (
	"fmt"
	"math/rand/v2"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/run"
)

// Context is what a plain system, a reader or a condition is given. It is good
// until that func returns, and on its goroutine only.
type Context struct {
	Time
	Scene *ecs.Scene

	runtime *run.Runtime
}

// current readies c for the system whose turn it is.
func (c *Context) current() *Context {
	c.Time, c.Scene = Time(c.runtime.Turn.Time), c.runtime.Store.Face.(*ecs.Scene)
	return c
}

// Rand returns the system's random stream for this step, or this frame outside
// FixedUpdate. Repeated calls continue it, across events too. It depends on the
// seed, the system's name and the step alone, so adding a system or restoring a
// checkpoint does not shift it.
func (c *Context) Rand() *rand.Rand {
	c.mustNotBeInParallel()
	return c.runtime.Rand()
}

// Seed returns the seed of the run, as [SceneRuntime.Seed] does.
func (c *Context) Seed() uint64 { return c.runtime.Seed }

// Parallel calls fn on the workers, for pieces lo to hi that together cover 0 to
// n, and waits for them. The pieces depend on n alone, so a result that is put
// together piece by piece has the same bits on any number of workers.
//
// fn may read the scene and write what no other piece touches. It may not change
// the scene's structure, or use c to emit or to draw numbers. If it panics, the
// other pieces still run, and then the system fails with the first piece's panic.
func (c *Context) Parallel(n int, fn func(lo, hi int)) {
	if n < 0 || fn == nil {
		panic(fmt.Sprintf("phases: Parallel needs a func and a count of zero or more; the count is %d", n))
	}
	c.runtime.Exec.Parallel(&c.runtime.Turn.System.Owner, n, fn)
}

// mustNotBeInParallel guards what only the goroutine that ticks may do.
func (c *Context) mustNotBeInParallel() {
	if c.runtime.Exec.InParallel() {
		panic("phases: a piece of Parallel may not emit or draw random numbers, as the pieces run in any order; do so before or after it, or write a job")
	}
}
