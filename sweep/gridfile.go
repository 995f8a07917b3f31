package sweep

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tactus/tactus/internal/sheet"
)

// ReadGrid reads a grid from CSV: a header that names fields of P, then a row
// for each point. A field with no column keeps its value in base.
//
// It takes up to 64 MiB of UTF-8, or UTF-16 with a byte order mark, as
// spreadsheets, pandas, R and NumPy save it. A row or cell that is wrong, or
// could mean two things, is an error that names it:
//
//   - a cell such as #N/A, an empty one, or an unknown column;
//   - thousands that could be decimals, such as 10.000, unless other numbers have three decimals too;
//   - a second table, or values above the header, such as a line r0,2.5 in the title;
//   - a row of totals: Total in the last row, or in any row's note;
//   - a table on its side, with parameters down the first column;
//   - #people as the first heading, or "# Bern,200" under a first column of text;
//   - an unnamed first column of numbers that are all 100 or more, if an integer parameter has no column.
func ReadGrid[P any](r io.Reader, base P) ([]P, error) {
	params, err := paramsOf[P]()
	if err != nil {
		return nil, ours(err)
	}
	grid, err := readGrid(&gridFile{params: params}, r, base)
	return grid, ours(err)
}

// gridFile is a table, and what its columns mean.
type gridFile struct {
	*sheet.Table
	rows     []sheet.Row
	params   []sheet.Field
	columns  []*sheet.Field // nil for a column with no heading, which must be empty
	notation *sheet.Notation
}

// skipped stands for the parameter of a column of notes or row labels.
var skipped = &sheet.Field{Type: reflect.TypeFor[string]()}

var (
	noteKey = regexp.MustCompile(`^(#|(notes?|comments?|remarks?|description)$)`)
	// noComment matches a spreadsheet's #N/A, #DIV/0! and ####, in cells joined by line ends.
	noComment = regexp.MustCompile(`^#([\p{Lu}¡¿][^\s\p{Ll}]*(\n|$)|##+\n+.)`)
)

func readGrid[P any](g *gridFile, r io.Reader, base P) (grid []P, err error) {
	err = g.readRows(r)
	if err == nil {
		err = g.matchColumns()
	}
	if err != nil {
		return nil, err
	}
	// Under a column of text, a # may start a value such as a colour.
	textFirst := g.columns[0].IsText()
	isComment := func(row sheet.Row) bool {
		rest, marked := strings.CutPrefix(row.Cells[0], "#")
		return marked && (rest == "" || rest[0] == ' ' || !textFirst && !noComment.MatchString(strings.Join(row.Cells, "\n")))
	}
	rows := slices.DeleteFunc(slices.Clone(g.rows), isComment)
	if len(rows) == 0 {
		return nil, fmt.Errorf("no rows follow the header in row %d; add one for each point", g.Header.Number)
	}
	g.skipLabels(rows)
	g.learnNotation(rows)
	if err := g.checkTitle(); err != nil {
		return nil, err
	}
	for _, row := range g.rows {
		point := base
		err := g.readPoint(reflect.ValueOf(&point).Elem(), row, len(rows) > 1 && row.Number == rows[len(rows)-1].Number)
		switch {
		case isComment(row) && textFirst && err == nil:
			return nil, fmt.Errorf("row %d could be a comment or a point; remove it, or put a column of numbers first", row.Number)
		case isComment(row):
		case err != nil:
			return nil, err
		default:
			grid = append(grid, point)
		}
	}
	return grid, nil
}

const maxGridBytes = 64 << 20

func (g *gridFile) readRows(r io.Reader) (err error) {
	limited := &io.LimitedReader{R: r, N: maxGridBytes + 1}
	text, names := sheet.NewReader(limited), sheet.Names(g.params)
	text.PlainSpaces = true
	g.Table, err = sheet.Open(text, sheet.Form{Names: names})
	for err == nil {
		var row *sheet.Row
		row, err = g.Next()
		if err == nil {
			g.rows = append(g.rows, *row)
			g.rows[len(g.rows)-1].Cells = slices.Clone(row.Cells)
		}
	}
	switch {
	case limited.N == 0:
		return fmt.Errorf("the file is larger than %d MiB; split it, or build the grid in code", maxGridBytes>>20)
	case errors.Is(err, sheet.ErrNoHeader):
		return fmt.Errorf("%w; save the sheet as CSV UTF-8, with a row that names columns among: %s", err, strings.Join(names, ", "))
	case errors.Is(err, io.EOF):
		return nil
	}
	return err
}

func (g *gridFile) learnNotation(rows []sheet.Row) {
	g.notation = g.Notation()
	for _, row := range rows {
		for i, cell := range row.Cells {
			if p := g.column(i); p != nil && !p.IsText() {
				g.notation.Learn(cell)
			}
		}
	}
}

func (g *gridFile) find(name string) *sheet.Field {
	if i := slices.IndexFunc(g.params, func(p sheet.Field) bool { return sheet.Key(p.Name) == sheet.Key(name) }); i >= 0 {
		return &g.params[i]
	}
	return nil
}

func (g *gridFile) column(i int) *sheet.Field {
	if i < len(g.columns) {
		return g.columns[i]
	}
	return nil
}

func (g *gridFile) matchColumns() error {
	for i, name := range g.Header.Cells {
		p, key, problem := g.find(name), sheet.Key(name), ""
		switch {
		case p != nil && slices.Contains(g.columns, p):
			problem = "is there twice; remove one"
		case p != nil, key == "":
		case key[0] == '#' && g.find(key[1:]) != nil && (i == 0 || strings.HasPrefix(name, "# ")):
			problem = "could be a parameter or a column to skip; remove the #, or rename the column"
		case noteKey.MatchString(key):
			p = skipped
		case !sheet.IsText(name):
			problem = sheet.ErrNotText.Error()
		case i > 0 && slices.ContainsFunc(g.rows[:min(len(g.rows), 100)], func(r sheet.Row) bool { return g.find(r.Cell(i-1)) != nil }):
			problem = "is not a parameter: the table lies on its side; transpose it, so that each row is a point"
		default:
			problem = "is not a parameter; use one of " + strings.Join(sheet.Names(g.params), ", ") + ", or put # before the name to skip the column"
		}
		if problem != "" {
			return fmt.Errorf("%s: %.40q %s", g.Header.Where(i), name, problem)
		}
		g.columns = append(g.columns, p)
	}
	return nil
}

// skipLabels skips the row labels that pandas and R put first: R's are quoted,
// and those of pandas are whole numbers.
func (g *gridFile) skipLabels(rows []sheet.Row) {
	quoted, whole, small := g.Header.Quoted, true, false
	for _, row := range rows {
		label, err := strconv.ParseUint(row.Cells[0], 10, 64)
		quoted = quoted && row.Quoted
		whole, small = whole && err == nil, small || label < 100
	}
	// Large labels could as well be a parameter that has lost its heading.
	absent := slices.ContainsFunc(g.params, func(p sheet.Field) bool {
		return p.IsInteger() && !isSeed(p) && !slices.Contains(g.columns, g.find(p.Name))
	})
	if g.columns[0] == nil && (quoted || whole && (small || !absent)) {
		g.columns[0] = skipped
	}
}

// checkTitle refuses values above the header: beside or under a parameter's
// name, or in a row that would do for a point.
func (g *gridFile) checkTitle() error {
	fits := func(p *sheet.Field, cell string) bool {
		return p != nil && cell != "" && p.Set(reflect.New(p.Type).Elem(), cell, g.notation) == nil
	}
	var above sheet.Row
	for _, row := range g.Title {
		named, typed, point := false, false, true
		for i, cell := range row.Cells {
			named = named || fits(g.find(above.Cell(i)), cell) || fits(g.find(cell), row.Cell(i+1))
			typed, point = typed || cell != "" && !g.column(i).IsText(), point && (cell == "" || fits(g.column(i), cell))
		}
		above = row
		if named || typed && point {
			return fmt.Errorf("row %d holds values, but the header is in row %d; join the two tables, or put # before a title", row.Number, g.Header.Number)
		}
	}
	return nil
}

func (g *gridFile) readPoint(point reflect.Value, row sheet.Row, last bool) error {
	for i := range max(len(g.columns), len(row.Cells)) {
		p, cell := g.column(i), row.Cell(i)
		// "mean" is a likely note or value, so it counts only as the last row's note.
		if note := p == skipped; (note || last) && sheet.IsTotal(cell) || note && last && sheet.IsMean(cell) {
			return fmt.Errorf("%s: %q looks like a row of totals; remove it, or if it is a point, reword it or move it up", row.Where(i), cell)
		}
		if p == nil && cell != "" {
			return fmt.Errorf("%s: %.40q has no heading; name its column, leave out row labels, or quote the cell before if the separator split it", row.Where(i), cell)
		} else if p == nil || p == skipped {
			continue
		}
		if err := p.Set(point.FieldByIndex(p.Index), cell, g.notation); err != nil {
			return fmt.Errorf("%s (%s): %.40q %w", row.Where(i), p.Name, cell, err)
		}
	}
	return nil
}
