package sweep

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"unicode/utf8"

	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/sheet"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/sample"
	"github.com/tactus/tactus/sweep/internal/journal"
)

// plan is a sweep that has been checked. Its Seeds is the number of runs at each
// point, however the seeds were given.
type plan[P any] struct {
	Sweep[P]
	params  []sheet.Field
	sampler *sample.Sampler
	id      journal.Identity
}

// planFor plans a sweep into a file.
func (s Sweep[P]) planFor(path string) (*plan[P], error) {
	if path == "" || os.IsPathSeparator(path[len(path)-1]) {
		return nil, fmt.Errorf("%q is no name for the results; name a file, such as results.csv", path)
	}
	return s.plan()
}

func (s Sweep[P]) plan() (*plan[P], error) {
	err := s.check()
	if err != nil {
		return nil, err
	}
	p := &plan[P]{Sweep: s}
	p.params, err = paramsOf[P]()
	if err != nil {
		return nil, err
	}
	if err := p.planSeeds(); err != nil {
		return nil, err
	}
	p.sampler, err = sample.NewSampler(s.Every, s.Columns...)
	if err != nil {
		return nil, err
	}
	for _, name := range p.sampler.Names()[1:] {
		if i := slices.IndexFunc(p.params, func(q sheet.Field) bool { return sheet.Key(q.Name) == sheet.Key(name) }); i >= 0 {
			return nil, fmt.Errorf("the column %q clashes with the parameter %q, which is a column of the results too; rename one", name, p.params[i].Name)
		}
	}
	names := slices.Concat([]string{"run", "seed"}, sheet.Names(p.params), p.sampler.Names(), []string{"error"})
	// The sampler has checked its own names, of which some may be much alike.
	keys := map[string]bool{}
	distinct := slices.DeleteFunc(p.sampler.Names(), func(name string) bool {
		seen := keys[sheet.Key(name)]
		keys[sheet.Key(name)] = true
		return seen
	})
	if err := sheet.CheckNames(slices.Concat([]string{"run", "seed"}, sheet.Names(p.params), distinct, []string{"error"})); err != nil {
		return nil, fmt.Errorf("%w (run, seed, step and error are the sweep's own)", err)
	}
	digest := sha256.New()
	var cells []byte
	for i := range s.Grid {
		cells, err = appendPoint(cells[:0], p.params, &s.Grid[i])
		if err != nil {
			return nil, fmt.Errorf("point %d of the grid: %w", i, err)
		}
		digest.Write(bareMinusInf(cells))
	}
	p.id = journal.Identity{
		Header: string(sheet.AppendHeader(nil, names)), Grid: hex.EncodeToString(digest.Sum(nil)),
		Points: len(s.Grid), Seeds: p.Seeds, SeedList: p.seedDigest(), Steps: s.Steps, Every: s.Every, Revision: s.Revision,
	}
	if dt := seam.Open(phases.NewSceneRuntime(s.Runtime...)).Dt; dt != nil {
		if !(*dt > 0 && *dt <= math.MaxFloat64) {
			return nil, fmt.Errorf("the Runtime has WithDt(%v); give a step that is finite and above zero", *dt)
		}
		p.id.Dt = *dt
	}
	return p, nil
}

func (s Sweep[P]) check() error {
	switch {
	case slices.ContainsFunc(s.Runtime, func(o phases.RuntimeOption) bool { return o == nil }):
		return errors.New("an option in Runtime is nil; leave it out")
	case s.Model == nil:
		return errors.New("the Model is nil; set it to a func that returns a started loop")
	case len(s.Grid) == 0:
		return errors.New("the Grid is empty; give it a point, and each axis a value")
	case s.Steps < 1:
		return fmt.Errorf("the number of Steps is %d; set it to the most that a run may take", s.Steps)
	case !utf8.ValidString(s.Revision):
		return fmt.Errorf("the Revision %q is not UTF-8; write a hash in hexadecimal", s.Revision)
	}
	return nil
}
