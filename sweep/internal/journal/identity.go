package journal

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/tactus/tactus/internal/atomicfile"
)

const (
	formatName    = "tactus sweep"
	formatVersion = 3 // the earlier ones are subsets of it
	maxLabelBytes = 1 << 20
)

// MaxShards is the most shards that a sweep can have.
const MaxShards = 10_000

// ErrForeign marks a file that this sweep did not write.
var ErrForeign = errors.New("not this sweep's file")

// Identity is everything that decides what the results hold, short of the
// model's code.
type Identity struct {
	Header   string  `json:"header"` // the first line of the results
	Grid     string  `json:"grid"`   // a digest of the points
	Points   int     `json:"points"`
	Seeds    int     `json:"seeds"`
	SeedList string  `json:"seed_list,omitzero"` // a digest of the seeds, unless they are 1 to Seeds
	Steps    int     `json:"steps"`
	Every    int     `json:"every"`
	Revision string  `json:"revision"`
	Dt       float64 `json:"dt,omitzero"` // the model's own step, if the sweep sets one
}

// Runs is the number of runs in the whole sweep.
func (id Identity) Runs() int { return id.Points * id.Seeds }

// difference says how other differs from id.
func (id Identity) difference(other Identity) string {
	switch {
	case other.Header != id.Header:
		return fmt.Sprintf("the columns %q, not %q", strings.TrimSpace(other.Header), strings.TrimSpace(id.Header))
	case other.Points != id.Points:
		return fmt.Sprintf("another grid, of %d points, not %d", other.Points, id.Points)
	case other.Grid != id.Grid:
		return "another grid, of the same size"
	case other.Seeds != id.Seeds:
		return fmt.Sprintf("Seeds %d, not %d", other.Seeds, id.Seeds)
	case other.SeedList != id.SeedList:
		return "other seeds"
	case other.Steps != id.Steps:
		return fmt.Sprintf("Steps %d, not %d", other.Steps, id.Steps)
	case other.Every != id.Every:
		return fmt.Sprintf("Every %d, not %d", other.Every, id.Every)
	case other.Dt != id.Dt:
		return fmt.Sprintf("%s, not %s", other.step(), id.step())
	}
	return fmt.Sprintf("Revision %q, not %q", other.Revision, id.Revision)
}

func (id Identity) step() string {
	if id.Dt == 0 {
		return "the loop's Dt"
	}
	return fmt.Sprintf("WithDt(%v)", id.Dt)
}

// Shard is the runs whose number leaves Index when divided by Count. A run's
// slot is its place among them.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

// Slots is how many of a sweep's runs fall to s.
func (s Shard) Slots(runs int) int { return (runs - s.Index + s.Count - 1) / s.Count }

// Run is the number of the run in a slot.
func (s Shard) Run(slot int) int { return slot*s.Count + s.Index }

func (s Shard) name() string { return fmt.Sprintf("%d-of-%d", s.Index, s.Count) }

// label is the first line of a journal, and the only line of a receipt.
type label struct {
	Format  string   `json:"format"`
	Version int      `json:"version"`
	Sweep   Identity `json:"sweep"`
	Shard   Shard    `json:"shard,omitzero"`
	Results outcome  `json:"results,omitzero"`
}

// outcome describes a published results file.
type outcome struct {
	SHA256 string `json:"sha256"`
	Failed int    `json:"failed"`
}

// save makes path hold the label alone, or leaves it as it was.
func (l label) save(path string) error {
	if err := atomicfile.WriteDraft(path+draftSuffix, l.write); err != nil {
		return err
	}
	return atomicfile.Commit(path+draftSuffix, path)
}

func (l label) write(w io.Writer) error {
	l.Format, l.Version = formatName, cmp.Or(l.Version, formatVersion)
	line, err := json.Marshal(l)
	if err != nil {
		return err
	}
	if len(line) >= maxLabelBytes {
		return fmt.Errorf("the column names and the revision take more than %d bytes; shorten them", maxLabelBytes)
	}
	_, err = w.Write(append(line, '\n'))
	return err
}

// readLabel reads the label that r starts with, and its size. It accepts only a
// label of the sweep id.
func readLabel(r io.Reader, id Identity) (l label, size int64, err error) {
	line, err := bufio.NewReader(io.LimitReader(r, maxLabelBytes)).ReadBytes('\n')
	if err != nil && !errors.Is(err, io.EOF) {
		return l, 0, err
	}
	malformed := json.Unmarshal(line, &l) != nil || err != nil
	switch {
	case l.Format == formatName && l.Version > formatVersion:
		err = fmt.Errorf("%w: it has format version %d, which needs a newer Tactus", ErrForeign, l.Version)
	case malformed || l.Format != formatName || l.Version < 1:
		err = fmt.Errorf("%w: it is damaged, or no sweep wrote it", ErrForeign)
	case l.Sweep != id:
		err = fmt.Errorf("%w: it was made with %s", ErrForeign, id.difference(l.Sweep))
	}
	return l, int64(len(line)), err
}
