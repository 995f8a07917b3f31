package sweep

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"
)

// Flags holds a sweep's command line.
type Flags struct {
	out, grid, shard string
	workers          int
	merge            bool
}

// NewFlags defines -out, -grid, -workers, -shard and -merge on set, beside any
// flags of your own. Parse the set, then call [Sweep.Main].
func NewFlags(set *flag.FlagSet) *Flags {
	f := new(Flags)
	set.StringVar(&f.out, "out", "results.csv", "write the results to this `file`, or resume them")
	set.StringVar(&f.grid, "grid", "", "read the parameters from this CSV `file`")
	set.IntVar(&f.workers, "workers", 0, "do `n` runs at a time (default: one for each core)")
	set.StringVar(&f.shard, "shard", "", "run only shard `i/n`, counting from 0; auto/n takes i from Slurm or Kubernetes")
	set.BoolVar(&f.merge, "merge", false, "write the results from finished shards, or list the missing ones")
	return f
}

// Main runs or merges the sweep as the flags say, and reports the outcome on
// standard error. Ctrl-C and SIGTERM end it with an error, and the same command
// then resumes. That error matches [context.Canceled].
//
// A -grid file replaces the Grid, whose first point fills the fields that have
// no column. If the file has a column named seed, each row is one run with that
// seed, whatever Seeds and SeedList say.
func (s Sweep[P]) Main(f *Flags) error {
	opts := Options{Workers: f.workers}
	var err error
	if f.merge && f.shard != "" {
		return errors.New("sweep: -merge joins all the shards; leave out -shard")
	}
	if f.shard != "" {
		opts.Shard, err = ParseShard(f.shard)
		if err != nil {
			return err
		}
	}
	if f.grid != "" {
		if err := s.openGrid(f.grid); err != nil {
			return ours(err)
		}
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C kills a model that is stuck in a step

	var summary Summary
	if f.merge {
		summary, err = s.Merge(ctx, f.out)
		summary.Resumed = 0 // not worth saying of a merge
	} else {
		summary, err = s.Run(ctx, f.out, opts)
	}
	switch {
	case errors.Is(err, context.Canceled):
		return interrupted(summary)
	case err != nil:
		return err
	case opts.Shard.Count > 1:
		fmt.Fprintf(os.Stderr, "%s, shard %v: %s; -merge joins the shards\n", f.out, opts.Shard, summary.text())
	default:
		fmt.Fprintf(os.Stderr, "%s: %s\n", f.out, summary.text())
	}
	return nil
}

// interrupted is [context.Canceled] in words for the person who pressed Ctrl-C.
type interrupted Summary

func (interrupted) Unwrap() error { return context.Canceled }

func (i interrupted) Error() string {
	if i.Runs == 0 {
		return "sweep: interrupted; repeat the command to go on"
	}
	return "sweep: interrupted with " + Summary(i).text() + "; repeat the command to go on"
}

func (s *Sweep[P]) openGrid(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // only read
	if err := s.readSeededGrid(file); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func (s Summary) text() string {
	text := fmt.Sprintf("%d of %d runs done", s.Done, s.Runs)
	if s.Resumed > 0 {
		text += fmt.Sprintf(", %d of them earlier", s.Resumed)
	}
	if s.Failed > 0 {
		text += fmt.Sprintf(", %d failed (see the error column)", s.Failed)
	}
	return text
}
