package components_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/vec/twin"
)

// auditor holds the lists of every row to Within. Its system panics where they differ.
type auditor struct {
	radii   []float64
	entries map[ecs.Entity]Position
}

// note reads the entries after each change to the index, and holds Find to them.
func (a *auditor) note(c *phases.Context) error {
	a.entries = map[ecs.Entity]Position{}
	for n := range ecs.Resource[components.Index[Label]](c.Scene).Within(Position{}, inf) {
		a.entries[n.Entity] = n.Position
	}
	if c.Step%4 < 2 { // at other times nothing but Neighbours asks
		index := ecs.Resource[components.Index[Label]](c.Scene)
		for e := range ecs.Entities(c.Scene) {
			at, indexed := a.entries[e]
			if entry := index.Find(e); indexed != (entry != nil) || indexed && (entry.Entity != e || entry.Position != at) {
				return fmt.Errorf("%v is found as %v", e, entry)
			}
		}
	}
	return nil
}

func (a *auditor) audit(r *phases.Rows, rows []Position) {
	index := phases.ReadResource[components.Index[Label]](r)
	var all []components.Lists[Label]
	for _, radius := range a.radii {
		all = append(all, components.Neighbours[Label](r, radius))
	}
	var want, got []components.Neighbour[Label]
	same := func(a, b components.Neighbour[Label]) bool { return a.Entry == b.Entry && bitsOf(a) == bitsOf(b) }
	for k, lists := range all {
		entries, layout := lists.Layout()
		mustBeReadable(len(entries), layout)
		for i := range rows {
			me := r.Entity(i)
			want = want[:0]
			if at, indexed := a.entries[me]; indexed {
				want = slices.AppendSeq(want, index.Within(at, a.radii[k]))
				want = slices.DeleteFunc(want, func(n components.Neighbour[Label]) bool { return n.Entity == me })
				slices.SortFunc(want, func(a, b components.Neighbour[Label]) int { return cmp.Compare(a.Entity.ID(), b.Entity.ID()) })
			}
			got = slices.AppendSeq(got[:0], lists.Of(i))
			if !slices.EqualFunc(want, got, same) {
				panic(fmt.Sprint(me, " within ", a.radii[k], " has ", collect(got), ", not ", collect(want)))
			}
			if i < len(layout.Rows) {
				got = appendAsATwin(got[:0], entries, layout, i)
				if !slices.EqualFunc(want, got, func(a, b components.Neighbour[Label]) bool { return bitsOf(a) == bitsOf(b) }) {
					panic(fmt.Sprint(me, " within ", a.radii[k], " has in a twin ", collect(got), ", not ", collect(want)))
				}
			}
		}
	}
}

// mustBeReadable panics if a twin, which checks no index, would read what is not there.
func mustBeReadable(entries int, l twin.Lists) {
	longest := uint32(0)
	for _, row := range l.Rows {
		longest = max(longest, row.Count)
	}
	for _, row := range l.Rows {
		read := l.Candidates[:len(l.Candidates):len(l.Candidates)][row.First:][:longest+2]
		if int(row.Entry) >= entries || int(slices.Max(read)) >= entries {
			panic("a twin would read past the entries")
		}
	}
}

func appendAsATwin(dst []components.Neighbour[Label], entries []components.Entry[Label], l twin.Lists, i int) []components.Neighbour[Label] {
	row := l.Rows[i]
	for _, c := range l.Candidates[row.First:][:row.Count] {
		d := axes(Vec3(entries[c].Position).Sub(Vec3(entries[row.Entry].Position)).Add(Vec3{}))
		for axis, width := range l.Width {
			if width != 0 {
				d[axis] -= width * math.RoundToEven(d[axis]/width)
			}
		}
		if offset := (Vec3{X: d[0], Y: d[1], Z: d[2]}); offset.Dot(offset) <= l.Radius2 {
			dst = append(dst, components.Neighbour[Label]{Entry: &entries[c], Offset: offset})
		}
	}
	return dst
}

// audited starts a runtime that rebuilds the index every so many steps, and audits it in each.
func audited(t require.TestingT, s *ecs.Scene, a *auditor, every int, opts ...phases.RuntimeOption) (step func(), stop func()) {
	rt := phases.NewSceneRuntime(opts...)
	rt.Add(phases.FixedUpdate, "index", components.Reindex[Label](), phases.Every(every))
	rt.AddFunc(phases.FixedUpdate, "note", a.note)
	rt.Add(phases.FixedUpdate, "audit", phases.Rows1(a.audit))
	require.NoError(t, rt.Start(s))
	return func() { require.NoError(t, stage{Scene: s, rt: rt}.try(1)) }, func() { require.NoError(t, rt.Stop()) }
}

func TestNeighboursEqualWithinAtWallsAndSeams(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := drawField(t, true)
		f.scene.Spawn(Position{}) // a row that is not in the index
		radius := rapid.SampledFrom([]float64{1, 2.5, 0.7, 3.65, 5, 4.999, 15, 0, 1e6, 1e200, inf, -1, nan})
		step, stop := audited(t, f.scene, &auditor{radii: rapid.SliceOfN(radius, 1, 2).Draw(t, "radii")}, 1, phases.WithWorkers(1))
		defer stop()
		for range 4 {
			step()
		}
	})
}

// crowd is entities that drift through a box, and to which things happen.
type crowd struct {
	*ecs.Scene
	components.Grid
	rng   *rand.Rand
	speed float64
}

func newCrowd(t require.TestingT, n int, grid components.Grid, speed float64, seed uint64) crowd {
	c := crowd{ecs.NewScene(), grid, rand.New(rand.NewPCG(seed, 0)), speed}
	for range n {
		c.spawn()
	}
	require.NoError(t, components.AddIndex[Label](c.Scene, grid))
	return c
}

func (c crowd) somewhere() Position {
	return Position{X: c.rng.Float64() * c.Box.Max.X, Y: c.rng.Float64() * c.Box.Max.Y, Z: c.rng.Float64() * c.Box.Max.Z}
}

func (c crowd) spawn() {
	way := Vec3(c.somewhere()).Sub(c.Box.Max.Scale(0.5)).Unit()
	ecs.Spawn3(c.Scene, c.somewhere(), Velocity(way.Scale(c.speed)), Label(0))
}

func (c crowd) anyone() ecs.Entity {
	all := slices.Collect(ecs.Entities(c.Scene))
	return all[c.rng.IntN(len(all))]
}

func (c crowd) drift() {
	ecs.Each3(c.Scene, func(_ ecs.Entity, p *Position, v *Velocity, l *Label) {
		*p = Position(Vec3(*p).Add(Vec3(*v)))
		*l++
	})
}

func TestNeighboursEqualWithinWhateverHappens(t *testing.T) {
	runs, cached := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		runs++
		grid := components.Grid{
			Box:   Box{Max: rapid.SampledFrom([]Vec3{{X: 4.5, Y: 4.4, Z: 1.5}, {X: 5, Y: 5}, {X: 14, Y: 9}, {X: 3, Y: 3, Z: 3}, {X: 30, Y: 1}}).Draw(t, "size")},
			Cell:  rapid.SampledFrom([]float64{1, 0.4, 3}).Draw(t, "cell"),
			Wrap:  rapid.Bool().Draw(t, "wrap"),
			Walls: rapid.SampledFrom([]components.Axes{{}, {Z: true}, {Y: true, Z: true}}).Draw(t, "walls"),
		}
		c := newCrowd(t, 150, grid, rapid.SampledFrom([]float64{0.01, 0.03, 0, 0.4}).Draw(t, "speed"), rapid.Uint64().Draw(t, "seed"))
		a := &auditor{radii: rapid.SampledFrom([][]float64{{1}, {0.7}, {1, 0.85}, {0.3, 1.2}}).Draw(t, "radii")}
		a.radii = slices.Clone(a.radii)
		mode := rapid.SampledFrom([]phases.RuntimeOption{phases.WithWorkers(1), phases.WithWorkers(3), phases.WithSerial()}).Draw(t, "mode")
		step, stop := audited(t, c.Scene, a, rapid.SampledFrom([]int{1, 1, 2, 6}).Draw(t, "every"), mode)
		defer stop()
		saved, err := c.Snapshot()
		require.NoError(t, err)
		for range 20 {
			switch c.rng.IntN(40) {
			case 0:
				c.spawn()
			case 1, 2:
				c.Despawn(c.anyone())
			case 3: // the id is used again, in the same place
				e := c.anyone()
				at := *ecs.Get[Position](c.Scene, e)
				c.Despawn(e)
				ecs.Spawn3(c.Scene, at, Velocity{}, Label(0))
			case 4:
				components.Teleport(c.Scene, c.anyone(), c.somewhere())
			case 5:
				components.Teleport(c.Scene, c.anyone(), Position{X: nan})
			case 6:
				ecs.Add(c.Scene, c.anyone(), Frozen{})
			case 7:
				ecs.Remove[Label](c.Scene, c.anyone())
			case 8:
				saved, err = c.Snapshot()
			case 9:
				err = c.Restore(saved)
			case 10:
				a.radii[0] *= 0.9 + 0.25*c.rng.Float64()
			case 11:
				ecs.SortRows(c.Scene, func(p *Position) uint64 { return math.Float64bits(p.Y) })
			}
			require.NoError(t, err)
			c.drift()
			step()
			cached += components.CachedTables(ecs.Resource[components.Index[Label]](c.Scene))
		}
	})
	assert.Greater(t, cached, runs, "Verlet lists are in use")
}

func TestALargeCrowdKeepsItsListsOnSeveralWorkers(t *testing.T) {
	c := newCrowd(t, 5000, components.Grid{Box: Box{Max: Vec3{X: 10, Y: 10, Z: 10}}, Cell: 1, Wrap: true}, 0.015, 1)
	step, stop := audited(t, c.Scene, &auditor{radii: []float64{1}}, 1, phases.WithWorkers(3))
	defer stop()
	for i := range 9 {
		c.drift()
		step()
		if i >= 2 {
			require.Equal(t, 1, components.CachedTables(ecs.Resource[components.Index[Label]](c.Scene)))
		}
	}
}

// Here the lists are made for all entries at each rebuild, by strips where that is possible.
func TestAFlatCrowdEqualsWithinAtAnyDensity(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.SampledFrom([]float64{20, 12.0001, 7.7, 60})
		grid := components.Grid{
			Box:   Box{Max: Vec3{X: side.Draw(t, "width"), Y: side.Draw(t, "height")}},
			Cell:  rapid.SampledFrom([]float64{1, 0.6, 2, 7}).Draw(t, "cell"),
			Wrap:  rapid.Bool().Draw(t, "wrap"),
			Walls: rapid.Make[components.Axes]().Draw(t, "walls"),
		}
		c := newCrowd(t, 300, grid, rapid.SampledFrom([]float64{0.3, 3}).Draw(t, "speed"), rapid.Uint64().Draw(t, "seed"))
		step, stop := audited(t, c.Scene, &auditor{radii: []float64{1}}, 1, phases.WithWorkers(1))
		defer stop()
		for range 5 {
			c.drift()
			step()
		}
	})
}

func TestACallMayAskAboutAnyNumberOfRadii(t *testing.T) {
	c := newCrowd(t, 100, components.Grid{Box: Box{Max: Vec3{X: 5, Y: 5}}, Cell: 1}, 0.001, 1)
	step, stop := audited(t, c.Scene, &auditor{radii: []float64{0.1, 0.2, 0.3, 0.4, 0.2, 0.6, 0.8, 1, 1.5, 2, 2.5, 3}}, 1)
	defer stop()
	for range 5 {
		c.drift()
		step()
	}
}

func TestListsMayBeNestedAndLeftEarly(t *testing.T) {
	for _, radii := range []int{1, 9} { // the ninth has no lists, and searches row by row
		pairs := 0
		s := newStage(t, components.Reindex[Label](), phases.Rows1(func(r *phases.Rows, rows []Label) {
			var lists components.Lists[Label]
			for k := range radii {
				lists = components.Neighbours[Label](r, 100+float64(k))
			}
			for i := range rows {
				for a := range lists.Of(i) {
					for b := range lists.Of(i) {
						if b.Entity == a.Entity {
							break
						}
						pairs++
					}
				}
			}
		}))
		addIndex[Label](t, s.Scene)
		ecs.SpawnMany2(s.Scene, 40, func(i int, p *Position, _ *Label) { p.X = float64(i) })
		s.run(1)
		assert.Equal(t, 40*39*38/2, pairs)
	}
}

func heapInUse() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestListsStayWithinTheirMemoryWhereAllAreNeighbours(t *testing.T) {
	const n = 3000 // whose lists would take 36 MB
	seen := 0
	s := startStage(t, phases.NewSceneRuntime(phases.WithSerial()), components.Reindex[Label](), phases.Rows1(func(r *phases.Rows, rows []Label) {
		lists := components.Neighbours[Label](r, 5)
		for i := 0; i < len(rows); i += 100 {
			for range lists.Of(i) {
				seen++
			}
		}
	}))
	addIndex[Label](t, s.Scene)
	ecs.SpawnMany2(s.Scene, n, func(i int, p *Position, _ *Label) { *p = Position{X: 20 + float64(i)/n, Y: 20} })
	before := heapInUse()
	s.run(5)
	assert.Equal(t, 5*n/100*(n-1), seen)
	assert.Less(t, heapInUse()-before, 12<<20)
	runtime.KeepAlive(s)
}

func TestListsAreInNoHashAndAllocateNothingInASteadyFrame(t *testing.T) {
	ask := phases.Rows1(func(r *phases.Rows, rows []Velocity) {
		lists := components.Neighbours[Velocity](r, 1)
		for i := range rows {
			for n := range lists.Of(i) {
				_ = n
			}
		}
	})
	var hashes []uint64
	for _, systems := range [][]phases.System{{components.Reindex[Velocity]()}, {components.Reindex[Velocity](), ask}} {
		s := newStage(t, systems...)
		grid, _ := populate(s.Scene, 1000, 3, 5, true)
		require.NoError(t, components.AddIndex[Velocity](s.Scene, grid))
		s.run(5)
		assert.Zero(t, testing.AllocsPerRun(5, func() { _ = s.try(1) }))
		hash, err := s.Hash()
		require.NoError(t, err)
		hashes = append(hashes, hash)
	}
	assert.Equal(t, hashes[0], hashes[1])
}

func TestListsOutliveARestoreAndAreRightAfterIt(t *testing.T) {
	c := newCrowd(t, 300, components.Grid{Box: Box{Max: Vec3{X: 4, Y: 4, Z: 4}}, Cell: 1, Wrap: true}, 0.004, 1)
	step, stop := audited(t, c.Scene, &auditor{radii: []float64{1}}, 1)
	defer stop()
	saved, err := c.Snapshot()
	require.NoError(t, err)
	for _, steps := range []int{5, 30, 1} {
		for range steps {
			c.drift()
			step()
		}
		require.NoError(t, c.Restore(saved))
		step()
		require.Equal(t, 1, components.CachedTables(ecs.Resource[components.Index[Label]](c.Scene)))
	}
	c.Wrap = false
	require.NoError(t, components.AddIndex[Label](c.Scene, c.Grid))
	step()
}

func TestNeighboursWithoutAnIndexSaysWhatToDo(t *testing.T) {
	s := newStage(t, phases.Rows1(func(r *phases.Rows, _ []Position) { components.Neighbours[Label](r, 1) }))
	s.Spawn(Position{})
	assert.ErrorContains(t, s.try(1), "call AddIndex[components_test.Label]")
}
