package sample

import (
	"errors"
	"hash/maphash"
	"math"
	"reflect"
	"slices"
	"time"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/phases"
)

// output is where rows go.
type output struct {
	row   func(Row) error
	flush func() error // called after the rows of a step
	close func() error // called after the last flush
}

// probe is a sampler at work on one runtime. A step that a rollback or a rewind
// can still undo is held back, since what has gone out cannot be recalled.
type probe struct {
	*Sampler
	rt     *phases.SceneRuntime
	out    output
	remove func()

	cells    []reflect.Value // the memory of the row that is being read
	hash     maphash.Hash
	step     uint64    // of the last take
	sent     takenStep // the last step that has gone out, if hasSent
	hasSent  bool
	held     []takenStep // the steps that are held back, in order
	panicked bool        // the last reading ended in a panic
	loaded   bool        // the run has been replaced since the last take
}

// takenStep is one step's sample.
type takenStep struct {
	step, digest uint64
	rows         []Row // kept only while the step is held back
}

func (s *Sampler) attach(rt *phases.SceneRuntime, out output) {
	p := &probe{Sampler: s, rt: rt, out: out, cells: make([]reflect.Value, len(s.columns))}
	hooks := run.Probe{Name: "sample", Every: uint64(s.every), Take: p.take, Undo: p.undo, Done: p.finish}
	if s.every == 0 {
		hooks.Every = math.MaxUint64
	}
	p.remove = seam.Open(rt).AddProbe(hooks)
	s.offerColumns(rt)
}

// offerColumns lets play mode chart the columns. It reads them all, in order, so
// the first column of a group makes the pass for the others.
func (s *Sampler) offerColumns(rt *phases.SceneRuntime) {
	totals := map[*group]*reflect.Value{}
	for _, c := range s.columns {
		if c.scope != wholeScene || c.text {
			continue
		}
		read := func() float64 { return number(c.read(rt.Scene(), ecs.Entity{})) }
		if c.group != nil {
			first := totals[c.group] == nil
			if first {
				totals[c.group] = new(reflect.Value)
			}
			read = func() float64 {
				values := totals[c.group]
				if first || !values.IsValid() {
					*values = reflect.Value{} // a panic must leave no stale values
					*values = c.group.read(rt.Scene())
				}
				return number(values.Index(c.place))
			}
		}
		seam.Open(rt).AddColumns(run.Column{Name: c.name, Read: read})
	}
}

func (p *probe) undo(step uint64) {
	p.panicked = false
	if step == math.MaxUint64 {
		p.loaded = true
	} else if !p.loaded {
		p.held = slices.DeleteFunc(p.held, func(t takenStep) bool { return t.step >= step })
	}
}

func (p *probe) take(step uint64, _ time.Duration) error {
	reported := p.panicked && step == p.step
	p.step = step
	if p.every == 0 || reported {
		return nil
	}
	return p.sample(seam.Open(p.rt).Settled())
}

func (p *probe) finish() (err error) {
	p.remove()
	defer func() { err = errors.Join(err, p.out.close()) }() // even if a column panics
	if p.every == 0 {
		return p.sample(math.MaxUint64)
	}
	return p.send(math.MaxUint64)
}

// sample reads the rows of p.step, and sends those up to the settled step.
func (p *probe) sample(settled uint64) (err error) {
	row := Row{Step: p.step, Loaded: p.loaded, cells: p.cells}
	if p.loaded {
		p.loaded = false
		if err := p.send(math.MaxUint64); err != nil { // nothing can undo the old run now
			return err
		}
	}
	switch last := len(p.held) - 1; {
	case last >= 0 && p.held[last].step == p.step:
		row.Loaded, row.Revised = p.held[last].rows[0].Loaded, p.held[last].rows[0].Revised
		p.held = p.held[:last]
	case p.hasSent && p.sent.step == p.step:
		if digest, _ := p.readAll(row, func(Row) error { return nil }); digest == p.sent.digest {
			return nil
		}
		row.Revised = true
	}
	if err := p.send(settled); err != nil {
		return err
	}
	taken := takenStep{step: p.step}
	if p.step <= settled {
		taken.digest, err = p.readAll(row, p.out.row)
		p.sent, p.hasSent = taken, true
		return errors.Join(err, p.out.flush())
	}
	taken.digest, _ = p.readAll(row, func(r Row) error {
		r.cells = slices.Clone(r.cells)
		taken.rows = append(taken.rows, r)
		return nil
	})
	p.held = append(p.held, taken)
	return nil
}

// readAll calls visit with the scene's rows, and returns a digest of them.
func (p *probe) readAll(row Row, visit func(Row) error) (uint64, error) {
	p.hash.Reset()
	p.panicked = true
	err := p.read(p.rt.Scene(), row, func(r Row) error {
		r.addTo(&p.hash)
		return visit(r)
	})
	p.panicked = false
	return p.hash.Sum64(), err
}

// send sends the steps that were held back, up to the settled one.
func (p *probe) send(settled uint64) (err error) {
	for len(p.held) > 0 && p.held[0].step <= settled && err == nil {
		rows := p.held[0].rows
		p.held[0].rows = nil
		p.sent, p.hasSent, p.held = p.held[0], true, p.held[1:]
		for i := 0; i < len(rows) && err == nil; i++ {
			err = p.out.row(rows[i])
		}
		err = errors.Join(err, p.out.flush())
	}
	return err
}
