package phases

import (
	"iter"
	"reflect"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/exec"
	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/store"
)

// Job is what a [Job2] func is given beside its columns: all that a [Rows] has,
// a view of other entities ([Get], [Targets]) and a way to give commands
// ([Spawn2], [Despawn], [Add], [Remove], [Change], [Emit], [Link], [Defer]). It is
// good until that func returns.
//
// A job sees the scene as it was when its turn began. Its commands take effect
// when it has seen all its rows: in the order that ecs.Each2 visits the rows that
// gave them, and for one row in the order of the calls. The result is that of a
// plain system that collects the same commands and then makes them one by one.
// So if the func panics, none of its commands takes effect.
type Job struct{ *Rows }

// Sees lets the job s [Get] components of type C although C is among its own
// columns. It reads them from a deep copy that is made as its turn begins, and is
// laid out by entity id. Sees panics if s is not a job.
func Sees[C any](s System) System {
	if s == nil {
		return s // Start reports it under its name
	}
	switch kind := s.instantiate(nil).Kind; kind {
	case 0:
		return s
	case run.Job:
	default:
		panic("phases: Sees was given a " + kind.String() + " system; only a job, made by Job1 to Job6, can look at other entities")
	}
	column.MustBeValue(reflect.TypeFor[C](), "component")
	return blueprint(func(c *Context) run.Body {
		body := s.instantiate(c)
		exec.Sees[C](body.Rows)
		return body
	})
}

// Get returns e's component of type C as it was when the job's turn began, or nil
// if e had none or was dead. Other workers read it at the same time, so do not
// write to it; use [Change]. If C is among the job's own columns, the job must
// have been wrapped in [Sees].
func Get[C any](j *Job, e ecs.Entity) *C { return exec.Get[C](j.tile, e) }

// Alive reports whether e was alive when the job's turn began.
func (j *Job) Alive(e ecs.Entity) bool { return j.tile.Store().Alive(e) }

// Targets is [ecs.Targets] for a job: the links from an entity as they were when
// the job's turn began. Do not write to their data.
func Targets[R any](j *Job, from ecs.Entity) iter.Seq2[ecs.Entity, *R] {
	return store.Walk[R](j.tile.Store(), store.Out, from, &j.tile.Walks)
}

// Sources is [ecs.Sources] for a job: the links to an entity as they were when
// the job's turn began. Do not write to their data.
func Sources[R any](j *Job, to ecs.Entity) iter.Seq2[ecs.Entity, *R] {
	return store.Walk[R](j.tile.Store(), store.In, to, &j.tile.Walks)
}

// Spawned returns a placeholder for the entity that the latest spawn command of
// row i will make, or the zero entity if the row has given none. It becomes that
// entity in the row's later commands, as their target or in their values, and in the
// row's own components, through structs and arrays. Anywhere else, as in another row
// or behind a slice, a map or a pointer, it is a dead entity for good.
func (j *Job) Spawned(i int) ecs.Entity { return j.tile.Spawned(i) }
