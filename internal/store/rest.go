package store

import "github.com/tactus/tactus/internal/column"

// Rest returns up to n rows of the column c, from lo on, as far as the table has them
// at this moment. Unlike [Table.Column] it may be called after rows have moved.
func (t *Table) Rest(c *Component, lo, n int) column.Column {
	rows := t.count()
	if lo >= rows {
		return column.Column{}
	}
	return column.Column{Type: &c.Type, First: column.Cell(t.first.Get(c.id)), Rows: rows}.Cut(lo, min(lo+n, rows))
}
