// Package plot draws the CSV files of packages sample and sweep, as SVG or PNG.
//
//   - [Series] draws columns over time.
//   - [Sweep] draws the mean and spread of a column against a parameter.
//   - [HeatMap] draws its mean over two parameters.
//
// Each reads one file and writes one picture, whose name ends in .svg or .png.
// A [Chart] does the same with a title, labels, a size, or only some of the runs.
//
// A caption under the picture says what was averaged, and counts what could not
// be drawn: failed runs, NaN and infinities. After an error, an older picture
// of that name is left as it was. A label too long for its place is shortened in the
// middle.
//
// A file is read once, or twice if its numbers have thousands marks. Memory grows with
// its runs, and for [Series] with its steps. A cell that is no number, or could be two,
// as 1,250 can, is an error that names its line.
package plot
