package components

import (
	"fmt"
	"log/slog"
	"math"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tactus/tactus/components/internal/sieve"
	"github.com/tactus/tactus/vec/twin"
)

// finder is what makes the searches of an [Index] fast. It follows from the
// entries, so it is no part of the scene's state: a restore drops it, and the
// first search after that makes it again. Its sieve takes 4 bytes an entry, or 6 in 3D.
type finder struct {
	lattice lattice
	sieve   sieve.Sieve

	torus     Box        // endless on each axis that does not wrap
	period    [3]float64 // the width of each axis that wraps, and otherwise 0
	perPeriod sieve.Vec  // the inverse of those that are not 0
	axes      [3]wrapping
	// blur is more than what rounding at a seam and underflow can add to a distance.
	blur float64

	// unbuilt is set from AddIndex until the first rebuild or the first warning.
	unbuilt atomic.Bool
}

func newFinder(l lattice) *finder {
	axis := func(r ruler) sieve.Axis { return sieve.Axis{Min: r.min, Max: r.max, Cells: r.cells} }
	f := &finder{lattice: l, sieve: sieve.New([3]sieve.Axis{axis(l.x), axis(l.y), axis(l.z)}, l.Cell), blur: 0x1p-499}
	for i, width := range l.Box.size().axes() {
		f.axes[i].half = math.Inf(1)
		if l.wraps(i) {
			f.period[i], f.axes[i] = width, wrapping{width / 2, [4]float64{0, -width, width}}
			f.blur += width * 0x1p-44
		}
	}
	f.torus, f.perPeriod = l.torus(), sieve.Vec{X: 0.5 / f.axes[0].half, Y: 0.5 / f.axes[1].half, Z: 0.5 / f.axes[2].half}
	return f
}

// shortest returns the shortest way between two positions as the index holds them.
func (f *finder) shortest(from, to Position) Vec3 {
	return Vec3{f.axes[0].fold(to.X - from.X), f.axes[1].fold(to.Y - from.Y), f.axes[2].fold(to.Z - from.Z)}
}

// wrapping is how one axis wraps.
type wrapping struct {
	half   float64    // of the width, or infinite: no offset is longer
	shifts [4]float64 // what is added to a difference that is in range, too high, and too low
}

// fold is [shorter] without a branch, since offsets near a seam cross it in no pattern.
func (s *wrapping) fold(d float64) float64 {
	return d + s.shifts[(one(d > s.half)+2*one(d < -s.half))&3]
}

// nearSeam reports whether a search of this radius from p may reach across a seam.
func (f *finder) nearSeam(p *Position, radius float64) bool {
	reach, b := radius*(1+0x1p-40)+f.blur, &f.torus
	inland := p.X-b.Min.X > reach && b.Max.X-p.X > reach && p.Y-b.Min.Y > reach && b.Max.Y-p.Y > reach && p.Z-b.Min.Z > reach && b.Max.Z-p.Z > reach
	return !inland
}

// clearOfItself reports whether a search of this radius stays well short of half way round.
func (f *finder) clearOfItself(radius float64) bool {
	return radius+f.blur < 0.998*min(f.axes[0].half, f.axes[1].half, f.axes[2].half)
}

// fit makes room in f for the entries.
func (x *Index[T]) fit(f *finder) {
	f.sieve.Reset(x.starts, len(x.entries))
	f.sieve.Prefetch(reflect.ValueOf(&x.entries).Elem().Pointer(), reflect.TypeFor[Entry[T]]().Size())
}

// measure puts the entries from lo to hi in the sieve.
func (x *Index[T]) measure(f *finder, lo, hi int) {
	entries := x.entries[lo:hi]
	if f.sieve.Measure(twin.From(x.entries, 0), lo, hi) {
		return
	}
	xy, z := f.sieve.Points(lo, hi)
	xy = xy[:len(entries)]
	for i := range entries {
		p := &entries[i].Position
		xy[i] = sieve.Pair(f.sieve.Units(0, p.X), f.sieve.Units(1, p.Y))
	}
	for i := range z {
		z[i] = uint16(f.sieve.Units(2, entries[i].Position.Z))
	}
}

// preparing makes the workers that meet a restored index wait for one finder.
var preparing sync.Mutex

// prepare returns the finder, or nil if there is nothing to find.
func (x *Index[T]) prepare() *finder {
	if len(x.entries) == 0 {
		x.warnIfUnbuilt()
		return nil
	}
	preparing.Lock()
	defer preparing.Unlock()
	if f := x.finder.Load(); f != nil {
		return f
	}
	// The sieve trusts starts, and these may have come from a file.
	f := x.emptyFinder()
	if !slices.IsSorted(x.starts) || int(x.starts[len(x.starts)-1]) != len(x.entries) {
		panic(errDamagedIndex[T]())
	}
	x.fit(f)
	x.measure(f, 0, len(x.entries))
	x.finder.Store(f)
	return f
}

// emptyFinder returns a finder for a restored index.
func (x *Index[T]) emptyFinder() *finder {
	if l, err := newLattice(x.lattice.Grid); err != nil || l != x.lattice || len(x.starts) != l.cells()+1 {
		panic(errDamagedIndex[T]())
	}
	return newFinder(x.lattice)
}

func errDamagedIndex[T any]() error {
	return fmt.Errorf("components: the index of %[1]v does not fit its own grid; replace it with AddIndex[%[1]v]", reflect.TypeFor[T]())
}

func (x *Index[T]) warnIfUnbuilt() {
	if f := x.finder.Load(); f != nil && f.unbuilt.Load() && f.unbuilt.Swap(false) {
		slog.Warn("components: an index that was never rebuilt was asked, and found nothing; "+
			"run Reindex before the system that asks, in Startup too, or call Rebuild", "index", reflect.TypeFor[T]().String())
	}
}
