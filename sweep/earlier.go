package sweep

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"sync"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/sweep/internal/journal"
)

// branchVersion is the first format whose runs keep their parameters when they load a checkpoint.
const branchVersion = 3

// earlierRuns guards a sweep that was begun before branchVersion. Its runs took their
// parameters from any checkpoint that they loaded, so it can be finished only if that
// made no difference. Finding out takes a call of the model for each point, so it waits
// for a sign that the model loads one.
type earlierRuns[P any] struct {
	*plan[P]
	ctx  context.Context
	path string

	once   sync.Once
	points error // the outcome of checkPoints
}

// checkJournals looks for that sign in the finished runs: a first row that is not of the usual step.
func (e *earlierRuns[P]) checkJournals(folder *journal.Folder) error {
	usual, column := "0", len([]string{"run", "seed"})+len(e.params)
	if e.Every == 0 {
		usual = strconv.Itoa(e.Steps)
	}
	loaded, err := folder.AnyRunBefore(branchVersion, func(rows io.Reader) bool {
		cells, _ := csv.NewReader(rows).Read() // a row that cannot be read is a sign too
		return len(cells) <= column || cells[column] != usual
	})
	if err != nil || !loaded {
		return err
	}
	return e.checkPoints()
}

// checkRun is called before a new run joins the earlier ones.
func (e *earlierRuns[P]) checkRun(run int, loads loads) error {
	switch {
	case loads.differedLater || loads.differed && e.differs(run):
		return e.refusal(run)
	case loads.happened:
		return e.checkPoints()
	}
	return nil
}

func (e *earlierRuns[P]) checkPoints() error {
	e.once.Do(func() {
		for run := 0; run < e.id.Runs() && e.points == nil; run += e.Seeds {
			e.points = e.ctx.Err()
			if e.points == nil && e.differs(run) {
				e.points = e.refusal(run)
			}
		}
	})
	return e.points
}

// differs reports whether a run starts with other parameters than it did then. It
// does not if the model sets them again after loading.
func (e *earlierRuns[P]) differs(run int) bool {
	now, differed := e.startingParams(run, reflect.TypeFor[P]())
	if !differed {
		return false
	}
	type noResource struct{}
	then, branched := e.startingParams(run, reflect.TypeFor[noResource]())
	return branched || now == nil || !reflect.DeepEqual(now, then)
}

// startingParams sets a run up, with a resource of the given type kept through a Load.
// It returns the resource P, and whether a kept one differed from a checkpoint's.
func (e *earlierRuns[P]) startingParams(run int, kept reflect.Type) (params *P, differed bool) {
	rt := e.newRuntime(run, kept, func() { differed = true })
	// A model that fails has a row that says so, whatever its parameters were.
	_ = isolated(func() error {
		_, err := e.Model(e.Grid[run/e.Seeds], rt)
		if scene := rt.Scene(); scene != nil && ecs.Resource[P](scene) != nil {
			copied := *ecs.Resource[P](scene)
			params = &copied
		}
		return err
	})
	_ = isolated(rt.Stop)
	return params, differed
}

func (e *earlierRuns[P]) refusal(run int) error {
	return fmt.Errorf("%s: %w: an earlier release began it, in which a Load gave a run the checkpoint's parameters, and run %d has others; "+
		"the runs of that release are wrong, so delete %[1]s.sweep and start again", e.path, ErrForeign, run)
}
