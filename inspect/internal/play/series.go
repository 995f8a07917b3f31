package play

import (
	"context"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/tactus/tactus/ecs"
)

const (
	maxPoints = 600 // of a chart; past that, earlier ones are thinned out
	maxTables = 64  // that are charted
	maxGaps   = 50  // whose edges are spared when points are thinned out
)

// series is the sample columns and the count in each table, over the steps that were watched.
type series struct {
	pace    pace
	points  []point // by step
	columns []string
	tables  []TableLine // without their values
	watched uint64      // the step at the end of the last frame that was watched
	missed  bool        // steps since the last point went unwatched
	edited  bool        // a Do may have changed the scene since the last frame
}

// point is the values at one step, in the order of the series' names. Its values never change.
type point struct {
	step            uint64
	columns, counts []float64
	afterGap        bool // steps since the point before went unwatched
}

func (c *series) clear() { *c = series{pace: c.pace} }

// until returns the points up to a step.
func (c *series) until(step uint64) []point {
	n := len(c.points)
	for n > 0 && c.points[n-1].step > step {
		n--
	}
	return c.points[:n]
}

func endsAt(points []point, step uint64) bool {
	return len(points) > 0 && points[len(points)-1].step == step
}

// dropAfter forgets the points of another future.
func (c *series) dropAfter(step uint64) {
	kept := c.until(step)
	if len(kept) < len(c.points) {
		c.missed, c.watched = c.points[len(kept)].afterGap && !endsAt(kept, step), step
	}
	c.points = kept
}

// add appends a point. The step of the last is never thinned out, nor that of the first.
func (c *series) add(p point) {
	if len(c.points) == maxPoints {
		c.thin(p.step)
	}
	p.afterGap, c.missed = c.missed && len(c.points) > 0, false
	c.points = append(c.points, p)
}

// thin leaves about two thirds of the points, evenly spread up to a step.
func (c *series) thin(last uint64) {
	spacing, next := (last-c.points[0].step)/(maxPoints*2/3)+1, uint64(0)
	kept, edges, inGap := c.points[:0], 0, false
	for i, p := range c.points {
		followedByGap := c.missed
		if i+1 < len(c.points) {
			followedByGap = c.points[i+1].afterGap
		}
		edge := (p.afterGap || followedByGap) && edges < 2*maxGaps
		inGap = inGap || p.afterGap
		if edge {
			edges++
		} else if p.step < next {
			continue
		}
		p.afterGap, inGap = inGap, false
		kept, next = append(kept, p), (p.step/spacing+1)*spacing
	}
	c.points, c.missed = kept, c.missed || inGap
}

// chartBeforeFrame notes what has happened since the last frame that was watched.
func (s *Session) chartBeforeFrame() {
	c, step := &s.series, s.runtime.Step()
	c.dropAfter(step)
	c.missed = c.missed || step > c.watched
	if c.edited && c.pace.allows() {
		s.paced(s.remeasure)
	}
	c.edited = false
	s.chart()
}

// chart adds the present if there is time for that.
func (s *Session) chart() {
	c, step := &s.series, s.runtime.Step()
	c.dropAfter(step)
	c.watched = step
	if !endsAt(c.points, step) && c.pace.allows() {
		s.paced(func() { c.add(s.measure()) })
	}
}

// paced does some work for the charts, and counts its time.
func (s *Session) paced(work func()) {
	share := time.Duration(idleChartShare)
	if s.load.high() {
		share = busyChartShare
	}
	defer s.series.pace.charge(time.Now(), share)
	work()
}

// remeasure renews the point of the present step, if it has one, so that an edited
// step has the value that the run goes on from.
func (s *Session) remeasure() {
	step := s.runtime.Step()
	if points := s.series.until(step); endsAt(points, step) {
		last, fresh := &points[len(points)-1], s.measure()
		last.columns, last.counts = fresh.columns, fresh.counts
	}
	s.series.edited = false
}

func (s *Session) measure() point {
	c, p := &s.series, point{step: s.runtime.Step()}
	read := func() {
		for _, column := range s.runtime.Columns() {
			if !slices.Contains(c.columns, column.Name) {
				c.columns = append(c.columns, column.Name)
			}
			p.columns = put(p.columns, slices.Index(c.columns, column.Name), safely(column.Read), math.NaN())
		}
	}
	if s.loop.IsRunning() && len(s.runtime.Columns()) > 0 {
		s.runtime.WithCurrentReduces(read) // as for a row of the sampler
	} else {
		read()
	}
	for _, t := range s.Survey.Tables(s.loop.Scene()) {
		i := slices.IndexFunc(c.tables, func(line TableLine) bool { return line.Colour == t.Colour })
		if i < 0 && len(c.tables) < maxTables {
			i, c.tables = len(c.tables), append(c.tables, TableLine{Components: t.Components, Colour: t.Colour})
		}
		if i >= 0 {
			p.counts = put(p.counts, i, float64(t.Count), 0)
		}
	}
	return p
}

// put sets an element, filling the list up to it.
func put(list []float64, i int, value, filler float64) []float64 {
	for len(list) <= i {
		list = append(list, filler)
	}
	list[i] = value
	return list
}

// safely gives NaN for a column that panics. The sampler reports that when it meets it.
func safely(read func() float64) (value float64) {
	defer func() {
		if recover() != nil {
			value = math.NaN()
		}
	}()
	return read()
}

// Series is what the charts show: lines that have a value for each of the steps.
type Series struct {
	Steps   []uint64     `json:"steps"`
	Gaps    []uint64     `json:"gaps"` // the steps that follow some which nobody watched
	Columns []ColumnLine `json:"columns"`
	Tables  []TableLine  `json:"tables"`
}

// ColumnLine is the values of a sample column.
type ColumnLine struct {
	Name   string `json:"name"`
	Values Values `json:"values"`
}

// TableLine is the number of entities in a table.
type TableLine struct {
	Components []string `json:"components"`
	Colour     int      `json:"colour"`
	Values     Values   `json:"values"`
}

// Values is numbers that JSON writes as null unless they are finite.
type Values []float64

// MarshalJSON implements json.Marshaler.
func (values Values) MarshalJSON() ([]byte, error) {
	text := []byte{'['}
	for i, v := range values {
		if i > 0 {
			text = append(text, ',')
		}
		if math.Abs(v) <= math.MaxFloat64 {
			text = strconv.AppendFloat(text, v, 'g', -1, 64)
		} else {
			text = append(text, "null"...)
		}
	}
	return append(text, ']'), nil
}

// Series returns the charts up to the present step. While the loop stands still,
// the last point is measured afresh, so that it shows an edit.
func (s *Session) Series(ctx context.Context) (Series, error) {
	var points []point
	all := Series{Steps: []uint64{}, Gaps: []uint64{}, Columns: []ColumnLine{}, Tables: []TableLine{}}
	err := s.Look(ctx, func(*ecs.Scene) error {
		step := s.runtime.Step()
		points = slices.Clone(s.series.until(step))
		if s.Still() || len(points) == 0 {
			points = s.series.withPresent(points, s.measure())
		}
		for _, name := range s.series.columns {
			all.Columns = append(all.Columns, ColumnLine{Name: name})
		}
		all.Tables = append(all.Tables, s.series.tables...)
		return nil
	})
	for _, p := range points {
		all.Steps = append(all.Steps, p.step)
		if p.afterGap {
			all.Gaps = append(all.Gaps, p.step)
		}
		for i := range all.Columns {
			all.Columns[i].Values = append(all.Columns[i].Values, elementOr(p.columns, i, math.NaN()))
		}
		for i := range all.Tables {
			all.Tables[i].Values = append(all.Tables[i].Values, elementOr(p.counts, i, 0))
		}
	}
	all.Tables = slices.DeleteFunc(all.Tables, func(line TableLine) bool { return slices.Max(line.Values) == 0 })
	return all, err
}

// withPresent ends a copy of the points up to the present step with a fresh one.
func (c *series) withPresent(points []point, fresh point) []point {
	switch n := len(points); {
	case n == 0:
	case endsAt(points, fresh.step):
		points, fresh.afterGap = points[:n-1], points[n-1].afterGap
	case n < len(c.points): // the run has been rewound
		fresh.afterGap = c.points[n].afterGap
	default:
		fresh.afterGap = c.missed || fresh.step > c.watched
	}
	return append(points, fresh)
}

func elementOr(list []float64, i int, missing float64) float64 {
	if i < len(list) {
		return list[i]
	}
	return missing
}
