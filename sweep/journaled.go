package sweep

import (
	"bytes"
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/tactus/tactus/internal/sheet"
	"github.com/tactus/tactus/sample"
	"github.com/tactus/tactus/sweep/internal/journal"
)

// resume does the runs of a shard that its journal lacks. A finished run goes
// straight to disk, so no worker ever waits for another's, and memory holds
// only the runs under way, with the latest of their rows.
func (p *plan[P]) resume(ctx context.Context, folder *journal.Folder, shard journal.Shard, earlier *earlierRuns[P], opts Options) (Summary, error) {
	log, err := folder.Resume()
	if err != nil {
		return Summary{}, err
	}
	if log.Version >= branchVersion {
		earlier = nil
	}
	summary := Summary{Runs: shard.Slots(p.id.Runs())}
	summary.Resumed, summary.Failed = log.Counts()
	summary.Done = summary.Resumed
	var outputs []*journaled[P]
	summary, err = p.work(ctx, &queue{shard: shard, start: summary, has: log.Has}, opts, func() output {
		outputs = append(outputs, &journaled[P]{plan: p, log: log, shard: shard, earlier: earlier, rows: log.NewRows()})
		return outputs[len(outputs)-1]
	})
	for _, out := range outputs {
		out.rows.Close()
	}
	if closing := log.Close(); closing != nil {
		err = closing // it repeats a failure of the disk
	}
	return summary, err
}

// journaled is an output to a journal, as CSV. It reuses its buffers.
type journaled[P any] struct {
	*plan[P]
	log     *journal.Log
	shard   journal.Shard
	earlier *earlierRuns[P] // nil unless an earlier release began the sweep

	slot   int
	prefix []byte // the cells that all of a run's rows start with
	line   []byte
	rows   *journal.Rows

	skipping  bool   // the rest of the run's rows are revisions, which version 1 leaves out
	step      uint64 // of the last row
	stepStart int64  // where the rows of that step begin
}

func (j *journaled[P]) begin(slot int) {
	run := j.shard.Run(slot)
	j.rows.Truncate(0)
	j.slot, j.step, j.stepStart, j.skipping = slot, 0, 0, false
	j.prefix = append(strconv.AppendInt(j.prefix[:0], int64(run), 10), ',')
	j.prefix = append(strconv.AppendUint(j.prefix, j.seedOf(run), 10), ',')
	point := j.Grid[run/j.Seeds]
	j.prefix, _ = appendPoint(j.prefix, j.params, &point) // the plan has tried every point
}

// add finishes a sweep that was begun in version 1 by its rules, so that its runs
// are alike: a step's first rows stay, and -Inf is bare.
func (j *journaled[P]) add(row sample.Row) error {
	switch {
	case row.Loaded: // what came before the checkpoint is no part of this run
		j.stepStart = 0
		j.rows.Truncate(0)
	case j.skipping || row.Revised && j.log.Version == 1:
		j.skipping = true
		return nil
	case row.Revised:
		j.rows.Truncate(j.stepStart)
	case row.Step != j.step:
		j.stepStart = j.rows.Len()
	}
	j.step = row.Step
	j.line = append(row.AppendCSV(append(j.line[:0], j.prefix...)), ",\n"...)
	return j.addLine()
}

func (j *journaled[P]) addLine() error {
	if j.log.Version == 1 {
		return j.rows.Append(bareMinusInf(j.line))
	}
	return j.rows.Append(j.line)
}

func (j *journaled[P]) end(failure error, loads loads) error {
	if j.earlier != nil {
		if err := j.earlier.checkRun(j.shard.Run(j.slot), loads); err != nil {
			return err
		}
	}
	if failure != nil {
		j.line = append(append(j.line[:0], j.prefix...), strings.Repeat(",", 1+len(j.Columns))...)
		j.line = append(sheet.AppendText(j.line, describe(failure)), '\n')
		j.rows.Truncate(0)
		_ = j.addLine() // the log reports a failed disk
	}
	return j.log.Add(j.slot, failure != nil, j.rows)
}

// bareMinusInf spells cells as version 1 did.
func bareMinusInf(cells []byte) []byte {
	return bytes.ReplaceAll(cells, []byte(sheet.MinusInf), []byte("-Inf"))
}

// maxErrorBytes keeps an error well inside what a spreadsheet's cell holds.
const maxErrorBytes = 2000

// unrepeatable matches heap addresses, and the goroutine numbers of a stack.
var unrepeatable = regexp.MustCompile(`\b(0x)[0-9a-f]{9,12}\b|\b(goroutine )\d+`)

// describe returns an error as one line that is the same in every process.
func describe(err error) string {
	// Unlike err.Error, fmt survives a nil pointer in an error.
	text := unrepeatable.ReplaceAllString(fmt.Sprint(err), "$1$2?")
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' }), "; ")
	if len(text) > maxErrorBytes {
		text = strings.ToValidUTF8(text[:maxErrorBytes], "") + "..."
	}
	if strings.TrimSpace(text) == "" {
		return fmt.Sprintf("an error of type %T with no text", err) // an empty cell would mean success
	}
	return text
}
