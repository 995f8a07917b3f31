package table

import (
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/tactus/tactus/internal/sheet"
)

// learningRows is how many rows are read before the first is decoded.
const learningRows = 1000

// errEnd follows the last row. It is not io.EOF, which UnmarshalText may return.
var errEnd = errors.New("end of the table")

// A decoder stores one row after another in the same struct.
type decoder struct {
	*sheet.Table
	columns  []column
	notation *sheet.Notation
	first    []sheet.Row // the learning rows
	last     *sheet.Row
}

// A column is a field of that struct, and where its cell stands.
type column struct {
	sheet.Field
	place int
	value reflect.Value
	quick sheet.Setter // takes most cells, unless the field is optional or textual
}

func newDecoder(r io.Reader, record reflect.Value) (*decoder, error) {
	if record.Kind() != reflect.Struct {
		return nil, fmt.Errorf("a row is read into a struct with a field for each column, not into a %v", record.Type())
	}
	fields, err := sheet.Fields(record.Type())
	if err != nil {
		return nil, err
	} else if len(fields) == 0 {
		return nil, fmt.Errorf("%v has no field to read a column into", record.Type())
	}
	d, text, names := &decoder{last: new(sheet.Row)}, sheet.NewReader(r), sheet.Names(fields)
	text.PlainSpaces = true
	d.Table, err = sheet.Open(text, sheet.Form{Names: names, HashIsText: true})
	if errors.Is(err, sheet.ErrNoHeader) {
		return nil, fmt.Errorf("%w; save the sheet as CSV UTF-8, with a row that names the columns %s", err, strings.Join(names, ", "))
	} else if err != nil {
		return nil, err
	}
	for _, f := range fields {
		place, err := d.find(f.Name)
		if err != nil {
			return nil, err
		}
		c := column{Field: f, place: place, value: record.FieldByIndex(f.Index)}
		if !f.Optional && !f.Textual {
			c.quick = f.Setter()
		}
		d.columns = append(d.columns, c)
	}
	d.learnNotation()
	if err := d.checkTitle(); err != nil {
		return nil, err
	}
	d.notation.Seal()
	return d, nil
}

// find returns the place of a field's column. The very name wins over those that
// differ in more than letter case, so that spin_1 and spin_-1 are two columns.
func (d *decoder) find(name string) (int, error) {
	alike := func(heading string) bool { return sheet.Key(heading) == sheet.Key(name) && heading != "" }
	if same := func(heading string) bool { return strings.EqualFold(heading, name) }; slices.ContainsFunc(d.Header.Cells, same) {
		alike = same
	}
	headings := d.Header.Cells
	place := slices.IndexFunc(headings, alike)
	if place < 0 && !sheet.IsText(strings.Join(headings, "")) {
		return 0, fmt.Errorf("no column is named %q, and the header in row %d %w", name, d.Header.Number, sheet.ErrNotText)
	} else if place < 0 {
		return 0, fmt.Errorf("no column is named %q; the header in row %d has %.40q", name, d.Header.Number, headings[:min(len(headings), 50)])
	}
	if again := slices.IndexFunc(headings[place+1:], alike); again >= 0 {
		return 0, fmt.Errorf("%s: %q is there twice; remove one", d.Header.Where(place+1+again), headings[place+1+again])
	}
	if d.column(place) != nil {
		return 0, fmt.Errorf("the column %q clashes with another of that name in the struct; rename a field", name)
	}
	return place, nil
}

// column returns nil for a place that is ignored.
func (d *decoder) column(place int) *column {
	if i := slices.IndexFunc(d.columns, func(c column) bool { return c.place == place }); i >= 0 {
		return &d.columns[i]
	}
	return nil
}

func (d *decoder) learnNotation() {
	d.notation, d.first = d.Notation(), d.Ahead(learningRows)
	for _, row := range d.first {
		for _, c := range d.columns {
			if !c.IsText() && !d.isComment(&row) {
				d.notation.Learn(row.Cell(c.place))
			}
		}
	}
}

// checkTitle refuses a row above the header that has the numbers of a record.
func (d *decoder) checkTitle() error {
	for _, row := range d.Title {
		typed := slices.ContainsFunc(d.columns, func(c column) bool { return !c.IsText() && row.Cell(c.place) != "" })
		if typed && d.decode(&row) == nil {
			return fmt.Errorf("row %d holds values, but the header is in row %d; join the two tables, or put # before a title", row.Number, d.Header.Number)
		}
	}
	return nil
}

// isComment reports whether a row starts with a lone # where no text belongs.
func (d *decoder) isComment(row *sheet.Row) bool {
	if !sheet.Marked(row.Cells[0]) {
		return false
	}
	c := d.column(0)
	return c != nil && !c.IsText()
}

// next stores the next row in the struct.
func (d *decoder) next() error {
	for {
		row, err := d.Next()
		if err != nil {
			if errors.Is(err, io.EOF) {
				return d.end()
			}
			return err
		}
		err = d.decode(row)
		if err == nil {
			d.last = row
			return nil
		}
		// A spreadsheet fills the line of a comment with separators.
		if !d.isComment(row) && (!sheet.Marked(row.Cells[0]) || !sheet.Blank(row.Cells[1:])) {
			return err
		}
		d.last = new(sheet.Row)
	}
}

// end returns errEnd, unless the last row has a label of totals that is no value of its column.
func (d *decoder) end() error {
	for place, cell := range d.last.Cells {
		isValue := func(row sheet.Row) bool { return row.Number != d.last.Number && row.Cell(place) == cell }
		isLabel := sheet.IsTotal(cell) || sheet.IsMean(cell) && d.column(place) == nil
		if isLabel && len(d.first) > 1 && !slices.ContainsFunc(d.first, isValue) && d.hasNumbers() {
			return fmt.Errorf("%s: %q looks like a row of totals; remove it, or if it is a record, move it up", d.last.Where(place), cell)
		}
	}
	return errEnd
}

func (d *decoder) hasNumbers() bool {
	return slices.ContainsFunc(d.last.Cells, func(cell string) bool {
		_, ok := sheet.ParseNumeral(cell)
		return ok
	})
}

func (d *decoder) decode(row *sheet.Row) error {
	for i := range d.columns {
		c := &d.columns[i]
		cell := row.Cell(c.place)
		if c.quick != nil && c.quick(c.value, cell, d.notation) == nil {
			continue
		}
		if err := c.set(cell, d.notation); err != nil {
			return fmt.Errorf("%s (%s): %.40q %w", row.Where(c.place), c.Name, cell, err)
		}
	}
	for place := len(d.Header.Cells); place < len(row.Cells); place++ {
		if cell := row.Cells[place]; cell != "" {
			return fmt.Errorf("%s: %.40q has no heading; name its column, or quote the cell before if the separator split it", row.Where(place), cell)
		}
	}
	return nil
}

func (c *column) set(cell string, notation *sheet.Notation) error {
	v := c.value
	switch missing := sheet.Missing(cell); {
	case missing && c.Optional:
		v.SetZero()
		return nil
	case missing && v.Kind() != reflect.String:
		return fmt.Errorf("is empty or NA; fill it in, or make the field a *%v", c.Type)
	case c.Optional:
		v.Set(reflect.New(c.Type))
		v = v.Elem()
	}
	if (cell == "NaN" || cell == "nan") && v.CanFloat() && !c.Textual { // as sample and NumPy write it
		v.SetFloat(math.NaN())
		return nil
	}
	return c.Set(v, cell, notation)
}
