package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	encodings "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	readBytes = 4 << 10
	headBytes = 1 << 20
)

// Row is one row, with the blanks around its cells trimmed. They may not be UTF-8.
type Row struct {
	Number int // as a spreadsheet shows it
	Line   int // as an editor shows it: a cell may have several lines
	Cells  []string
	Quoted bool // the first cell was in quotes
}

// Cell returns the i-th cell, which is empty if the row is shorter.
func (r *Row) Cell(i int) string {
	if i < len(r.Cells) {
		return r.Cells[i]
	}
	return ""
}

// Where names the i-th cell as a spreadsheet does: "row 7, column C".
func (r *Row) Where(i int) string {
	letters := ""
	for i++; i > 0; i = (i - 1) / 26 {
		letters = string(rune('A'+(i-1)%26)) + letters
	}
	return fmt.Sprintf("row %d, column %s", r.Number, letters)
}

// Blank reports whether all the cells are empty.
func Blank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" })
}

// Reader takes lines and rows from UTF-8, or from UTF-16 with a byte order mark.
// Lines may end in any way.
type Reader struct {
	// Separator parts cells. A space stands for any number of them.
	Separator byte
	// MaxBytes is the length of the longest row.
	MaxBytes int
	// PlainSpaces turns no-break spaces into spaces.
	PlainSpaces bool

	in      io.Reader
	err     error  // from in, for when text is used up
	partial []byte // the start of a line
	text    string // whole lines that have not been taken
	lines   int
	rows    int

	quoted *csv.Reader // reads from feed
	feed   feed
}

// NewReader returns a reader of rows of up to 64 MiB.
func NewReader(in io.Reader) *Reader {
	r := &Reader{MaxBytes: 64 << 20, in: transform.NewReader(in, encodings.BOMOverride(transform.Nop))}
	r.feed.from = r
	r.quoted = csv.NewReader(&r.feed)
	r.quoted.FieldsPerRecord, r.quoted.ReuseRecord = -1, true
	return r
}

// more adds at least a line to r.text, or sets r.err.
func (r *Reader) more() {
	for r.err == nil {
		old := len(r.partial)
		r.partial = slices.Grow(r.partial, readBytes)
		n, err := r.in.Read(r.partial[old : old+readBytes])
		r.partial, r.err = r.partial[:old+n], err
		if errors.Is(err, io.EOF) && len(r.partial) > 0 {
			r.partial = append(r.partial, '\n')
		}
		// The last two carriage returns may yet turn out to begin a "\r\r\n".
		from, cr := max(old-2, 0), []byte("\r")
		fresh := bytes.TrimSuffix(bytes.TrimSuffix(r.partial[from:], cr), cr)
		if i := bytes.LastIndexAny(fresh, "\r\n"); i >= 0 {
			r.text += r.plain(string(r.partial[:from+i+1]))
			r.partial = append(r.partial[:0], r.partial[from+i+1:]...)
			return
		}
		if len(r.partial) > r.MaxBytes {
			r.err = fmt.Errorf("line %d is longer than %d bytes; write a row on each line", r.lines+strings.Count(r.text, "\n")+1, r.MaxBytes)
		}
	}
}

// plain undoes the differences that nobody can see in a spreadsheet.
func (r *Reader) plain(text string) string {
	// The second swap is for "\r\r\n", which Python writes on Windows.
	for _, swap := range [][2]string{{"\r\n", "\n"}, {"\r\n", "\n"}, {"\r", "\n"}, {"\uFEFF", ""}, {"\x1A", ""}} {
		text = strings.ReplaceAll(text, swap[0], swap[1])
	}
	if r.PlainSpaces {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\u00A0", " "), "\u202F", " ")
	}
	return text
}

// Head returns the next n lines without taking them, or those that start within a MiB.
func (r *Reader) Head(n int) []string {
	var lines []string
	for at := 0; len(lines) < n && at < headBytes; {
		if at == len(r.text) {
			r.more()
		}
		line, _, found := strings.Cut(r.text[at:], "\n")
		if !found {
			break
		}
		lines, at = append(lines, line), at+len(line)+1
	}
	return lines
}

// Err returns the error, other than the end of the text, that reading has met so far.
func (r *Reader) Err() error {
	if errors.Is(r.err, io.EOF) {
		return nil
	}
	return r.err
}

// Line takes the line with which the next row starts. After the last it returns [io.EOF].
func (r *Reader) Line() (string, error) {
	r.rows++
	return r.take()
}

// Lines returns the number of lines that have been taken.
func (r *Reader) Lines() int { return r.lines }

func (r *Reader) take() (string, error) {
	if r.text == "" {
		r.more()
	}
	end := strings.IndexByte(r.text, '\n')
	if end < 0 {
		return "", r.err
	}
	line := r.text[:end]
	r.text = r.text[end+1:]
	r.lines++
	return line, nil
}

// Split fills row from the line that was just taken, and takes more while a quote is
// open. It reuses the memory of row's cells.
func (r *Reader) Split(line string, row *Row) (err error) {
	row.Number, row.Line, row.Quoted = r.rows, r.lines, strings.HasPrefix(line, `"`)
	// A cell that is kept must not keep the lines around it.
	cells, simple := appendSimple(row.Cells[:0], strings.Clone(line), r.Separator)
	if simple {
		row.Cells = cells
		return nil
	}
	r.feed.start(line)
	row.Cells, err = appendQuoted(cells[:0], r.quoted, r.Separator)
	if err != nil && errors.As(err, new(*csv.ParseError)) {
		err = fmt.Errorf("%s: a quote is out of place; put the whole cell in quotes, and double those inside it", row.Where(len(row.Cells)))
	}
	return err
}

// Split cuts one line into cells, and takes a stray quote for text.
func Split(line string, separator byte) []string {
	if cells, simple := appendSimple(nil, line, separator); simple {
		return cells
	}
	lenient := csv.NewReader(strings.NewReader(line))
	lenient.LazyQuotes = true
	cells, _ := appendQuoted(nil, lenient, separator) // a lenient reader of a string cannot fail
	return cells
}

// appendSimple is [appendQuoted] in a third of the time, for a line whose quotes all
// are in place and closed. It reports whether the line is such.
func appendSimple(cells []string, line string, separator byte) ([]string, bool) {
	hasQuotes := strings.IndexByte(line, '"') >= 0
	for {
		if separator == ' ' {
			line = strings.TrimLeftFunc(line, unicode.IsSpace)
		}
		var cell string
		var end int
		if hasQuotes && line != "" && line[0] == '"' {
			cell, end = unquote(line)
			if end < 0 || end < len(line) && line[end] != separator {
				return cells, false
			}
		} else {
			end = strings.IndexByte(line, separator)
			if end < 0 {
				end = len(line)
			}
			cell = line[:end]
			if hasQuotes && strings.IndexByte(cell, '"') >= 0 {
				return cells, false
			}
		}
		if !isTrimmed(cell) {
			cell = strings.TrimFunc(cell, IsBlank)
		}
		cells = append(cells, cell)
		if end == len(line) {
			return cells, true
		}
		line = line[end+1:]
	}
}

// unquote returns the text in the quotes that s starts with, and where they end, or -1.
func unquote(s string) (text string, end int) {
	doubled := false
	for end = 1; ; end++ {
		i := strings.IndexByte(s[end:], '"')
		if i < 0 {
			return "", -1
		}
		end += i + 1
		if end == len(s) || s[end] != '"' {
			break
		}
		doubled = true
	}
	if doubled {
		return strings.ReplaceAll(s[1:end-1], `""`, `"`), end
	}
	return s[1 : end-1], end
}

// appendQuoted appends the cells of a row, or after an error those before it.
func appendQuoted(cells []string, from *csv.Reader, separator byte) ([]string, error) {
	from.Comma = rune(separator)
	from.TrimLeadingSpace = separator != '\t' // it would eat empty cells
	record, err := from.Read()
	for _, cell := range record {
		cells = append(cells, strings.TrimFunc(cell, IsBlank))
	}
	return cells, err
}

// isTrimmed reports whether a cell is empty, or starts and ends in visible ASCII.
func isTrimmed(cell string) bool {
	const first, last = '!', '~'
	return cell == "" || cell[0]-first <= last-first && cell[len(cell)-1]-first <= last-first
}

// feed gives a [csv.Reader] one line at a time, so that it takes none beyond its row.
type feed struct {
	from  *Reader
	rest  string // of the current line
	ended bool   // its line end has been given too
	size  int    // of the row so far
}

func (f *feed) start(line string) { f.rest, f.ended, f.size = line, false, len(line) }

func (f *feed) Read(p []byte) (n int, err error) {
	if f.ended {
		f.rest, err = f.from.take()
		if err != nil {
			return 0, err
		}
		f.ended, f.size = false, f.size+len(f.rest)+1
		if f.size > f.from.MaxBytes {
			return 0, fmt.Errorf("row %d has a quote that is not closed within %d bytes", f.from.rows, f.from.MaxBytes)
		}
	}
	n = copy(p, f.rest)
	f.rest = f.rest[n:]
	if n < len(p) {
		p[n], f.ended = '\n', true
		n++
	}
	return n, nil
}
