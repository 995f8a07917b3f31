package tactus_test

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	arche "github.com/mlange-42/arche/ecs"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/sample"
	"github.com/tactus/tactus/space"
)

// The types of the random programs in features_test.go.
type (
	vigour struct{ N uint64 }
	wallet struct{ Coins uint64 }
	purse  struct {
		Wallet *wallet
		Notes  []string
	}
	gun struct {
		Last  ecs.Entity
		Stale []ecs.Entity // placeholders, which stay dead there
	}
	marked struct{ At uint64 }
	squad  struct{ arche.Relation }

	knows struct{ Since uint64 }
	owner struct {
		ecs.Exclusive
		ecs.Cascade
	}

	armed   struct{ Shot *ecs.Prefab }
	terrain struct{ Heights []uint64 } // frozen
	camp    struct{ Height *uint64 }   // on the terrain

	scent float64

	season uint8
	digest struct{ Sum uint64 } // of all that the systems have seen, in order
	total  struct{ Vigour uint64 }
	census struct{ Rows int }

	poke    struct{ N uint64 } // comes from outside
	payment struct {
		To     *wallet // in the scene
		Amount uint64
	}
	alarm struct{ Set uint64 }
)

var errPlanned = errors.New("a planned fault")

func absorb(c *phases.Context, values ...uint64) error {
	d := ecs.Resource[digest](c.Scene)
	for _, v := range append(values, c.Step) {
		d.Sum = d.Sum*1099511628211 + v
	}
	return nil
}

// anyone returns a random entity, or the zero one.
func anyone(c *phases.Context, filters ...ecs.Filter) ecs.Entity {
	for e := range ecs.Shuffled(c.Scene, c.Rand(), filters...) {
		return e
	}
	return ecs.Entity{}
}

var meadow = space.Lattice{Width: 5, Height: 4, WrapX: true}

var channel = components.Grid{Box: components.Box{Max: components.Vec3{X: 3, Y: 3}}, Cell: 1, Wrap: true, Walls: components.Axes{Y: true}}

var recruit = ecs.NewPrefab(vigour{3}, purse{Wallet: &wallet{5}, Notes: []string{"new"}})

// features has a system of FixedUpdate for each feature. Add each new feature here.
var features = map[string]func(p *program, rt *phases.SceneRuntime) phases.System{
	"grow": always(phases.Rows1(func(r *phases.Rows, vs []vigour) {
		for i := range vs {
			vs[i].N += r.Rand(i).Uint64N(5)
		}
	})),
	"wander": always(phases.Rows1(func(r *phases.Rows, vs []vigour) {
		for i := range vs {
			vs[i].N += uint64(r.Streams()[i].IntN(3)) + r.Rand(i).Uint64N(2)
		}
		for i := range vs {
			vs[i].N += uint64(r.Streams()[i].Exp()) + r.Rand(i).Uint64N(2)
		}
	})),
	"cull": always(phases.Rows1(func(r *phases.Rows, vs []vigour) {
		for i := range vs {
			if (vs[i].N+r.Step)%11 == 0 {
				r.Despawn(i)
			}
		}
	})),
	"fade": always(phases.Rows1(func(r *phases.Rows, ms []marked) {
		for i := range ms {
			ms[i].At++
			if ms[i].At%7 == 0 {
				r.Despawn(i)
			}
		}
	})),
	"sum": always(phases.Reduce1(func(_ *phases.Rows, t *total, vs []vigour) {
		for _, v := range vs {
			t.Vigour += v.N
		}
	}, func(t *total, part total) { t.Vigour += part.Vigour })),
	"read the sum": plain(func(c *phases.Context) error { return absorb(c, ecs.Resource[total](c.Scene).Vigour) }),

	"breed": always(phases.Job1(func(j *phases.Job, vs []vigour) {
		for i := range vs {
			switch e := j.Entity(i); j.Rand(i).IntN(16) {
			case 0:
				phases.SpawnPrefab(j, i, recruit, vigour{vs[i].N / 2})
				phases.Link(j, i, j.Spawned(i), e, owner{})
			case 1:
				phases.Add(j, i, e, marked{j.Step})
			case 2:
				phases.Remove[marked](j, i, e)
			case 3:
				phases.Emit(j, i, alarm{vs[i].N})
			}
		}
	})),
	"shoot": always(phases.Job1(func(j *phases.Job, guns []gun) {
		for i, rng := range j.Streams() {
			g := &guns[i]
			if rng.IntN(3) > 0 {
				phases.Spawn1(j, i, marked{j.Step})
				phases.Link(j, i, j.Spawned(i), j.Entity(i), owner{})
				phases.Defer(j, i, gun{Last: j.Spawned(i)}, func(c *phases.Context, g gun) { _ = absorb(c, uint64(g.Last.ID())) })
				phases.Despawn(j, i, g.Last)
				phases.Despawn(j, i, g.Stale[0])
				*g = gun{j.Spawned(i), []ecs.Entity{j.Spawned(i)}}
			}
		}
	})),
	"volley": always(phases.Job1(func(j *phases.Job, guns []gun) {
		for i := range guns {
			phases.Spawn2(j, i, components.Lifetime{Steps: 2}, marked{j.Step})
			phases.Link(j, i, j.Entity(i), j.Spawned(i), knows{j.Step})
		}
	})),
	"gossip": always(phases.Sees[vigour](phases.Job1(func(j *phases.Job, vs []vigour) {
		for i := range vs {
			for friend, k := range phases.Targets[knows](j, j.Entity(i)) {
				if v := phases.Get[vigour](j, friend); v != nil {
					vs[i].N += (v.N + k.Since) % 3
					phases.Change(j, i, friend, vs[i].N, func(v *vigour, n uint64) { v.N = v.N*3%101 + n%2 })
				}
			}
		}
	}))),
	"meet": plain(func(c *phases.Context) error {
		a, b := anyone(c), anyone(c)
		ecs.Link(c.Scene, a, b, knows{c.Step})
		if c.Step%3 == 0 {
			ecs.Link(c.Scene, anyone(c), a, owner{})
		}
		for other := range ecs.Sources[knows](c.Scene, a) {
			ecs.Unlink[knows](c.Scene, other, a)
			return absorb(c, uint64(other.ID()))
		}
		return nil
	}),
	"enlist": plain(func(c *phases.Context) error {
		recruit.SpawnMany(c.Scene, 2, func(_ int, e ecs.Entity) { ecs.SetRelation[squad](c.Scene, e, anyone(c, ecs.With[vigour]())) })
		ecs.SetRelation[squad](c.Scene, anyone(c), anyone(c))
		return nil
	}),
	"arm": plain(func(c *phases.Context) error {
		if a := ecs.Get[armed](c.Scene, anyone(c, ecs.With[armed]())); a != nil && a.Shot != nil {
			a.Shot.Spawn(c.Scene)
		}
		ecs.Add(c.Scene, anyone(c), armed{recruit})
		ecs.Add(c.Scene, anyone(c), armed{ecs.PrefabOf(c.Scene, anyone(c, ecs.Without[space.Cell]()))})
		return nil
	}),
	"survey": plain(func(c *phases.Context) error {
		if c.Rand().IntN(5) == 0 {
			ecs.SetResource(c.Scene, terrain{[]uint64{c.Step, 1, 2}})
		}
		heights := ecs.Resource[terrain](c.Scene).Heights
		ecs.Add(c.Scene, anyone(c), camp{&heights[c.Step%3]})
		ecs.Each1(c.Scene, func(_ ecs.Entity, k *camp) {
			if k.Height == &heights[0] {
				_ = absorb(c, *k.Height)
			}
		})
		return nil
	}),
	"rank": plain(func(c *phases.Context) error {
		for e := range ecs.Sorted(c.Scene, func(a, b *vigour) int { return cmp.Compare(a.N%4, b.N%4) }) {
			_ = absorb(c, uint64(e.ID()), uint64(ecs.RelationTarget[squad](c.Scene, e).ID()))
		}
		return nil
	}),

	"bill": plain(func(c *phases.Context) error {
		if p := ecs.Get[purse](c.Scene, anyone(c, ecs.With[purse]())); p != nil {
			c.EmitAfter(c.Step%4, payment{p.Wallet, c.Step})
		}
		return nil
	}),
	"pay":   always(phases.On(func(c *phases.Context, p payment) error { p.To.Coins += p.Amount; return absorb(c, p.To.Coins) })),
	"wake":  always(phases.On(func(c *phases.Context, a alarm) error { return absorb(c, a.Set) })),
	"greet": always(phases.On(func(c *phases.Context, a phases.Added[marked]) error { return absorb(c, uint64(a.Entity.ID())) })),
	"mourn": always(phases.On(func(c *phases.Context, r phases.Removed[vigour]) error {
		return absorb(c, uint64(r.Entity.ID()), r.Value.N)
	})),
	"hear all": always(phases.On(func(c *phases.Context, event any) error { return absorb(c, uint64(len(fmt.Sprintf("%T", event)))) })),

	"roam": plain(func(c *phases.Context) error {
		grid := ecs.Resource[space.Grid[vigour]](c.Scene)
		for e := range ecs.Entities(c.Scene, ecs.With[vigour]()) {
			if to, ok := grid.RandomEmpty(c.Rand()); ok && c.Rand().IntN(3) == 0 {
				grid.Move(e, to)
			} else if c.Rand().IntN(4) == 0 {
				grid.Move(e, meadow.Random(c.Rand()))
			}
		}
		return nil
	}),
	"jostle": always(phases.Job1(func(j *phases.Job, vs []vigour) {
		for i := range vs {
			if vs[i].N%5 == 0 {
				space.Claim[vigour](j, i, meadow.Random(j.Rand(i)))
			} else if (vs[i].N+j.Step)%23 == 0 {
				j.Despawn(i)
			}
		}
	})),
	"sort by cell": always(space.SortByCell()),
	"sort": plain(func(c *phases.Context) error {
		ecs.SortRows(c.Scene, func(v *vigour) uint64 { return v.N % 7 })
		return nil
	}),
	"find ways": plain(func(c *phases.Context) error {
		field, goal := ecs.Resource[space.Field[scent]](c.Scene), meadow.Random(c.Rand())
		cost := func(at space.Cell) float64 { return min(float64(*field.At(at)), 3) }
		path, _ := meadow.Path(space.Cell{}, goal, space.Hex, cost)
		space.Distances(field, space.Square, cost, goal)
		return absorb(c, uint64(len(path)))
	}),
	"sniff": always(phases.Job2(func(j *phases.Job, vs []vigour, cells []space.Cell) {
		grid, field := phases.ReadResource[space.Grid[vigour]](j.Rows), phases.ReadResource[space.Field[scent]](j.Rows)
		for i, cell := range cells {
			vs[i].N += uint64(*field.At(cell)) + uint64(grid.At(cell)[0].ID())
			space.Deposit(j, i, cell, scent(vs[i].N%9)/7)
		}
	})),
	"crowd": always(phases.Rows1(func(r *phases.Rows, vs []vigour) {
		grid := phases.ReadResource[space.Grid[vigour]](r)
		for i := range vs {
			vs[i].N += uint64(len(grid.At(meadow.Random(r.Rand(i)))))
		}
	})),
	"diffuse": always(space.Diffuse[scent](0.3)),

	"drift": plain(func(c *phases.Context) error {
		ecs.Each1(c.Scene, func(e ecs.Entity, p *components.Position) { p.X += float64(e.ID()%5) / 256 })
		if c.Step%7 == 0 {
			ecs.Add(c.Scene, anyone(c), components.Position{X: 3 * c.Rand().Float64(), Y: 3 * c.Rand().Float64()})
		}
		return nil
	}),
	"sort by position": always(components.SortByPosition(1)),
	"index":            always(components.Reindex[vigour]()),
	"feel": always(phases.Rows1(func(r *phases.Rows, vs []vigour) {
		near := components.Neighbours[vigour](r, 1)
		for i := range vs {
			for n := range near.Of(i) {
				vs[i].N = (3*vs[i].N + n.Value.N + uint64(8*n.Offset.Len())) % 101
			}
		}
	})),

	"wind up": plain(func(c *phases.Context) error {
		ecs.Each1(c.Scene, func(e ecs.Entity, t *components.Timer) {
			if t.Fired {
				_ = absorb(c, uint64(e.ID()))
				ecs.Add(c.Scene, e, components.Lifetime{Steps: 3})
			}
		})
		ecs.Add(c.Scene, anyone(c), components.Timer{Left: 2, Period: c.Step % 3})
		return nil
	}),
	"count down": always(components.Countdown(ecs.Without[marked]())),
	"expire":     always(components.Expire()),

	"turn": plain(func(c *phases.Context) error {
		ecs.SetResource(c.Scene, season(c.Rand().IntN(3)))
		return nil
	}),
	"enter": always(phases.OnEnter(season(1), func(c *phases.Context) error { c.EmitAfter(5, alarm{c.Step}); return nil })),
	"pass on": always(phases.OnEnter(season(2), func(c *phases.Context) error {
		ecs.SetResource(c.Scene, season(c.Step%3))
		return absorb(c, 3)
	})),
	"exit": always(phases.OnExit(season(0), func(c *phases.Context) error { return absorb(c, 1) })),

	"switch": func(p *program, rt *phases.SceneRuntime) phases.System {
		return phases.Func(func(c *phases.Context) error {
			n := ecs.Resource[digest](c.Scene).Sum>>8 + c.Rand().Uint64()
			return rt.SetEnabled(p.Systems[n%uint64(len(p.Systems))].Name, n>>8%3 > 0)
		})
	},
	"fail": plain(func(c *phases.Context) error {
		_ = absorb(c, 2)
		if c.Step%2 == 0 {
			panic(errPlanned)
		}
		return errPlanned
	}),
}

func always(s phases.System) func(*program, *phases.SceneRuntime) phases.System {
	return func(*program, *phases.SceneRuntime) phases.System { return s }
}

func plain(fn func(c *phases.Context) error) func(*program, *phases.SceneRuntime) phases.System {
	return always(phases.Func(fn))
}

// program is a model in which only Startup and FixedUpdate write the scene or emit.
type program struct {
	Seed     uint64
	Entities int
	Grid     bool
	Systems  []choice
}

// choice is a feature's system, with its options.
type choice struct {
	Name          string
	Every, Offset int
	Gate          string
}

var programs = rapid.Custom(func(t *rapid.T) *program {
	p := &program{Seed: rapid.Uint64().Draw(t, "seed"), Entities: rapid.SampledFrom([]int{40, 20, 7, 0}).Draw(t, "entities")}
	names := rapid.Permutation(slices.Sorted(maps.Keys(features))).Draw(t, "order")
	// Steps fuse only without a grid, and where few systems but Rows are due.
	p.Grid = rapid.Bool().Draw(t, "grid")
	share := rapid.SampledFrom([]int{1, 2, 4, 8}).Draw(t, "one in")
	for i, name := range names {
		if fuses := slices.Contains([]string{"grow", "wander", "cull", "fade"}, name); i%share > 0 && !fuses {
			continue
		}
		if !p.Grid && slices.Contains([]string{"roam", "jostle", "sniff", "crowd"}, name) {
			continue
		}
		every := rapid.SampledFrom([]int{1, 1, 1, 2, 3, 5}).Draw(t, "every")
		gate := rapid.SampledFrom([]string{"", "", "", "state", "if"}).Draw(t, "gate")
		p.Systems = append(p.Systems, choice{name, every, rapid.IntRange(0, every-1).Draw(t, "offset"), gate})
	}
	return p
})

func (p *program) has(name string) bool {
	return slices.ContainsFunc(p.Systems, func(c choice) bool { return c.Name == name })
}

const longestBurst = 8

// build returns a started loop.
func (p *program) build(opts ...phases.RuntimeOption) (*loop.RuntimeLoop, error) {
	rt := phases.NewSceneRuntime(append([]phases.RuntimeOption{phases.WithSeed(p.Seed)}, opts...)...)
	rt.AddFunc(phases.Startup, "populate", func(c *phases.Context) error {
		shared := new(wallet)
		for i := range p.Entities {
			e := ecs.Spawn1(c.Scene, vigour{c.Rand().Uint64N(50)})
			if i%3 == 0 {
				ecs.Add(c.Scene, e, purse{Wallet: shared})
			} else if i%4 == 0 {
				ecs.Add(c.Scene, e, gun{Stale: []ecs.Entity{{}}})
			}
		}
		ecs.Each1(c.Scene, func(e ecs.Entity, _ *vigour) {
			ecs.Add(c.Scene, e, components.Position{X: 3 * c.Rand().Float64(), Y: 3 * c.Rand().Float64()})
		})
		if err := components.AddIndex[vigour](c.Scene, channel); err != nil {
			return err
		}
		ecs.Resource[components.Index[vigour]](c.Scene).Rebuild(c.Scene)
		_, err := space.AddField[scent](c.Scene, meadow)
		if err == nil && p.Grid {
			_, err = space.AddGrid[vigour](c.Scene, meadow, 2)
		}
		return err
	})
	rt.Add(phases.FixedUpdate, "input", phases.On(func(c *phases.Context, in poke) error {
		c.Scene.Despawn(anyone(c))
		c.Scene.Spawn(vigour(in), marked{in.N})
		c.EmitAfter(in.N%3, alarm{in.N})
		ecs.SetResource(c.Scene, season(in.N%3))
		return absorb(c, in.N)
	}))
	for _, c := range p.Systems {
		options := []phases.Option{phases.EveryAt(c.Every, c.Offset)}
		switch c.Gate {
		case "state":
			options = append(options, phases.InState(season(c.Offset%2)))
		case "if":
			options = append(options, phases.If(func(c *phases.Context) bool { return c.Scene.Len()%3 > 0 }))
		}
		rt.Add(phases.FixedUpdate, c.Name, features[c.Name](p, rt), options...)
	}
	// It never runs, so only a sample sees its result.
	rt.Add(phases.Update, "census", phases.Reduce1(func(_ *phases.Rows, c *census, vs []vigour) { c.Rows += len(vs) },
		func(c *census, part census) { c.Rows += part.Rows }), phases.InState(season(9)))

	scene := ecs.NewScene()
	ecs.SetResource(scene, digest{})
	ecs.SetResource(scene, total{})
	ecs.SetResource(scene, season(0))
	ecs.SetResource(scene, terrain{[]uint64{7, 8, 9}})
	ecs.Freeze[terrain](scene)
	ecs.Register[armed](scene)
	ecs.Register[camp](scene)
	ecs.Register[purse](scene)
	ecs.Register[gun](scene)
	ecs.Register[marked](scene)
	ecs.Register[components.Position](scene)
	ecs.Register[components.Timer](scene)
	ecs.Register[components.Lifetime](scene)
	ecs.Register[squad](scene)
	ecs.Register[knows](scene)
	ecs.Register[owner](scene)
	ecs.Register[alarm](scene)
	ecs.Register[payment](scene)
	settings := loop.DefaultSettings()
	settings.MaxFixedStepsPerFrame = longestBurst
	l := loop.New(rt, settings)
	return l, l.Start(scene)
}

var columns = append([]sample.Column{
	sample.Value("digest", func(s *ecs.Scene) uint64 { return ecs.Resource[digest](s).Sum }),
	sample.Value("total", func(s *ecs.Scene) uint64 { return ecs.Resource[total](s).Vigour }),
	sample.Value("census", func(s *ecs.Scene) int { return ecs.Resource[census](s).Rows }),
	sample.Sum("coins", func(p *purse) float64 { return float64(p.Wallet.Coins) }),
}, sample.CountBy("purses", func(p *purse) bool { return p.Wallet.Coins%2 == 0 }, true, false)...)
