package plot

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/tactus/tactus/internal/sheet"
)

// A table is a file of sample or sweep, read row by row.
type table struct {
	header []string
	// The columns that sample and sweep write themselves. Only a sweep has run,
	// seed and failure, which are -1 otherwise.
	run, seed, step, failure int
	parameters, values       []int
	where                    []condition

	rows    *sheet.Table
	row     []string
	line    int // of row
	numbers numbers

	failed       int
	firstFailure string
}

// A condition is an entry of Chart.Where.
type condition struct {
	column int
	want   string
}

func newTable(r io.Reader, where map[string]string) (*table, error) {
	t := &table{run: -1, seed: -1, failure: -1}
	if err := t.findHeader(sheet.NewReader(r)); err != nil {
		return nil, err
	}
	if err := t.sortColumns(); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(where)) {
		column, err := t.column(name)
		if err != nil {
			return nil, err
		}
		t.where = append(t.where, condition{column, where[name]})
	}
	return t, nil
}

// findHeader skips to the first line that has a cell "step" and some other.
func (t *table) findHeader(text *sheet.Reader) (err error) {
	if len(text.Head(1)) == 0 && text.Err() == nil {
		return errors.New("the file is empty; a run's samples are complete once its loop has stopped")
	}
	t.rows, err = sheet.Open(text, sheet.Form{HashIsText: true, Known: func(cells []string) int {
		if len(cells) < 2 || !slices.ContainsFunc(cells, func(cell string) bool { return sheet.Key(cell) == "step" }) {
			return 0
		}
		return 1
	}})
	if errors.Is(err, sheet.ErrNoHeader) {
		return errors.New(`found no header with a column "step"; give a file of sample or sweep, saved as CSV UTF-8`)
	} else if err != nil {
		return err
	}
	t.header = unguard(slices.Clone(t.rows.Header.Cells))
	t.numbers = numbers{notation: sheet.PrintedNotation(text.Separator), columns: make([]bool, len(t.header)), doubts: map[byte]doubt{}}
	return nil
}

func unguard(cells []string) []string {
	for i, cell := range cells {
		cells[i] = sheet.Unguard(cell)
	}
	return cells
}

// sortColumns tells parameters from values, by the order in which a sweep writes them.
func (t *table) sortColumns() error {
	t.step = t.find("step")
	run, seed, failure := t.find("run"), t.find("seed"), t.find("error")
	if run >= 0 && seed >= 0 && t.step > 0 || run >= 0 && run < t.step {
		if max(run, seed) > t.step || failure >= 0 && failure < t.step {
			return errors.New("a sweep's columns must keep their order: run, seed, parameters, step, values, error")
		}
		t.run, t.seed, t.failure = run, seed, failure
	}
	for i, name := range t.header {
		switch {
		case name == "" || i == t.step || i == t.failure:
		case t.run < 0 || i > t.step:
			t.values = append(t.values, i)
		case i > run && i != seed:
			t.parameters = append(t.parameters, i)
		}
	}
	return nil
}

// find returns the column of that name, or else the first that is spelled much like it, or -1.
func (t *table) find(name string) int {
	if i := slices.Index(t.header, name); i >= 0 {
		return i
	}
	key := sheet.Key(name)
	return slices.IndexFunc(t.header, func(h string) bool { return sheet.Key(h) == key })
}

func (t *table) column(name string) (int, error) {
	i := t.find(name)
	switch {
	case i < 0 || name == "":
		if !sheet.IsText(strings.Join(t.header, "")) {
			return 0, fmt.Errorf("no column is named %q, and the header is not UTF-8; save the file as CSV UTF-8", name)
		}
		return 0, fmt.Errorf("no column is named %q; there are %q", name, t.header)
	case slices.Contains(t.header[i+1:], t.header[i]):
		return 0, fmt.Errorf("two columns are named %q", t.header[i])
	}
	return i, nil
}

// parameter returns the place of that parameter among t.parameters.
func (t *table) parameter(name string) (int, error) {
	if t.run < 0 {
		return 0, errors.New(`it has no column "run", so it is no sweep's; draw one run with Series`)
	}
	column, err := t.column(name)
	if err != nil {
		return 0, err
	}
	i := slices.Index(t.parameters, column)
	if i < 0 {
		return 0, fmt.Errorf("%q is not a parameter; those are %q", name, t.names(t.parameters))
	}
	return i, nil
}

func (t *table) names(columns []int) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = t.header[column]
	}
	return names
}

// each calls visit, with t.row set, for every row that passes Where and is no
// failed run. For those that failed it calls visitFailed, unless that is nil.
func (t *table) each(visit func(step uint64) error, visitFailed func() error) error {
	var seen, kept int
	for {
		next, err := t.rows.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		row := unguard(next.Cells)
		if sheet.Marked(row[0]) && (t.step == 0 || t.run == 0 || sheet.Blank(row[1:])) { // a comment
			continue
		}
		t.row, t.line = row, next.Line
		if err := t.checkWidth(); err != nil {
			return err
		}
		seen++
		if slices.ContainsFunc(t.where, func(c condition) bool { return !sameValue(row[c.column], c.want) }) {
			continue
		}
		if t.failure >= 0 && t.failure < len(row) && row[t.failure] != "" && sheet.Missing(row[t.step]) {
			t.failed++
			if t.failed == 1 {
				t.firstFailure = row[t.failure]
			}
			if visitFailed != nil {
				if err := visitFailed(); err != nil {
					return err
				}
			}
			continue
		}
		step, err := t.wholeNumber(t.step)
		if err == nil {
			err = visit(step)
		}
		if err != nil {
			return err
		}
		kept++
	}
	switch {
	case kept > 0:
		return nil
	case t.failed > 0:
		return fmt.Errorf("every run failed, the first with: %s", t.firstFailure)
	case seen > 0:
		return fmt.Errorf("no row has %s", t.conditions())
	}
	return errors.New("there are no rows under the header")
}

// checkWidth lets a row differ from the header only by empty cells at its end.
func (t *table) checkWidth() error {
	n := min(len(t.row), len(t.header))
	absent := t.header[n:]
	if n == t.failure {
		absent = absent[1:]
	}
	if !sheet.Blank(absent) || !sheet.Blank(t.row[n:]) {
		return fmt.Errorf("line %d has %d cells, and the header %d", t.line, len(t.row), len(t.header))
	}
	return nil
}

// cell names a cell of the current row and its text, to begin an error.
func (t *table) cell(column int) string {
	return fmt.Sprintf("line %d, column %s: %.40q", t.line, t.header[column], t.row[column])
}

func (t *table) conditions() string {
	var parts []string
	for _, c := range t.where {
		parts = append(parts, t.header[c.column]+" = "+c.want)
	}
	return strings.Join(parts, ", ")
}

// notes returns sentences for the caption about the rows that were left out.
func (t *table) notes() []string {
	var notes []string
	if len(t.where) > 0 {
		notes = append(notes, "Only "+t.conditions()+".")
	}
	if t.failed > 0 {
		notes = append(notes, fmt.Sprintf("Failed runs left out: %d.", t.failed))
	}
	return notes
}
