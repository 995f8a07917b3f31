package plot

import (
	"slices"
	"strings"

	"github.com/tactus/tactus/internal/sheet"
)

const (
	// firstRows is how many rows tell whether a table is by entity.
	firstRows = 1000
	// witnesses is how many entities of each step are remembered.
	witnesses = 16
	// strays is how many further rows for a step a table of totals may have in all.
	strays = 100
)

// A timeline is the course that one run finally took. After a Load it writes steps
// again, and so does Write when it revises the last. Going back abandons all later steps.
//
// The steps of a file that was sorted go back too. But in such a file no row comes
// twice, so the timeline counts only if one has, or if the steps themselves show a Load.
type timeline struct {
	entity   int  // the column, or -1
	crowded  bool // the first rows show that a step may have several
	extra    int  // how many rows have had the step of the one before
	repeated bool // a row has come twice
	cadence  cadence

	samples []stepRows          // in order of step
	present map[string]bool     // the entities of the last sample
	first   map[uint64][]string // the witnesses of each step
}

// stepRows is the rows that a step got at one time.
type stepRows struct {
	step   uint64
	rows   int
	values []summary
	lost   tally
}

func newTimeline(t *table) *timeline {
	var groups [][]sheet.Row // of neighbours with the same step
	rows, several := t.rows.Ahead(firstRows), 0
	for i, row := range rows {
		if i == 0 || row.Cell(t.step) != rows[i-1].Cell(t.step) {
			groups = append(groups, nil)
		}
		last := &groups[len(groups)-1]
		*last = append(*last, row)
		if len(*last) == 2 {
			several++
		}
	}
	// In a table of totals, only a stray step has further rows.
	crowded := 2*several > len(groups) && len(rows) > 2
	entity := entityColumn(t, groups, crowded || several > 2 || slices.ContainsFunc(groups, func(g []sheet.Row) bool { return len(g) > 2 }))
	return &timeline{entity: entity, crowded: crowded || entity >= 0, present: map[string]bool{}, first: map[uint64][]string{}}
}

// entityColumn finds the column of sample.Entities, which may have any name, or returns -1.
func entityColumn(t *table, groups [][]sheet.Row, guess bool) int {
	if column := t.find("entity"); column >= 0 {
		return column
	}
	best, fewest := -1, 0
	for _, column := range t.values {
		ids, fits := countIDs(groups, column)
		switch key := sheet.Key(t.header[column]); {
		case !fits:
		case key == "id" || key == "agent":
			return column
		case guess && len(t.values) > 1 && (best < 0 || ids < fewest): // ids recur from step to step, and values change
			best, fewest = column, ids
		}
	}
	return best
}

// countIDs returns how many different cells a column has, and whether they could be
// ids: whole numbers that differ within at least half of the groups.
func countIDs(groups [][]sheet.Row, column int) (ids int, fits bool) {
	lastGroup, balance := map[string]int{}, 0
	for i, group := range groups {
		vote := min(len(group)-1, 1)
		for _, row := range group {
			cell := row.Cell(column)
			if strings.Trim(cell, "0123456789") != "" || cell == "" && len(group) > 2 {
				return 0, false
			}
			if lastGroup[cell] == i+1 {
				vote = -1
			}
			lastGroup[cell] = i + 1
		}
		balance += vote
	}
	return len(lastGroup), balance >= 0
}

// add takes the next row. known says whether the file has had its step before.
func (l *timeline) add(row []string, step uint64, known bool, values []summary) {
	sameStep := len(l.samples) > 0 && l.samples[len(l.samples)-1].step == step
	if sameStep {
		l.extra++
	} else {
		l.cadence.add(step)
	}
	goesOn := sameStep && (l.crowded || l.extra > strays)
	if l.entity >= 0 {
		goesOn = l.meet(row[l.entity], step, goesOn)
	} else if known && !goesOn {
		l.repeated = true
	}
	if !goesOn {
		for len(l.samples) > 0 && l.samples[len(l.samples)-1].step >= step {
			l.samples = l.samples[:len(l.samples)-1]
		}
		l.samples = append(l.samples, stepRows{step: step, values: make([]summary, len(values))})
	}
	s := &l.samples[len(l.samples)-1]
	s.rows++
	for j, v := range values {
		s.values[j].merge(v)
		s.lost.count(v)
	}
}

// meet takes note of a row's entity, and reports whether the row belongs to the last sample.
func (l *timeline) meet(id string, step uint64, sameStep bool) bool {
	// A step without entities has one row, with no id.
	anew := sameStep && (l.present[id] || l.present[""] || l.present["NA"] || sheet.Missing(id))
	l.repeated = l.repeated || anew || slices.Contains(l.first[step], id)
	if anew || !sameStep {
		l.present = make(map[string]bool, len(l.present))
	}
	l.present[id] = true
	if len(l.first[step]) < witnesses && !l.repeated {
		l.first[step] = append(l.first[step], strings.Clone(id))
	}
	return sameStep && !anew
}

// wentBack reports whether the run abandoned some rows.
func (l *timeline) wentBack() bool { return l.repeated || l.cadence.showsLoad() }

// history returns the rows that were not abandoned, and counts what cannot be drawn of them.
func (l *timeline) history() (h history, lost tally) {
	h.index = map[uint64]int{}
	for _, s := range l.samples {
		h.add(s.step, s.rows, s.values)
		lost = tally{lost.nan + s.lost.nan, lost.infinite + s.lost.infinite}
	}
	return h, lost
}
