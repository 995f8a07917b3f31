package sweep

import (
	"context"

	"github.com/tactus/tactus/sample"
	"github.com/tactus/tactus/sweep/internal/journal"
)

// Result is one run of a sweep.
type Result[P any] struct {
	Params P
	Seed   uint64
	// Rows are those that the file of [Sweep.Run] would have, and stay good. A row's
	// i-th value is that of the i-th of the sweep's Columns.
	Rows []sample.Row
	// Err is why the run failed, or was not finished. Such a run has no rows.
	Err error
}

// Collect does the runs and returns them in their order: by point, then by seed. It
// touches no file, so it cannot resume. With a shard, it returns the runs of that shard.
//
// A failed run is no error of Collect's: see [Result.Err]. When ctx ends, Collect
// returns its error, along with the results, in which unfinished runs have it too.
func (s Sweep[P]) Collect(ctx context.Context, opts Options) ([]Result[P], error) {
	shard, err := opts.check()
	if err != nil {
		return nil, ours(err)
	}
	p, err := s.plan()
	if err != nil {
		return nil, ours(err)
	}
	results := p.blankResults(shard)
	q := &queue{shard: shard, start: Summary{Runs: len(results)}, has: func(int) bool { return false }}
	_, err = p.work(ctx, q, opts, func() output { return &collected[P]{results: results} })
	for i := range results {
		if r := &results[i]; r.Rows == nil && r.Err == nil {
			r.Err = err
		}
	}
	return results, ours(err)
}

func (p *plan[P]) blankResults(shard journal.Shard) []Result[P] {
	results := make([]Result[P], shard.Slots(p.id.Runs()))
	for slot := range results {
		run := shard.Run(slot)
		results[slot] = Result[P]{Params: p.Grid[run/p.Seeds], Seed: p.seedOf(run)}
	}
	return results
}

// collected is an output to memory.
type collected[P any] struct {
	results []Result[P] // by slot, shared with the other workers
	slot    int
	rows    []sample.Row
}

func (c *collected[P]) begin(slot int) { c.slot, c.rows = slot, []sample.Row{} }

func (c *collected[P]) add(row sample.Row) error {
	if row.Loaded { // what came before the checkpoint is no part of this run
		c.rows = c.rows[:0]
	}
	for row.Revised && len(c.rows) > 0 && c.rows[len(c.rows)-1].Step == row.Step {
		c.rows = c.rows[:len(c.rows)-1]
	}
	row.Loaded, row.Revised = false, false // what they replace is gone
	c.rows = append(c.rows, row.Clone())
	return nil
}

func (c *collected[P]) end(failure error, _ loads) error {
	if failure == nil {
		c.results[c.slot].Rows = c.rows
	}
	c.results[c.slot].Err = failure
	return nil
}
