// Package sheet is the one reader and writer of tables. It writes cells that a
// spreadsheet opens safely, always in the same plain form, and reads them as
// spreadsheets, pandas, R and NumPy save them.
//
//   - [Reader] cuts text into lines and rows.
//   - [Open] finds the separator and the header, and gives the rows below.
//   - [Notation] reads numbers with either decimal mark.
//   - [Field] stores a cell in a field of a struct.
package sheet
