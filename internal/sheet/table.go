package sheet

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ErrNoHeader means that no line near the top has any of the names.
var ErrNoHeader = errors.New("no header found")

// Form is what a caller knows of a table beforehand.
type Form struct {
	// Names are headings that it may have.
	Names []string
	// Known, unless it is nil, replaces the count of Names in [FindHeader].
	Known func(cells []string) int
	// HashIsText lets a row start with #. A comment is then a line that does so
	// and has no separator, and it is skipped.
	HashIsText bool
}

// Table is the rows under a header, without blank ones and repeats of the header.
type Table struct {
	*Reader
	Title  []Row // the rows above the header, but for comments
	Header Row

	form     Form
	keys     map[string]bool // of the names and the headings
	initials [256]bool       // the bytes with which a cell that has such a key may start
	repeat   []string        // the header as the file spells it
	numpy    bool            // the header is a comment

	ahead    []Row
	aheadErr error
	buffers  [2]Row
	spare    int // the buffer that the last row is not in
}

// Open reads a table up to its header.
func Open(r *Reader, form Form) (*Table, error) {
	t := &Table{Reader: r, form: form, keys: map[string]bool{}}
	t.addKeys(form.Names)
	if form.Known == nil {
		form.Known = t.known
	}
	head := r.Head(HeadLines)
	var index int
	index, r.Separator = FindHeader(head, form.Known)
	if index < 0 {
		return nil, noHeader(r, head)
	}
	for range index {
		line, _ := r.Line() // it is in the head
		if row := t.lenient(line); !Blank(row.Cells) && !isComment(row.Cells[0]) {
			t.Title = append(t.Title, row)
		}
	}
	if err := t.readHeader(); err != nil {
		return nil, err
	}
	t.repeat = t.Header.Cells
	t.addKeys(t.repeat)
	if Unheaded(t.Header, r.Head(HeadLines), r.Separator) {
		t.Header.Cells = slices.Concat([]string{""}, t.repeat)
	}
	return t, nil
}

func noHeader(r *Reader, head []string) error {
	if slices.ContainsFunc(head, func(line string) bool { return strings.Contains(line, "\x00") }) {
		return fmt.Errorf("%w: the file has NUL bytes, so it is a workbook, UTF-32, UTF-16 without a byte order mark, or not text", ErrNoHeader)
	}
	if err := r.Err(); err != nil {
		return err
	}
	return ErrNoHeader
}

func (t *Table) readHeader() error {
	line, _ := t.Line() // it is in the head
	if !isComment(line) {
		return t.Split(line, &t.Header)
	}
	t.Header = t.lenient(line)
	if bare, marked := strings.CutPrefix(line, "# "); marked {
		// Under a Form with a Known, the first heading need not be one of the Names.
		if row := t.lenient(bare); t.form.HashIsText || t.known(row.Cells[:1]) == 1 {
			t.Header, t.numpy = row, true
		}
	}
	return nil
}

// lenient splits a title or a comment, in which a quote must not swallow the rows below.
func (t *Table) lenient(line string) Row {
	return Row{Number: t.rows, Line: t.lines, Cells: Split(line, t.Separator), Quoted: strings.HasPrefix(line, `"`)}
}

func (t *Table) addKeys(names []string) {
	for _, name := range names {
		if key := Key(name); key != "" {
			t.keys[key] = true
			t.initials[key[0]], t.initials[byte(unicode.ToUpper(rune(key[0])))], t.initials[name[0]] = true, true, true
		}
	}
}

func (t *Table) known(cells []string) (n int) {
	for _, cell := range cells {
		if t.keys[Key(cell)] {
			n++
		}
	}
	return n
}

// areNames reports whether a row is a header. It is quick to say no.
func (t *Table) areNames(cells []string) bool {
	for _, cell := range cells {
		if cell == "" || cell[0] < utf8.RuneSelf && !t.initials[cell[0]] {
			return false
		}
	}
	return len(cells) > 1 && !slices.ContainsFunc(cells, func(cell string) bool { return !t.keys[Key(cell)] })
}

// Next returns the next row, or [io.EOF]. It is good until another row is returned.
func (t *Table) Next() (*Row, error) {
	if len(t.ahead) > 0 {
		row := &t.ahead[0]
		t.ahead = t.ahead[1:]
		return row, nil
	}
	if t.aheadErr != nil {
		return nil, t.aheadErr
	}
	row := &t.buffers[t.spare]
	if err := t.read(row); err != nil {
		return nil, err
	}
	t.spare ^= 1
	return row, nil
}

// Ahead returns the next n rows without taking them, or those before the end or
// an error. They stay good.
func (t *Table) Ahead(n int) []Row {
	for len(t.ahead) < n && t.aheadErr == nil {
		var row Row
		t.aheadErr = t.read(&row)
		if t.aheadErr == nil {
			t.ahead = append(t.ahead, row)
		}
	}
	return t.ahead[:min(n, len(t.ahead))]
}

func (t *Table) read(row *Row) error {
	for {
		line, err := t.Line()
		if err != nil {
			return err
		}
		hash := line != "" && (line[0] == '#' || line[0] <= ' ' && isComment(line))
		switch {
		case hash && t.form.HashIsText && len(t.repeat) > 1 && IsRemark(line, t.Separator):
			continue
		case hash && (!t.form.HashIsText || Marked(strings.TrimSpace(line))):
			*row = t.lenient(line)
			if bare := t.lenient(strings.TrimPrefix(line, "# ")); t.numpy && t.areNames(bare.Cells) {
				*row = bare
			}
		default:
			if err := t.Split(line, row); err != nil {
				return err
			}
		}
		switch {
		case line == `""` && t.form.HashIsText && len(t.Header.Cells) == 1: // how pandas writes a gap in a lone column
			return nil
		case Blank(row.Cells):
		case len(row.Cells) > 1 && slices.Equal(row.Cells, t.repeat): // files were joined end to end
		case t.areNames(row.Cells):
			return fmt.Errorf("row %d starts a second table; join the two under one header", row.Number)
		default:
			return nil
		}
	}
}

var (
	// errorValue matches #N/A, #DIV/0! and their kin in a spreadsheet's languages.
	errorValue = regexp.MustCompile(`^#(N/[A-Z]|NV|[\p{Lu}¡¿][\p{Lu}\d/_.]*[!?])$`)
	totalKey   = regexp.MustCompile(`^((grand|sub)?totals?|sum|summe|gesamt|totaal|totale):?$`)
	meanKey    = regexp.MustCompile(`^(average|mean):?$`)
)

// IsErrorValue reports whether a cell is what a spreadsheet shows when a formula fails.
func IsErrorValue(cell string) bool {
	return strings.HasPrefix(cell, "#") && errorValue.MatchString(cell)
}

// Marked reports whether text starts with a # that stands alone, as a comment's does.
func Marked(text string) bool { return text == "#" || strings.HasPrefix(text, "# ") }

// IsRemark reports whether a line under a header of several columns can only be
// a comment: it starts with # and has no separator. Since spaces part a comment's
// words too, it is enough there that the # stands alone.
func IsRemark(line string, separator byte) bool {
	line = strings.TrimLeft(line, " ")
	if separator == ' ' && Marked(line) {
		return true
	}
	return strings.HasPrefix(line, "#") && strings.IndexByte(line, separator) < 0 && !IsErrorValue(line)
}

// IsTotal reports whether a cell is the label of a row of totals.
func IsTotal(cell string) bool { return totalKey.MatchString(Key(cell)) }

// IsMean reports whether a cell could be the label of a row of means.
func IsMean(cell string) bool { return meanKey.MatchString(Key(cell)) }
