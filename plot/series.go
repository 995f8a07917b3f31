package plot

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A history is what the rows of one combination of parameters held at each step.
type history struct {
	index  map[uint64]int // by step, into rows
	rows   []int          // how many rows have that step
	values []summary      // for each step, a summary of each column
}

// add counts some rows of a step, and reports whether it had rows before.
func (h *history) add(step uint64, rows int, values []summary) (known bool) {
	i, known := h.index[step]
	if !known {
		h.index[step] = len(h.rows)
		h.rows, h.values = append(h.rows, rows), append(h.values, values...)
		return false
	}
	h.rows[i] += rows
	for j, v := range values {
		h.values[i*len(values)+j].merge(v)
	}
	return true
}

// series gathers columns of a table over time.
type series struct {
	*grid
	columns   []int
	kinds     []kind // of each column's first value
	histories []history
	ends      endings
	lost      tally
	replaced  bool     // whether the run went over some steps again
	text      []string // the columns that were left out
}

func seriesFigure(t *table, names []string) (*figure, error) {
	s := &series{grid: newGrid(t), ends: endings{index: map[runID]int{}}}
	for _, name := range names {
		column, err := t.column(name)
		if err != nil {
			return nil, err
		}
		s.columns = append(s.columns, column)
	}
	if err := s.read(t); err != nil {
		return nil, err
	}
	labels := t.names(s.columns)
	for j := range labels {
		labels[j] = withUnit(labels[j], s.kinds[j] == kindDuration)
	}
	f := &figure{x: axis{label: t.header[t.step], whole: true}}
	if len(labels) == 1 {
		f.y.label, labels[0] = labels[0], ""
	}

	varied, _ := s.others()
	var rows span
	held := false
	for i, point := range s.points {
		lines, holds := s.lines(i, &rows)
		held = held || holds
		for j := range lines {
			lines[j].name = strings.Trim(labels[j]+", "+s.describe(point, varied), ", ")
		}
		f.lines = append(f.lines, lines...)
	}
	if rows.most > 1 {
		what := "runs"
		if s.ends.manyRows || t.run < 0 {
			what = "rows a step"
		}
		f.caption = append(f.caption, fmt.Sprintf("Mean ± standard deviation of %v %s.", rows, what))
	}
	if held {
		f.caption = append(f.caption, "A run that has ended keeps its last value.")
	}
	if s.replaced {
		f.caption = append(f.caption, "Where a step comes again, its later rows count.")
	}
	if len(s.text) > 0 {
		f.caption = append(f.caption, "Columns left out: "+strings.Join(s.text, ", ")+".")
	}
	f.caption = append(f.caption, s.lost.notes()...)
	return f, nil
}

func (s *series) read(t *table) error {
	var values []summary
	var course *timeline // a sweep has dropped the rows that were replaced
	if t.run < 0 {
		course = newTimeline(t)
	}
	err := t.each(func(step uint64) error {
		if values == nil {
			if err := s.chooseColumns(t); err != nil {
				return err
			}
			values, s.kinds = make([]summary, len(s.columns)), make([]kind, len(s.columns))
		}
		run, err := s.runOf(t)
		if err != nil {
			return err
		}
		if run.point == len(s.histories) {
			s.histories = append(s.histories, history{index: map[uint64]int{}})
			if len(s.histories)*len(values) > maxLines {
				return s.tooManyLines()
			}
		}
		for j, column := range s.columns {
			v, k, err := t.number(column)
			if err != nil {
				return err
			}
			values[j], s.kinds[j] = summaryOf(v), cmp.Or(s.kinds[j], k)
			s.lost.count(values[j])
		}
		known := s.histories[run.point].add(step, 1, values)
		if course != nil {
			course.add(t.row, step, known, values)
		} else {
			s.ends.add(run, step, values)
		}
		return nil
	}, nil)
	if course != nil && course.wentBack() {
		s.histories[0], s.lost = course.history()
		s.replaced = true
	}
	return err
}

// chooseColumns takes those that are not text in the first row, unless some were named.
func (s *series) chooseColumns(t *table) error {
	if len(s.columns) > 0 {
		return nil
	}
	for _, column := range t.values {
		if isText(t.row[column]) || column == t.find("entity") {
			s.text = append(s.text, t.header[column])
		} else {
			s.columns = append(s.columns, column)
		}
	}
	if len(s.columns) == 0 {
		return errors.New("no column holds plain numbers")
	}
	return nil
}

func (s *series) tooManyLines() error {
	if varied, _ := s.others(); len(varied) > 0 {
		return fmt.Errorf("a line for each column and each value of %s would be more than the %d that fit; name fewer columns, or choose values with Chart.Where",
			s.list(varied), maxLines)
	}
	return fmt.Errorf("%d columns are more than the %d lines that fit; name those to draw", len(s.columns), maxLines)
}

// lines returns a line for each column at one point of the grid, and whether a
// run ended before the others. Such a run keeps its last value, since a mean of
// the survivors alone would mislead. Its last row may lie between two samples of
// the others, so a step is drawn only if every run that got there has a row.
func (s *series) lines(point int, rows *span) (lines []line, held bool) {
	var running []ending
	if !s.ends.manyRows {
		running = slices.DeleteFunc(slices.Clone(s.ends.list), func(e ending) bool { return e.point != point })
		slices.SortStableFunc(running, func(a, b ending) int { return cmp.Compare(a.step, b.step) })
	}
	h := s.histories[point]
	lines = make([]line, len(s.columns))
	ended := make([]summary, len(s.columns))
	for _, step := range slices.Sorted(maps.Keys(h.index)) {
		for ; len(running) > 0 && running[0].step < step; running = running[1:] {
			held = true
			for j, v := range running[0].values {
				ended[j].merge(v)
			}
		}
		i := h.index[step]
		if h.rows[i] < len(running) {
			continue
		}
		for j := range lines {
			all := h.values[i*len(lines)+j]
			all.merge(ended[j])
			rows.include(all.n)
			lines[j].points = append(lines[j].points, all.at(float64(step)))
		}
	}
	return lines, held
}
