package sweep

import (
	"context"
	"errors"
	"fmt"

	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/sample"
	"github.com/tactus/tactus/sweep/internal/journal"
)

// Sweep is an experiment: one run of Model for each point of Grid and each seed.
//
// P is a struct. Each field is a column, named in snake case or by a tag such
// as `sweep:"beta"`. A field may be a bool, a number, a string, a duration, a
// type with MarshalText and UnmarshalText, or a struct of these. The tag
// `sweep:"-"` hides a field from the results, and from the check on resuming.
//
// An integer field whose column is seed gives its point one run, with that seed.
//
// The results have the columns run, seed, the parameters, step, the Columns and
// error. Runs are numbered from 0, by point and then by seed.
type Sweep[P any] struct {
	// Model adds its systems to rt and returns a started loop over it. The
	// runtime has one worker and the run's seed, which rt.Seed returns. If the model
	// loads a checkpoint, the seed and the scene's resource of type P stay, as under
	// replay.Branch. The sweep stops the runtime. Runs go on side by side, so they
	// must share nothing that changes.
	Model func(p P, rt *phases.SceneRuntime) (*loop.RuntimeLoop, error)
	// Grid holds the points, at least one.
	Grid []P
	// Seeds is the number of runs at each point. They have the seeds 1 to Seeds.
	// Leave it out if SeedList or a parameter gives the seeds.
	Seeds int
	// Steps is the length of a run in fixed steps, at least one. A model ends
	// sooner with [phases.ErrDone].
	Steps int
	// Every gives a row for the initial state, each Every steps and the last
	// step. Zero gives a row for the last step alone.
	Every int
	// Columns are the values to collect. With [sample.Entities] among them, a
	// step has a row for each entity.
	Columns []sample.Column
	// Revision names the model's code, which a sweep cannot see. Change it with
	// the model, and runs from before are refused instead of mixed in.
	Revision string
	// SeedList, in place of Seeds, gives each point a run with each of these.
	SeedList []uint64
	// Runtime holds options for the runtime of each run, such as [phases.WithDt],
	// which must be the same on resuming. The seed and the workers stay the sweep's.
	Runtime []phases.RuntimeOption

	pointSeeds []uint64 // one for each point, from a parameter or a grid file
}

// Options say how to run a sweep. None of them changes the results.
type Options struct {
	Workers int   // runs at a time; 0 means GOMAXPROCS
	Shard   Shard // the part to run; the zero value means all
	Quiet   bool  // no progress bar, even if standard error is a terminal
}

// check returns the shard to run.
func (o Options) check() (journal.Shard, error) {
	switch {
	case o.Workers < 0:
		return journal.Whole, fmt.Errorf("%d workers cannot run anything; use 0 for all cores", o.Workers)
	case o.Shard == Shard{}:
		return journal.Whole, nil
	}
	return journal.Shard(o.Shard), o.Shard.check()
}

// Summary counts the runs of a sweep, or of the shard that was run.
type Summary struct {
	Runs    int // all there are
	Done    int // finished, now or before
	Resumed int // of Done, those that were finished before this call
	Failed  int // of Done, those that have an error
}

// Run does the runs that are not yet done, and then writes the CSV file at path.
// Until then it keeps them in the folder path+".sweep". With a shard, it leaves
// the writing to [Sweep.Merge].
//
// Memory holds the grid, the runs under way with up to 1 MiB of rows each, and about
// a bit for each other run. From 1,000 runs on, unless GOMEMLIMIT is set, it lets
// 16 MiB more garbage for each worker (32 to 256 MiB in all) build up between
// collections, which would otherwise take most of a small run's time.
//
// A sweep that an earlier release began is refused if a Load gave its runs other
// parameters than they have now. To find out, Run and Merge call Model for each
// point, once there is a sign that it loads a checkpoint.
//
// When ctx ends, Run returns its error and keeps every finished run. A failed
// run is no error of Run's: see [Summary.Failed]. If the file is already
// complete, Run does nothing. See also [ErrForeign] and [ErrBusy].
func (s Sweep[P]) Run(ctx context.Context, path string, opts Options) (Summary, error) {
	summary, err := s.run(ctx, path, opts)
	return summary, ours(err)
}

func (s Sweep[P]) run(ctx context.Context, path string, opts Options) (Summary, error) {
	shard, err := opts.check()
	if err != nil {
		return Summary{}, err
	}
	p, err := s.planFor(path)
	if err != nil {
		return Summary{}, err
	}
	folder, err := journal.Open(path, p.id, shard)
	if err != nil {
		return Summary{}, err
	}
	defer folder.Close()

	summary := finished(folder, shard.Slots(p.id.Runs()))
	if _, published := folder.Published(); !published {
		earlier := &earlierRuns[P]{plan: p, ctx: ctx, path: path}
		if err := earlier.checkJournals(folder); err != nil {
			return Summary{}, err
		}
		summary, err = p.resume(ctx, folder, shard, earlier, opts)
		if err != nil {
			return summary, err
		}
	} else if shard != journal.Whole {
		summary.Failed = 0 // only the whole sweep's count is kept
	}
	if shard == journal.Whole {
		err = folder.Publish(ctx)
	}
	return summary, err
}

// Merge writes the CSV file at path from the shards in the folder path+".sweep".
// It is the file that an unbroken [Sweep.Run] writes. If shards are absent or
// unfinished it returns a [*MissingError], and changes nothing.
func (s Sweep[P]) Merge(ctx context.Context, path string) (Summary, error) {
	p, err := s.planFor(path)
	if err != nil {
		return Summary{}, ours(err)
	}
	folder, err := journal.Open(path, p.id, journal.Whole)
	if err != nil {
		return Summary{}, ours(err)
	}
	defer folder.Close()

	if _, published := folder.Published(); !published {
		err = (&earlierRuns[P]{plan: p, ctx: ctx, path: path}).checkJournals(folder)
	}
	if err == nil {
		err = folder.Publish(ctx)
	}
	if gaps := new(journal.Gaps); errors.As(err, &gaps) {
		err = (*MissingError)(gaps)
	}
	if err != nil {
		return Summary{}, ours(err)
	}
	return finished(folder, p.id.Runs()), nil
}

// finished describes runs that were all done before.
func finished(folder *journal.Folder, runs int) Summary {
	failed, _ := folder.Published()
	return Summary{Runs: runs, Done: runs, Resumed: runs, Failed: failed}
}
