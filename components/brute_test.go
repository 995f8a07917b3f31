package components_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/vec"
)

// Label is a payload that tells entities apart.
type Label int

// found is a neighbour in a form that can be compared.
type found struct {
	Entity ecs.Entity
	Label  Label
	Offset Vec3
}

func collect(neighbours []components.Neighbour[Label]) []found {
	list := []found{}
	for _, n := range neighbours {
		list = append(list, found{n.Entity, n.Value, n.Offset})
	}
	return list
}

func nearestFirst(a, b found) int {
	return cmp.Or(cmp.Compare(a.Offset.Dot(a.Offset), b.Offset.Dot(b.Offset)), cmp.Compare(a.Entity.ID(), b.Entity.ID()))
}

// field is a random scene, which answers by looking at every entity.
type field struct {
	components.Grid
	scene *ecs.Scene
	index *components.Index[Label]
}

func drawField(t *rapid.T, walls bool) field {
	corner := rapid.SampledFrom([]float64{0, -5, 0.1, 1e9})
	side := rapid.SampledFrom([]float64{10, 7.3, 0, 1, 30})
	f := field{scene: ecs.NewScene()}
	f.Box.Min = Vec3{X: corner.Draw(t, "x"), Y: corner.Draw(t, "y"), Z: corner.Draw(t, "z")}
	f.Box.Max = f.Box.Min.Add(Vec3{X: side.Draw(t, "width"), Y: side.Draw(t, "height"), Z: side.Draw(t, "depth")})
	f.Cell, f.Wrap = rapid.SampledFrom([]float64{1, 0.7, 2.5, 4, 50}).Draw(t, "cell"), rapid.Bool().Draw(t, "wrap")
	if walls && rapid.Bool().Draw(t, "has walls") {
		f.Walls = rapid.Make[components.Axes]().Draw(t, "walls")
	}
	for i := range rapid.SampledFrom([]int{40, 150, 3, 1, 0}).Draw(t, "entities") {
		e := ecs.Spawn2(f.scene, f.drawPosition(t), Label(i))
		if i%3 == 0 {
			ecs.Add(f.scene, e, Frozen{}) // a second table
		}
	}
	f.build(t)
	return f
}

func (f *field) build(t require.TestingT) {
	require.NoError(t, components.AddIndex[Label](f.scene, f.Grid))
	f.index = ecs.Resource[components.Index[Label]](f.scene)
	f.index.Rebuild(f.scene)
}

// drawPosition favours whole cells, walls and seams, where ties and rounding are.
func (f field) drawPosition(t *rapid.T) Position {
	on := func(lo, hi float64) float64 {
		switch kind := rapid.IntRange(0, 30).Draw(t, "kind"); {
		case kind < 14:
			return lo + (hi-lo)*float64(rapid.IntRange(0, 997).Draw(t, "share"))/997
		case kind < 26:
			return lo + f.Cell*float64(rapid.IntRange(-2, 12).Draw(t, "cells"))
		case kind < 30:
			return rapid.SampledFrom([]float64{hi, math.Copysign(0, -1), (lo + hi) / 2, math.Nextafter(hi, lo), math.Nextafter(lo, -inf)}).Draw(t, "edge")
		default:
			return rapid.SampledFrom([]float64{1e5, -1e18, 1e300, inf, -inf, nan}).Draw(t, "wild")
		}
	}
	return Position{X: on(f.Box.Min.X, f.Box.Max.X), Y: on(f.Box.Min.Y, f.Box.Max.Y), Z: on(f.Box.Min.Z, f.Box.Max.Z)}
}

func axes(v Vec3) [3]float64 { return [3]float64{v.X, v.Y, v.Z} }

func (f field) wraps(axis int) bool { return f.Wrap && ![]bool{f.Walls.X, f.Walls.Y, f.Walls.Z}[axis] }

// inBox returns p as the index should hold it, if it should.
func (f field) inBox(p Position) (at [3]float64, ok bool) {
	at, lo, hi := axes(Vec3(p)), axes(f.Box.Min), axes(f.Box.Max)
	for i := range at {
		if lo[i] == hi[i] {
			at[i] = lo[i]
		} else if f.wraps(i) {
			vec.Wrap(at[i:i+1], lo[i], hi[i])
		}
		if math.IsNaN(at[i]) || math.IsInf(at[i], 0) {
			return at, false
		}
	}
	return at, true
}

// everyone lists the entities that pass keep, in canonical order, as seen from p.
func (f field) everyone(p Position, keep func(from, to [3]float64, offset Vec3) bool) []found {
	list, size := []found{}, axes(f.Box.Max.Sub(f.Box.Min))
	from, asked := f.inBox(p)
	ecs.Each2(f.scene, func(e ecs.Entity, q *Position, label *Label) {
		to, ok := f.inBox(*q)
		var d [3]float64
		for i := range d {
			d[i] = to[i] - from[i]
			if f.wraps(i) && math.Abs(d[i]) > size[i]/2 {
				d[i] -= math.Copysign(size[i], d[i])
			}
		}
		if offset := (Vec3{X: d[0], Y: d[1], Z: d[2]}); asked && ok && keep(from, to, offset) {
			list = append(list, found{e, *label, offset})
		}
	})
	return list
}

// questions calls ask for several positions in each of many random fields.
func questions(t *testing.T, ask func(t *rapid.T, f field, p Position)) {
	rapid.Check(t, func(t *rapid.T) {
		f := drawField(t, true)
		for range 20 {
			ask(t, f, f.drawPosition(t))
		}
	})
}

func TestWithinEqualsBruteForce(t *testing.T) {
	questions(t, func(t *rapid.T, f field, p Position) {
		radius := rapid.SampledFrom([]float64{1, 2.5, 0.7, 1.4, 3.65, 5, 4.999, 15, 0, 100, 1e6, inf}).Draw(t, "radius")
		f.requireWithin(t, p, radius)
	})
}

func (f field) requireWithin(t require.TestingT, p Position, radius float64) {
	want := f.everyone(p, func(_, _ [3]float64, d Vec3) bool { return d.Dot(d) <= radius*radius })
	got := collect(slices.Collect(f.index.Within(p, radius)))
	slices.SortFunc(want, nearestFirst)
	slices.SortFunc(got, nearestFirst)
	require.Equal(t, want, got)
}

// The sieve cuts coordinates to 2,048ths of a cell. These pairs lie where that adds the
// most to their distance, on all three axes at once, and also across seams.
func TestWithinFindsADiagonalNeighbourAtJustItsDistance(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cell := rapid.SampledFrom([]float64{1, 0.7, 2.5}).Draw(t, "cell")
		unit, f := cell/2048, field{scene: ecs.NewScene()}
		side := 4*cell + unit*rapid.SampledFrom([]float64{0, 0.01, 0.99}).Draw(t, "odd width")
		f.Grid = components.Grid{Box: Box{Max: Vec3{X: side, Y: side, Z: side}}, Cell: cell, Wrap: rapid.Bool().Draw(t, "wrap")}
		diagonal := func(units int, over float64) Position {
			return Position(Vec3{X: 1, Y: 1, Z: 1}.Scale((float64(units) + over) * unit))
		}
		from := rapid.SampledFrom([]int{4000, 8000, 10}).Draw(t, "from")
		p, first := diagonal(from, 0.99), from+rapid.IntRange(1, 3000).Draw(t, "apart")
		ecs.SpawnMany2(f.scene, 20, func(i int, at *Position, _ *Label) { *at = diagonal(first+i, 0.01) })
		f.build(t)
		for _, n := range f.everyone(p, func(_, _ [3]float64, _ Vec3) bool { return true }) {
			f.requireWithin(t, p, n.Offset.Len()*(1+1e-12))
		}
	})
}

// Any entry may be the last that a radius reaches.
func TestWithinEqualsBruteForceAtTheDistanceOfEachEntry(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := drawField(t, true)
		p := f.drawPosition(t)
		all := f.everyone(p, func(_, _ [3]float64, _ Vec3) bool { return true })
		for _, n := range all[:min(len(all), 20)] {
			f.requireWithin(t, p, math.Nextafter(n.Offset.Len(), inf))
		}
	})
}

func TestNearestEqualsBruteForce(t *testing.T) {
	questions(t, func(t *rapid.T, f field, p Position) {
		k := rapid.SampledFrom([]int{1, 2, 7, 30, 0, math.MaxInt}).Draw(t, "k")
		want := f.everyone(p, func(_, _ [3]float64, _ Vec3) bool { return true })
		slices.SortFunc(want, nearestFirst)
		require.Equal(t, want[:min(k, len(want))], collect(f.index.Nearest(nil, p, k)))
	})
}

func TestClosestEqualsBruteForce(t *testing.T) {
	questions(t, func(t *rapid.T, f field, p Position) {
		radius := rapid.SampledFrom([]float64{1, 2.5, 0.7, 5, 15, 0, 1e6, inf, -1, nan}).Draw(t, "radius")
		every := rapid.SampledFrom([]Label{1, 2, 37, 1000}).Draw(t, "every")
		asked := map[Label]bool{}
		keep := func(e *components.Entry[Label]) bool {
			require.False(t, asked[e.Value], "asked twice")
			asked[e.Value] = true
			return e.Value%every == every-1
		}
		if every == 1 {
			keep = nil
		}
		want := f.everyone(p, func(_, _ [3]float64, d Vec3) bool { return radius >= 0 && d.Dot(d) <= radius*radius })
		want = slices.DeleteFunc(want, func(n found) bool { return n.Label%every != every-1 })
		got, ok := f.index.Closest(p, radius, keep)
		require.Equal(t, len(want) > 0, ok)
		if ok {
			require.Equal(t, slices.MinFunc(want, nearestFirst), found{got.Entity, got.Value, got.Offset})
		} else {
			require.Zero(t, got)
		}
	})
}

func TestInCellEqualsBruteForce(t *testing.T) {
	questions(t, func(t *rapid.T, f field, p Position) {
		lo, size := axes(f.Box.Min), axes(f.Box.Max.Sub(f.Box.Min))
		cell := func(at [3]float64) [3]float64 {
			for i := range at {
				at[i] = max(0, min(math.Floor((at[i]-lo[i])/f.Cell), math.Ceil(size[i]/f.Cell)-1))
			}
			return at
		}
		var want, got []ecs.Entity
		for _, n := range f.everyone(p, func(from, to [3]float64, _ Vec3) bool { return cell(from) == cell(to) }) {
			want = append(want, n.Entity)
		}
		for _, entry := range f.index.InCell(p) {
			got = append(got, entry.Entity)
		}
		require.Equal(t, want, got)
	})
}

// A crowded row of cells takes several batches.
func TestACrowdedIndexEqualsBruteForce(t *testing.T) {
	f := field{Grid: components.Grid{Box: Box{Max: Vec3{X: 200, Y: 200}}, Cell: 10, Wrap: true}, scene: ecs.NewScene()}
	ecs.SpawnMany2(f.scene, 20_000, func(i int, p *Position, label *Label) {
		*p, *label = Position{X: float64(i % 200), Y: float64(i / 200)}, Label(i)
	})
	f.build(t)
	for _, p := range []Position{{}, {X: 50, Y: 50}, {X: 195, Y: 105}} {
		f.requireWithin(t, p, 13)
	}
}
