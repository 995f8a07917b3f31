package phases

import (
	"reflect"
	"slices"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/store"
)

// give adds a command of row i for e.
func give[P store.Payload](j *Job, i int, e ecs.Entity, reach store.Reach, p P) {
	store.Give(&j.tile.Commands, j.tile.JobRow(i), e, reach, p)
}

// giveSpawn adds a command whose payload calls [store.Applier.Spawned].
func giveSpawn[P store.Payload](j *Job, i int, p P) {
	give(j, i, ecs.Entity{}, store.ReachesFreeID, p)
	j.tile.NoteSpawn(i)
}

func sceneOf(to *store.Applier) *ecs.Scene { return to.Store.Face.(*ecs.Scene) }

// SpawnPrefab is a command that does what [ecs.Prefab.Spawn] does. [Job.Spawned]
// names the entity for later commands. Each override is boxed, which an [Add] to
// that entity is not.
func SpawnPrefab(j *Job, i int, p *ecs.Prefab, overrides ...any) {
	if p == nil {
		panic("phases: SpawnPrefab was given a nil prefab; make one with ecs.NewPrefab")
	}
	giveSpawn(j, i, prefabSpawn{p, slices.Clone(overrides)})
}

type prefabSpawn struct {
	prefab    *ecs.Prefab
	overrides []any
}

func (s prefabSpawn) Apply(to *store.Applier, _ ecs.Entity) {
	e := s.prefab.Spawn(sceneOf(to), s.overrides...)
	to.ResolveComponents(e)
	to.Spawned(e)
}

// Despawn is a command that removes e, unless it is dead by then. Like every
// command it is given by row i, whose own death does not cancel it.
func Despawn(j *Job, i int, e ecs.Entity) { j.tile.Commands.Despawn(j.tile.JobRow(i), e) }

// Add is a command that gives e the component c, or overwrites the one it has.
// It does nothing if e is dead by then.
func Add[C any](j *Job, i int, e ecs.Entity, c C) { give(j, i, e, store.ReachesRow, addition[C]{c}) }

type addition[C any] struct{ value C }

func (a addition[C]) Apply(to *store.Applier, e ecs.Entity) { ecs.Add(sceneOf(to), e, a.value) }

// Remove is a command that takes the component of type C from e. It does nothing
// if by then e has none or is dead.
func Remove[C any](j *Job, i int, e ecs.Entity) { give(j, i, e, store.ReachesRow, removal[C]{}) }

type removal[C any] struct{}

func (removal[C]) Apply(to *store.Applier, e ecs.Entity) { ecs.Remove[C](sceneOf(to), e) }

// Change is a command that calls apply with e's component of type C and with v, as
// to deal damage. It does nothing if by then e has no such component or is dead.
// Pass what varies as v: an apply that captures variables costs an allocation.
func Change[C, V any](j *Job, i int, e ecs.Entity, v V, apply func(c *C, v V)) {
	if apply == nil {
		panic("phases: Change was given a nil func; pass one such as func(h *Health, damage int) { h.Left -= damage }")
	}
	give(j, i, e, store.ReachesValue, change[C, V]{v, apply})
}

type change[C, V any] struct {
	value V
	fn    func(c *C, v V)
}

func (ch change[C, V]) Apply(to *store.Applier, e ecs.Entity) {
	if c := ecs.Get[C](sceneOf(to), e); c != nil {
		ch.fn(c, ch.value)
	}
}

func (change[C, V]) Reads() reflect.Type { return reflect.TypeFor[C]() }

// Emit is a command that does what [Context.Emit] does.
func Emit[E any](j *Job, i int, event E) {
	if reflect.TypeFor[E]().Kind() == reflect.Interface && any(event) == nil {
		panic(errNilEvent)
	}
	give(j, i, ecs.Entity{}, store.ReachesRow, emission[E]{event})
}

type emission[E any] struct{ event E }

func (em emission[E]) Apply(to *store.Applier, _ ecs.Entity) {
	r := to.Face.(*SceneRuntime).inner
	if reflect.TypeFor[E]().Kind() == reflect.Interface {
		r.Emit(em.event)
	} else {
		run.Emit(r, em.event) // which need not box it
	}
}

// Defer is a command that calls fn with v as plain code, for whatever the other
// commands do not cover: writing a resource, or moving on a grid. Pass what varies
// as v: an fn that captures variables costs an allocation.
func Defer[V any](j *Job, i int, v V, fn func(c *Context, v V)) {
	if fn == nil {
		panic("phases: Defer was given a nil func")
	}
	give(j, i, ecs.Entity{}, store.ReachesRow, deferral[V]{v, fn})
}

type deferral[V any] struct {
	value V
	fn    func(c *Context, v V)
}

func (d deferral[V]) Apply(to *store.Applier, _ ecs.Entity) {
	d.fn(to.Face.(*SceneRuntime).context.current(), d.value)
}

// Link is a command that does what [ecs.Link] does. Either end may be a [Job.Spawned].
func Link[R any](j *Job, i int, from, to ecs.Entity, r R) {
	store.GiveLink(&j.tile.Commands, j.tile.JobRow(i), from, to, r)
}

// Unlink is a command that does what [ecs.Unlink] does.
func Unlink[R any](j *Job, i int, from, to ecs.Entity) {
	give(j, i, from, store.ReachesLinks, unlinking[R]{to})
}

type unlinking[R any] struct{ target ecs.Entity }

func (u unlinking[R]) Apply(to *store.Applier, from ecs.Entity) {
	ecs.Unlink[R](sceneOf(to), from, u.target)
}
