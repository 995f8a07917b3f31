// Code generated from arity.tmpl by go generate. DO NOT EDIT.

package phases

import (
	"reflect"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/exec"
	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/store"
)

// Rows1 makes a system over the entities that have the component A
// and pass the filters. fn is called for runs of rows, of any length, in any order
// and on many goroutines at once. It promises that row i of its result depends
// only on row i, the time and resources; in return it is fused with its neighbours.
func Rows1[A any](fn func(r *Rows, a []A), filters ...ecs.Filter) System {
	columns := []reflect.Type{reflect.TypeFor[A]()}
	return rowsSystem(run.Rows, fn == nil, columns, filters, func(t *exec.Tile) { fn(rowsOf(t), exec.Column[A](t, 0)) })
}

// Reduce1 makes a system that sums up the entities that have
// the component A and pass the filters, and sets the resource R to the result.
// On all workers, fold adds each block of 1,024 rows of a table to an R that starts
// as zero. merge then adds those parts, in canonical order, to a total that starts
// as zero. The bits of the result do not depend on the workers.
func Reduce1[A, R any](fold func(r *Rows, acc *R, a []A), merge func(total *R, part R), filters ...ecs.Filter) System {
	columns := []reflect.Type{reflect.TypeFor[A]()}
	return reduceSystem(fold == nil, columns, filters, func(t *exec.Tile, acc *R) { fold(rowsOf(t), acc, exec.Column[A](t, 0)) }, merge)
}

// Rows2 makes a system over the entities that have the components A and B
// and pass the filters. fn is called for runs of rows, of any length, in any order
// and on many goroutines at once. It promises that row i of its result depends
// only on row i, the time and resources; in return it is fused with its neighbours.
func Rows2[A, B any](fn func(r *Rows, a []A, b []B), filters ...ecs.Filter) System {
	columns := []reflect.Type{reflect.TypeFor[A](), reflect.TypeFor[B]()}
	return rowsSystem(run.Rows, fn == nil, columns, filters, func(t *exec.Tile) { fn(rowsOf(t), exec.Column[A](t, 0), exec.Column[B](t, 1)) })
}

// Reduce2 makes a system that sums up the entities that have
// the components A and B and pass the filters, and sets the resource R to the result.
// On all workers, fold adds each block of 1,024 rows of a table to an R that starts
// as zero. merge then adds those parts, in canonical order, to a total that starts
// as zero. The bits of the result do not depend on the workers.
func Reduce2[A, B, R any](fold func(r *Rows, acc *R, a []A, b []B), merge func(total *R, part R), filters ...ecs.Filter) System {
	columns := []reflect.Type{reflect.TypeFor[A](), reflect.TypeFor[B]()}
	return reduceSystem(fold == nil, columns, filters, func(t *exec.Tile, acc *R) { fold(rowsOf(t), acc, exec.Column[A](t, 0), exec.Column[B](t, 1)) }, merge)
}

// Rows3 makes a system over the entities that have the components A, B and C
// and pass the filters. fn is called for runs of rows, of any length, in any order
// and on many goroutines at once. It promises that row i of its result depends
// only on row i, the time and resources; in return it is fused with its neighbours.
func Rows3[A, B, C any](fn func(r *Rows, a []A, b []B, c []C), filters ...ecs.Filter) System {
	columns := []reflect.Type{reflect.TypeFor[A](), reflect.TypeFor[B](), reflect.TypeFor[C]()}
	return rowsSystem(run.Rows, fn == nil, columns, filters, func(t *exec.Tile) { fn(rowsOf(t), exec.Column[A](t, 0), exec.Column[B](t, 1), exec.Column[C](t, 2)) })
}

// Reduce3 makes a system that sums up the entities that have
// the components A, B and C and pass the filters, and sets the resource R to the result.
// On all workers, fold adds each block of 1,024 rows of a table to an R that starts
// as zero. merge then adds those parts, in canonical order, to a total that starts
// as zero. The bits of the result do not depend on the workers.
func Reduce3[A, B, C, R any](fold func(r *Rows, acc *R, a []A, b []B, c []C), merge func(total *R, part R), filters ...ecs.Filter) System {
	columns := []reflect.Type{reflect.TypeFor[A](), reflect.TypeFor[B](), reflect.TypeFor[C]()}
	return reduceSystem(fold == nil, columns, filters, func(t *exec.Tile, acc *R) {
		fold(rowsOf(t), acc, exec.Column[A](t, 0), exec.Column[B](t, 1), exec.Column[C](t, 2))
	}, merge)
}

// Rows4 makes a system over the entities that have the components A, B, C and D
// and pass the filters. fn is called for runs of rows, of any length, in any order
// and on many goroutines at once. It promises that row i of its result depends
// only on row i, the time and resources; in return it is fused with its neighbours.
func Rows4[A, B, C, D any](fn func(r *Rows, a []A, b []B, c []C, d []D), filters ...ecs.Filter) System {
	columns := []reflect.Type{reflect.TypeFor[A](), reflect.TypeFor[B](), reflect.TypeFor[C](), reflect.TypeFor[D]()}
	return rowsSystem(run.Rows, fn == nil, columns, filters, func(t *exec.Tile) {
		fn(rowsOf(t), exec.Column[A](t, 0), exec.Column[B](t, 1), exec.Column[C](t, 2), exec.Column[D](t, 3))
	})
}

// Reduce4 makes a system that sums up the entities that have
// the components A, B, C and D and pass the filters, and sets the resource R to the result.
// On all workers, fold adds each block of 1,024 rows of a table to an R that starts
// as zero. merge then adds those parts, in canonical order, to a total that starts
// as zero. The bits of the result do not depend on the workers.
func Reduce4[A, B, C, D, R any](fold func(r *Rows, acc *R, a []A, b []B, c []C, d []D), merge func(total *R, part R), filters ...ecs.Filter) System {
	columns := []reflect.Type{reflect.TypeFor[A](), reflect.TypeFor[B](), reflect.TypeFor[C](), reflect.TypeFor[D]()}
	return reduceSystem(fold == nil, columns, filters, func(t *exec.Tile, acc *R) {
		fold(rowsOf(t), acc, exec.Column[A](t, 0), exec.Column[B](t, 1), exec.Column[C](t, 2), exec.Column[D](t, 3))
	}, merge)
}

// Rows5 makes a system over the entities that have the components A, B, C, D and E
// and pass the filters. fn is called for runs of rows, of any length, in any order
// and on many goroutines at once. It promises that row i of its result depends
// only on row i, the time and resources; in return it is fused with its neighbours.
func Rows5[A, B, C, D, E any](fn func(r *Rows, a []A, b []B, c []C, d []D, e []E), filters ...ecs.Filter) System {
	columns := []reflect.Type{reflect.TypeFor[A](), reflect.TypeFor[B](), reflect.TypeFor[C](), reflect.TypeFor[D](), reflect.TypeFor[E]()}
	return rowsSystem(run.Rows, fn == nil, columns, filters, func(t *exec.Tile) {
		fn(rowsOf(t), exec.Column[A](t, 0), exec.Column[B](t, 1), exec.Column[C](t, 2), exec.Column[D](t, 3), exec.Column[E](t, 4))
	})
}

// Reduce5 makes a system that sums up the entities that have
// the components A, B, C, D and E and pass the filters, and sets the resource R to the result.
// On all workers, fold adds each block of 1,024 rows of a table to an R that starts
// as zero. merge then adds those parts, in canonical order, to a total that starts
// as zero. The bits of the result do not depend on the workers.
func Reduce5[A, B, C, D, E, R any](fold func(r *Rows, acc *R, a []A, b []B, c []C, d []D, e []E), merge func(total *R, part R), filters ...ecs.Filter) System {
	columns := []reflect.Type{reflect.TypeFor[A](), reflect.TypeFor[B](), reflect.TypeFor[C](), reflect.TypeFor[D](), reflect.TypeFor[E]()}
	return reduceSystem(fold == nil, columns, filters, func(t *exec.Tile, acc *R) {
		fold(rowsOf(t), acc, exec.Column[A](t, 0), exec.Column[B](t, 1), exec.Column[C](t, 2), exec.Column[D](t, 3), exec.Column[E](t, 4))
	}, merge)
}

// Rows6 makes a system over the entities that have the components A, B, C, D, E and F
// and pass the filters. fn is called for runs of rows, of any length, in any order
// and on many goroutines at once. It promises that row i of its result depends
// only on row i, the time and resources; in return it is fused with its neighbours.
func Rows6[A, B, C, D, E, F any](fn func(r *Rows, a []A, b []B, c []C, d []D, e []E, f []F), filters ...ecs.Filter) System {
	columns := []reflect.Type{reflect.TypeFor[A](), reflect.TypeFor[B](), reflect.TypeFor[C](), reflect.TypeFor[D](), reflect.TypeFor[E](), reflect.TypeFor[F]()}
	return rowsSystem(run.Rows, fn == nil, columns, filters, func(t *exec.Tile) {
		fn(rowsOf(t), exec.Column[A](t, 0), exec.Column[B](t, 1), exec.Column[C](t, 2), exec.Column[D](t, 3), exec.Column[E](t, 4), exec.Column[F](t, 5))
	})
}

// Reduce6 makes a system that sums up the entities that have
// the components A, B, C, D, E and F and pass the filters, and sets the resource R to the result.
// On all workers, fold adds each block of 1,024 rows of a table to an R that starts
// as zero. merge then adds those parts, in canonical order, to a total that starts
// as zero. The bits of the result do not depend on the workers.
func Reduce6[A, B, C, D, E, F, R any](fold func(r *Rows, acc *R, a []A, b []B, c []C, d []D, e []E, f []F), merge func(total *R, part R), filters ...ecs.Filter) System {
	columns := []reflect.Type{reflect.TypeFor[A](), reflect.TypeFor[B](), reflect.TypeFor[C](), reflect.TypeFor[D](), reflect.TypeFor[E](), reflect.TypeFor[F]()}
	return reduceSystem(fold == nil, columns, filters, func(t *exec.Tile, acc *R) {
		fold(rowsOf(t), acc, exec.Column[A](t, 0), exec.Column[B](t, 1), exec.Column[C](t, 2), exec.Column[D](t, 3), exec.Column[E](t, 4), exec.Column[F](t, 5))
	}, merge)
}

// Job1 makes a job over the entities that have the component A
// and pass the filters. fn is called as a [Rows1] func is, and writes only its own
// rows, but through the [Job] it may look at other entities and give commands.
func Job1[A any](fn func(j *Job, a []A), filters ...ecs.Filter) System {
	columns := []reflect.Type{reflect.TypeFor[A]()}
	return rowsSystem(run.Job, fn == nil, columns, filters, func(t *exec.Tile) { fn(&rowsOf(t).job, exec.Column[A](t, 0)) })
}

// Spawn1 is a command of row i that makes an entity with the component A.
// [Job.Spawned] names it for later commands.
func Spawn1[A any](j *Job, i int, a A) {
	giveSpawn(j, i, spawn1[A]{a})
}

type spawn1[A any] struct {
	a A
}

func (s spawn1[A]) Apply(to *store.Applier, _ ecs.Entity) {
	r := to.Store.RecipeFor(reflect.TypeFor[func(A)]())
	entity := to.Spawn(r)
	*column.As[A](to.Cell(entity, r, 0)) = s.a
	to.Spawned(entity)
}

// Job2 makes a job over the entities that have the components A and B
// and pass the filters. fn is called as a [Rows2] func is, and writes only its own
// rows, but through the [Job] it may look at other entities and give commands.
func Job2[A, B any](fn func(j *Job, a []A, b []B), filters ...ecs.Filter) System {
	columns := []reflect.Type{reflect.TypeFor[A](), reflect.TypeFor[B]()}
	return rowsSystem(run.Job, fn == nil, columns, filters, func(t *exec.Tile) { fn(&rowsOf(t).job, exec.Column[A](t, 0), exec.Column[B](t, 1)) })
}

// Spawn2 is a command of row i that makes an entity with the components A and B.
// [Job.Spawned] names it for later commands.
func Spawn2[A, B any](j *Job, i int, a A, b B) {
	giveSpawn(j, i, spawn2[A, B]{a, b})
}

type spawn2[A, B any] struct {
	a A
	b B
}

func (s spawn2[A, B]) Apply(to *store.Applier, _ ecs.Entity) {
	r := to.Store.RecipeFor(reflect.TypeFor[func(A, B)]())
	entity := to.Spawn(r)
	*column.As[A](to.Cell(entity, r, 0)) = s.a
	*column.As[B](to.Cell(entity, r, 1)) = s.b
	to.Spawned(entity)
}

// Job3 makes a job over the entities that have the components A, B and C
// and pass the filters. fn is called as a [Rows3] func is, and writes only its own
// rows, but through the [Job] it may look at other entities and give commands.
func Job3[A, B, C any](fn func(j *Job, a []A, b []B, c []C), filters ...ecs.Filter) System {
	columns := []reflect.Type{reflect.TypeFor[A](), reflect.TypeFor[B](), reflect.TypeFor[C]()}
	return rowsSystem(run.Job, fn == nil, columns, filters, func(t *exec.Tile) {
		fn(&rowsOf(t).job, exec.Column[A](t, 0), exec.Column[B](t, 1), exec.Column[C](t, 2))
	})
}

// Spawn3 is a command of row i that makes an entity with the components A, B and C.
// [Job.Spawned] names it for later commands.
func Spawn3[A, B, C any](j *Job, i int, a A, b B, c C) {
	giveSpawn(j, i, spawn3[A, B, C]{a, b, c})
}

type spawn3[A, B, C any] struct {
	a A
	b B
	c C
}

func (s spawn3[A, B, C]) Apply(to *store.Applier, _ ecs.Entity) {
	r := to.Store.RecipeFor(reflect.TypeFor[func(A, B, C)]())
	entity := to.Spawn(r)
	*column.As[A](to.Cell(entity, r, 0)) = s.a
	*column.As[B](to.Cell(entity, r, 1)) = s.b
	*column.As[C](to.Cell(entity, r, 2)) = s.c
	to.Spawned(entity)
}

// Job4 makes a job over the entities that have the components A, B, C and D
// and pass the filters. fn is called as a [Rows4] func is, and writes only its own
// rows, but through the [Job] it may look at other entities and give commands.
func Job4[A, B, C, D any](fn func(j *Job, a []A, b []B, c []C, d []D), filters ...ecs.Filter) System {
	columns := []reflect.Type{reflect.TypeFor[A](), reflect.TypeFor[B](), reflect.TypeFor[C](), reflect.TypeFor[D]()}
	return rowsSystem(run.Job, fn == nil, columns, filters, func(t *exec.Tile) {
		fn(&rowsOf(t).job, exec.Column[A](t, 0), exec.Column[B](t, 1), exec.Column[C](t, 2), exec.Column[D](t, 3))
	})
}

// Spawn4 is a command of row i that makes an entity with the components A, B, C and D.
// [Job.Spawned] names it for later commands.
func Spawn4[A, B, C, D any](j *Job, i int, a A, b B, c C, d D) {
	giveSpawn(j, i, spawn4[A, B, C, D]{a, b, c, d})
}

type spawn4[A, B, C, D any] struct {
	a A
	b B
	c C
	d D
}

func (s spawn4[A, B, C, D]) Apply(to *store.Applier, _ ecs.Entity) {
	r := to.Store.RecipeFor(reflect.TypeFor[func(A, B, C, D)]())
	entity := to.Spawn(r)
	*column.As[A](to.Cell(entity, r, 0)) = s.a
	*column.As[B](to.Cell(entity, r, 1)) = s.b
	*column.As[C](to.Cell(entity, r, 2)) = s.c
	*column.As[D](to.Cell(entity, r, 3)) = s.d
	to.Spawned(entity)
}

// Job5 makes a job over the entities that have the components A, B, C, D and E
// and pass the filters. fn is called as a [Rows5] func is, and writes only its own
// rows, but through the [Job] it may look at other entities and give commands.
func Job5[A, B, C, D, E any](fn func(j *Job, a []A, b []B, c []C, d []D, e []E), filters ...ecs.Filter) System {
	columns := []reflect.Type{reflect.TypeFor[A](), reflect.TypeFor[B](), reflect.TypeFor[C](), reflect.TypeFor[D](), reflect.TypeFor[E]()}
	return rowsSystem(run.Job, fn == nil, columns, filters, func(t *exec.Tile) {
		fn(&rowsOf(t).job, exec.Column[A](t, 0), exec.Column[B](t, 1), exec.Column[C](t, 2), exec.Column[D](t, 3), exec.Column[E](t, 4))
	})
}

// Spawn5 is a command of row i that makes an entity with the components A, B, C, D and E.
// [Job.Spawned] names it for later commands.
func Spawn5[A, B, C, D, E any](j *Job, i int, a A, b B, c C, d D, e E) {
	giveSpawn(j, i, spawn5[A, B, C, D, E]{a, b, c, d, e})
}

type spawn5[A, B, C, D, E any] struct {
	a A
	b B
	c C
	d D
	e E
}

func (s spawn5[A, B, C, D, E]) Apply(to *store.Applier, _ ecs.Entity) {
	r := to.Store.RecipeFor(reflect.TypeFor[func(A, B, C, D, E)]())
	entity := to.Spawn(r)
	*column.As[A](to.Cell(entity, r, 0)) = s.a
	*column.As[B](to.Cell(entity, r, 1)) = s.b
	*column.As[C](to.Cell(entity, r, 2)) = s.c
	*column.As[D](to.Cell(entity, r, 3)) = s.d
	*column.As[E](to.Cell(entity, r, 4)) = s.e
	to.Spawned(entity)
}

// Job6 makes a job over the entities that have the components A, B, C, D, E and F
// and pass the filters. fn is called as a [Rows6] func is, and writes only its own
// rows, but through the [Job] it may look at other entities and give commands.
func Job6[A, B, C, D, E, F any](fn func(j *Job, a []A, b []B, c []C, d []D, e []E, f []F), filters ...ecs.Filter) System {
	columns := []reflect.Type{reflect.TypeFor[A](), reflect.TypeFor[B](), reflect.TypeFor[C](), reflect.TypeFor[D](), reflect.TypeFor[E](), reflect.TypeFor[F]()}
	return rowsSystem(run.Job, fn == nil, columns, filters, func(t *exec.Tile) {
		fn(&rowsOf(t).job, exec.Column[A](t, 0), exec.Column[B](t, 1), exec.Column[C](t, 2), exec.Column[D](t, 3), exec.Column[E](t, 4), exec.Column[F](t, 5))
	})
}

// Spawn6 is a command of row i that makes an entity with the components A, B, C, D, E and F.
// [Job.Spawned] names it for later commands.
func Spawn6[A, B, C, D, E, F any](j *Job, i int, a A, b B, c C, d D, e E, f F) {
	giveSpawn(j, i, spawn6[A, B, C, D, E, F]{a, b, c, d, e, f})
}

type spawn6[A, B, C, D, E, F any] struct {
	a A
	b B
	c C
	d D
	e E
	f F
}

func (s spawn6[A, B, C, D, E, F]) Apply(to *store.Applier, _ ecs.Entity) {
	r := to.Store.RecipeFor(reflect.TypeFor[func(A, B, C, D, E, F)]())
	entity := to.Spawn(r)
	*column.As[A](to.Cell(entity, r, 0)) = s.a
	*column.As[B](to.Cell(entity, r, 1)) = s.b
	*column.As[C](to.Cell(entity, r, 2)) = s.c
	*column.As[D](to.Cell(entity, r, 3)) = s.d
	*column.As[E](to.Cell(entity, r, 4)) = s.e
	*column.As[F](to.Cell(entity, r, 5)) = s.f
	to.Spawned(entity)
}
