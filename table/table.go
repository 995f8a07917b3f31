// Package table reads the rows of a CSV file into structs, as spreadsheets,
// pandas, R and NumPy save it.
//
// docs/study.md shows it at work, and docs/sweeps.md lists the forms that it reads.
package table

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"reflect"
)

// Read yields a T for each row under the header. It stops after an error, which
// names the row and the column. It reads r as it goes, in constant memory, and so
// can be ranged over once.
//
// T is a struct, and each field needs a column; other columns are ignored. The
// column is the field's name or that in a tag such as `table:"age_years"`, in any
// letter case, and with or without spaces, _ and -. `table:"-"` hides a field, and
// a sweep tag counts if there is no other. A field may be a bool, a number, a
// string, a duration, a type with UnmarshalText, a pointer to one of these, or a
// struct of them, whose columns start with its name unless it is embedded.
//
// An empty cell or NA is nil in a pointer, text in a string, and otherwise an
// error. A # in a cell is text, but a line that starts with one and has no
// separator is a comment.
//
// The text is UTF-8, or UTF-16 with a byte order mark, and a row has at most
// 64 MiB. The separator is a comma, semicolon, tab, | or spaces, and up to 99 lines
// of title may stand above the header. The decimal mark is learnt from the first
// 1,000 rows, and a later number that contradicts it is an error. So is one that
// could mean two things, and a last row that is labelled as a total.
func Read[T any](r io.Reader) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var record, zero T
		d, err := newDecoder(r, reflect.ValueOf(&record).Elem())
		for err == nil {
			err = d.next()
			if err == nil && !yield(record, nil) {
				return
			}
		}
		if !errors.Is(err, errEnd) {
			yield(zero, fmt.Errorf("table: %w", err))
		}
	}
}
