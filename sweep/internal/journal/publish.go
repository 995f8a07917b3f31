package journal

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tactus/tactus/internal/atomicfile"
)

// Gaps is what keeps a sweep from being published.
type Gaps struct {
	Shards []int // absent or unfinished, in order
	Count  int   // of all shards
	Runs   int   // still to do
}

func (g *Gaps) Error() string { return fmt.Sprintf("%d runs are missing", g.Runs) }

// Publish writes the results file from the journals, and removes them. The
// folder must have been opened [Whole]. If runs are missing it returns [*Gaps]
// and changes nothing.
//
// The order of work lets a kill come at any point: the receipt is there before
// the results, and the journals until after.
func (f *Folder) Publish(ctx context.Context) error {
	shards, err := f.journals()
	if err != nil {
		return err
	}
	if f.published == nil {
		if err := f.assemble(ctx, shards); err != nil {
			return err
		}
	} else if f.checkAll(shards) != nil {
		return nil // not leftovers of ours, so they stay
	}
	for _, s := range shards {
		err = errors.Join(err, os.Remove(f.journalPath(s)))
	}
	return err
}

// checkAll returns an error unless all the journals belong to this sweep.
func (f *Folder) checkAll(shards []Shard) error {
	for _, s := range shards {
		if _, err := f.checkJournal(s); err != nil {
			return err
		}
	}
	return nil
}

func (f *Folder) assemble(ctx context.Context, shards []Shard) error {
	if len(shards) == 0 {
		return fmt.Errorf("%s holds no shards; run them first, or copy their journals there", f.dir)
	}
	for _, s := range shards {
		if s.Count != shards[0].Count {
			return fmt.Errorf("%s mixes a split into %d shards with one into %d; move the journals of one away",
				f.dir, shards[0].Count, s.Count)
		}
	}
	parts := make([]*contents, shards[0].Count)
	gaps, failed := &Gaps{Count: len(parts)}, 0
	for i := range parts {
		shard := Shard{i, len(parts)}
		left := shard.Slots(f.id.Runs())
		var err error
		parts[i], err = readContents(f.journalPath(shard), f.id, shard)
		if err == nil {
			left -= parts[i].done
			failed += parts[i].failed
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if left > 0 {
			gaps.Shards = append(gaps.Shards, i)
			gaps.Runs += left
		}
	}
	if gaps.Runs > 0 {
		return gaps
	}
	return f.writeResults(ctx, parts, failed)
}

func (f *Folder) writeResults(ctx context.Context, parts []*contents, failed int) error {
	draft, sum := filepath.Join(f.dir, "results"+draftSuffix), sha256.New()
	err := atomicfile.WriteDraft(draft, func(w io.Writer) error {
		w = io.MultiWriter(w, sum)
		_, err := io.WriteString(w, f.id.Header)
		for run := 0; run < f.id.Runs() && err == nil; run++ {
			err = cmp.Or(ctx.Err(), parts[run%len(parts)].writeRows(w, run/len(parts)))
		}
		return err
	})
	if err != nil {
		return err
	}
	result := outcome{SHA256: hex.EncodeToString(sum.Sum(nil)), Failed: failed}
	if err := (label{Sweep: f.id, Results: result}).save(filepath.Join(f.dir, receiptName)); err != nil {
		return err
	}
	if _, err := os.Lstat(f.results); err == nil {
		return refusal(f.results, fmt.Errorf("%w: it appeared while the sweep ran", ErrForeign))
	}
	if err := atomicfile.Commit(draft, f.results); err != nil {
		return err
	}
	f.published = &result
	return nil
}
