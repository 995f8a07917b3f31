package plot

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/tactus/tactus/internal/atomicfile"
)

// Chart holds the choices for a picture. Its zero value is ready to use.
type Chart struct {
	// Title stands above the picture.
	Title string
	// XLabel and YLabel name the axes, in place of the names of their columns.
	XLabel, YLabel string
	// Width and Height are in pixels, from 300 to 5,000. Zero means 800 and 480.
	Width, Height int
	// LogX spaces the x axis of [Chart.Sweep] by powers of ten.
	LogX bool
	// Where keeps only the rows that have these values in these columns, as in
	// {"r0": "2.5"}. Numbers match by value, so "2.50" would do.
	Where map[string]string
}

const minSize, maxSize = 300, 5000

// Series draws columns of the file csv against the step, or all its numeric
// columns if none is named. Where a step has many rows, from several runs or
// entities, it draws their mean and standard deviation; a run that ended early
// counts with its last value. Where one run's steps come again, as after a Load,
// the rows that it abandoned are left out. Each combination of parameters gets its own line.
func Series(csv, picture string, columns ...string) error {
	return Chart{}.Series(csv, picture, columns...)
}

// Sweep draws a column of a sweep's results against the parameter x: the mean
// and standard deviation over the runs, each at its last step. Each combination
// of the other parameters gets its own line. The column may be "step", which
// shows how long the runs lasted.
func Sweep(csv, picture, x, column string) error {
	return Chart{}.Sweep(csv, picture, x, column)
}

// HeatMap draws a cell for each pair of values of the parameters x and y, whose
// shade is the mean of a column over the runs, each at its last step. If a third
// parameter varies, choose one of its values with [Chart.Where].
func HeatMap(csv, picture, x, y, column string) error {
	return Chart{}.HeatMap(csv, picture, x, y, column)
}

// Series is [Series] with the chart's choices.
func (c Chart) Series(csv, picture string, columns ...string) error {
	return c.draw(csv, picture, func(t *table) (*figure, error) { return seriesFigure(t, columns) })
}

// Sweep is [Sweep] with the chart's choices.
func (c Chart) Sweep(csv, picture, x, column string) error {
	return c.draw(csv, picture, func(t *table) (*figure, error) { return sweepFigure(t, x, column, c.LogX) })
}

// HeatMap is [HeatMap] with the chart's choices.
func (c Chart) HeatMap(csv, picture, x, y, column string) error {
	return c.draw(csv, picture, func(t *table) (*figure, error) { return heatFigure(t, x, y, column) })
}

func (c Chart) draw(csv, picture string, build func(*table) (*figure, error)) error {
	format := strings.ToLower(filepath.Ext(picture))
	if format != ".svg" && format != ".png" {
		return fmt.Errorf("plot: the picture's name, %q, must end in .svg or .png", picture)
	}
	width, height := cmp.Or(c.Width, 800), cmp.Or(c.Height, 480)
	if min(width, height) < minSize || max(width, height) > maxSize {
		return fmt.Errorf("plot: the size is %d by %d; each side must be from %d to %d pixels", width, height, minSize, maxSize)
	}
	file, err := os.Open(csv)
	if err != nil {
		return fmt.Errorf("plot: %w", err)
	}
	defer func() { _ = file.Close() }() // it was only read
	f, err := c.read(file, build)
	if err != nil {
		return fmt.Errorf("plot: %s: %w", csv, err)
	}
	image, err := f.render(format, width, height)
	if err == nil {
		err = atomicfile.Write(picture, func(w io.Writer) error {
			_, err := w.Write(image)
			return err
		})
	}
	if err != nil {
		return fmt.Errorf("plot: %s: %w", picture, err)
	}
	return nil
}

func (c Chart) read(r io.ReadSeeker, build func(*table) (*figure, error)) (*figure, error) {
	t, err := newTable(r, c.Where)
	if err != nil {
		return nil, err
	}
	f, err := build(t)
	if again, unclear := t.misread(err != nil); unclear != nil {
		return nil, cmp.Or(err, unclear)
	} else if again {
		t, err = c.reopen(r, t)
		if err == nil {
			f, err = build(t)
		}
	}
	if err != nil {
		return nil, err
	}
	if !f.hasData() {
		return nil, errors.New("there is no finite value to draw")
	}
	f.title, f.x.label, f.y.label = c.Title, cmp.Or(c.XLabel, f.x.label), cmp.Or(c.YLabel, f.y.label)
	f.caption = append(f.caption, t.notes()...)
	return f, nil
}

// reopen starts a table again, with the decimal mark that its first reading found.
func (c Chart) reopen(r io.ReadSeeker, first *table) (*table, error) {
	if _, err := r.Seek(0, io.SeekStart); err != nil {
		return nil, fmt.Errorf("its numbers have thousands marks, so it must be read twice: %w", err)
	}
	t, err := newTable(r, c.Where)
	if err == nil {
		t.numbers.notation, t.numbers.settled = first.numbers.notation, true
	}
	return t, err
}
