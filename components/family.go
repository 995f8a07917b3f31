package components

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/store"
	"github.com/tactus/tactus/phases"
)

// family places children after their parents. Where a child ends up does not
// depend on who places it, so the workers take all that they can. They leave
// orphans, cycles and long chains to one goroutine, which meets them in row order.
type family struct {
	ecs.Transient
	rowList
	scene  *ecs.Scene
	parent *store.Component

	marks []uint32 // by entity id: epoch plus a visit; anything lower is unseen
	epoch uint32   // grows with each run, which spares clearing the marks
	left  atomic.Bool
	chain []link

	placeRows func(lo, hi int)
}

// A visit is how far the placing of a child has come.
const (
	passed  = iota // the workers leave it alone
	climbed        // it is about to be placed, or it hangs from a cycle
	settled
	visits
)

const (
	minSharedChildren = 1024 // fewer are not worth waking a worker
	maxSharedChain    = 32
)

func (f *family) follow(c *phases.Context) (err error) {
	st := seam.Open(c.Scene)
	st.Begin()
	defer st.End()
	f.scene, f.parent = c.Scene, st.Queried(reflect.TypeFor[Parent]())
	f.fill(st, []*store.Component{f.parent}, nil)
	if f.rows == 0 {
		return nil
	}
	f.forgetMarks(st.IDs())
	if f.rows >= minSharedChildren {
		if f.placeRows == nil {
			f.placeRows = f.place
		}
		f.left.Store(false)
		c.Parallel(f.rows, f.placeRows)
		if !f.left.Load() {
			return nil
		}
	}
	ecs.Each1(c.Scene, func(e ecs.Entity, p *Parent) {
		cycle := f.settle(link{e, p})
		if err == nil {
			err = cycle
		}
	})
	return err
}

func (f *family) forgetMarks(ids int) {
	f.epoch += visits
	if ids > len(f.marks) || f.epoch > math.MaxUint32-2*visits {
		f.marks, f.epoch = make([]uint32, ids+ids/4), visits
	}
}

func (f *family) mark(l link) *uint32 { return &f.marks[l.child.ID()] }

// place is a worker's share.
func (f *family) place(lo, hi int) {
	var room [maxRun]ecs.Entity
	var chain [maxSharedChain]link
	for r := range f.runs(lo, hi) {
		parents := column.All[Parent](r.table.Column(f.parent))[r.lo:r.hi]
		for i, e := range r.entities(&room) {
			if rest, ok := f.tryToSettle(link{e, &parents[i]}, chain[:0]); !ok {
				f.pass(rest)
			}
		}
	}
}

// tryToSettle is settle for a worker, which never waits for another. If it fails,
// it returns the links that it climbed and did not place.
func (f *family) tryToSettle(l link, chain []link) (rest []link, ok bool) {
	for ; l.parent != nil; l = l.up(f.scene) {
		mark := atomic.LoadUint32(f.mark(l))
		if mark == f.epoch+settled {
			break
		}
		if mark >= f.epoch || len(chain) == cap(chain) {
			return chain, false
		}
		chain = append(chain, l)
	}
	if l.parent == nil && !f.scene.Alive(l.child) {
		return chain, false
	}
	for i, l := range slices.Backward(chain) {
		if f.claim(l, climbed) {
			l.follow(f.scene)
			atomic.StoreUint32(f.mark(l), f.epoch+settled)
		} else if atomic.LoadUint32(f.mark(l)) != f.epoch+settled {
			return chain[:i], false
		}
	}
	return nil, true
}

// claim gives an unseen child a visit.
func (f *family) claim(l link, visit uint32) bool {
	mark := atomic.LoadUint32(f.mark(l))
	return mark < f.epoch && atomic.CompareAndSwapUint32(f.mark(l), mark, f.epoch+visit)
}

// pass leaves links for later, and spares others the same climb.
func (f *family) pass(links []link) {
	for _, l := range links {
		if f.claim(l, passed) && !f.left.Load() {
			f.left.Store(true)
		}
	}
}

// settle climbs to the first ancestor that needs no placing, and places the
// chain on the way back down. It does not recurse, as a chain may be very long.
func (f *family) settle(l link) (err error) {
	for ; l.parent != nil && *f.mark(l) <= f.epoch+passed; l = l.up(f.scene) {
		*f.mark(l) = f.epoch + climbed
		f.chain = append(f.chain, l)
	}
	if l.parent != nil && *f.mark(l) == f.epoch+climbed {
		// The chain stays marked, so whatever hangs from it ends here too.
		err = fmt.Errorf("components: entity %d is its own ancestor, by way of its parent %d; remove the Parent of one entity in that cycle",
			l.child.ID(), l.parent.Entity.ID())
	} else {
		for _, l := range slices.Backward(f.chain) {
			*f.mark(l) = f.epoch + settled
			l.follow(f.scene)
		}
	}
	clear(f.chain) // or it would keep an outgrown column alive
	f.chain = f.chain[:0]
	return err
}
