package network

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/graph"

	"github.com/tactus/tactus/internal/sheet"
)

// EdgeListOptions holds what an edge list does not say about itself.
type EdgeListOptions struct {
	// Directed makes each edge lead from its first node to its second only.
	Directed bool
	// Nodes, unless it is 0, says that the nodes are the numbers 0 to Nodes-1, as
	// in igraph. Without it, a node that has no edge is not in the graph.
	Nodes int
	// From, To and Weight name columns by their headings, in any letter case. One
	// that is empty is found by the usual headings. In a list without a header,
	// Weight names an entry of networkx's dictionaries.
	From, To, Weight string
	// Unweighted reads only the two nodes of each edge, so that times and repeated
	// contacts do no harm. Every edge has the weight 1.
	Unweighted bool
}

func (o EdgeListOptions) check() error {
	switch {
	case o.Nodes < 0 || o.Nodes > maxEdges:
		return fmt.Errorf("network: EdgeListOptions.Nodes is %d; it must be from 0 to %d", o.Nodes, maxEdges)
	case o.Unweighted && o.Weight != "":
		return errors.New("network: EdgeListOptions has both Weight and Unweighted; leave one out")
	}
	return nil
}

// maxLine is the length of the longest line, in bytes.
const maxLine = 1 << 20

// ReadEdgeList reads a graph that has an edge on each line: two nodes, and
// perhaps a weight or networkx's dictionary of attributes. That is what
// write_edgelist and write_weighted_edgelist of networkx write, and the formats
// "edgelist" and "ncol" of igraph. It also reads a table with columns such as
// source, target and weight, Matrix Market's coordinate form, and KONECT's lists.
//
// The graph is a [*DirectedGraph] or an [*UndirectedGraph], in which the node
// names[i] has the ID i. If all names are integers they are in ascending order,
// and otherwise as they appear; 2.0 is the node 2. The nodes of a bipartite KONECT
// list, or of a matrix that is not square, are "left 1" and so on, then "right 1".
// An edge without a weight has the weight 1. One that is listed again counts once,
// and must have the same weight.
//
// Without a header, # begins a comment. Under one it is text, but for a line that
// starts with it and has no separator. A line that could mean two things is an
// error that quotes it. If the file has a direction or a column of numbers that
// opts leave unused, a warning is logged through [log/slog].
func ReadEdgeList(r io.Reader, opts EdgeListOptions) (g graph.Weighted, names []string, err error) {
	if err := opts.check(); err != nil {
		return nil, nil, err
	}
	list := edgeList{layout: layout{EdgeListOptions: opts, text: sheet.NewReader(r)}, numbers: map[string]int32{}}
	list.text.MaxBytes = maxLine
	err = list.read()
	if err == nil {
		g, err = list.graph()
	}
	if err != nil {
		return nil, nil, fmt.Errorf("network: edge list: %w", err)
	}
	list.warn()
	return g, list.names, nil
}

// An edgeList is a file's edges, as far as it has been read.
type edgeList struct {
	layout
	names   []string
	numbers map[string]int32 // the places in names
	arcs    []arc
	lines   []int // where each arc stands

	cells    []string // the memory of a row
	notation *sheet.Notation
	doubts   []doubt
	weighted int // how many arcs have a weight in the file
	size     *matrixSize
	unused   unused
}

// A doubt is a weight such as 1,250, which waits for the file's other numbers.
type doubt struct {
	arc int
	sheet.Numeral
}

func (l *edgeList) read() error {
	if err := l.learn(); err != nil {
		return err
	}
	l.notation, l.unused = sheet.PrintedNotation(l.text.Separator), newUnused(&l.layout)
	for {
		line, err := l.text.Line()
		if errors.Is(err, io.EOF) {
			return l.settleWeights()
		} else if err != nil {
			return err
		}
		n := l.text.Lines()
		if err := l.add(line); err != nil {
			if !sheet.IsText(line) {
				err = errNotText
			}
			return lineError(n, line, err)
		}
	}
}

var errNotText = errors.New("this is not UTF-8 text; unpack the file, or save it as UTF-8")

func lineError(n int, line string, err error) error {
	return fmt.Errorf("line %d, %.60q: %w", n, line, err)
}

func (l *edgeList) add(line string) error {
	if l.skips(line, l.text.Lines()) {
		return nil
	}
	line, attributes := l.mend(line)
	row := sheet.Row{Cells: l.cells}
	if err := l.text.Split(line, &row); err != nil {
		return err
	}
	l.cells = row.Cells
	row.Cells, attributes = l.tidy(row.Cells, attributes)
	if isEdge, err := l.checkRow(row, attributes); !isEdge {
		return err
	}
	if len(l.arcs) == 0 && l.size == nil && l.header == nil {
		l.size = sizeOf(row)
		if l.size != nil && l.banner.matrix {
			return nil
		}
	}
	if len(l.arcs) == maxEdges {
		return fmt.Errorf("the limit is %d edges", maxEdges)
	}
	l.unused.note(row)
	from, errFrom := l.node(row.Cells[l.from])
	to, errTo := l.node(row.Cells[l.to])
	weight, errWeight := l.weightOf(row, attributes)
	l.arcs, l.lines = append(l.arcs, arc{from, to, weight}), append(l.lines, row.Line)
	return cmp.Or(errFrom, errTo, errWeight)
}

// checkRow reports whether a row is an edge. If not, it is bad, or to be skipped.
func (l *edgeList) checkRow(row sheet.Row, attributes string) (isEdge bool, err error) {
	cells, from, to := row.Cells, row.Cell(l.from), row.Cell(l.to)
	switch most := l.width(attributes); {
	case len(cells) == 0 || slices.Equal(cells, l.repeat):
		return false, nil
	case sheet.Marked(cells[len(cells)-1]) && sheet.Blank(cells[:len(cells)-1]): // a comment that has been through a spreadsheet
		return false, nil
	case from == "" || to == "":
		return false, fmt.Errorf("an edge needs two nodes, parted by %q as on the first line", l.text.Separator)
	case l.header != nil && !row.Quoted && l.mayBeComment(cells[0]):
		return false, errors.New("this could be a comment or an edge; remove it, or put its first cell in quotes")
	case l.header != nil && l.isHeading(from) && l.isHeading(to):
		return false, errors.New("this starts a second table; join the two under one header")
	case l.headerMayBeEdge && (l.isHeading(from) || l.isHeading(to)):
		return false, errors.New("a node has the name of a column, so the first line may be a header or an edge; set From and To, or move that line down")
	case len(cells) > most:
		return false, fmt.Errorf("it has %d fields, not %d; part names that have spaces with tabs, "+
			"name other columns in a header or set Unweighted, and put a # before a title", len(cells), most)
	}
	return true, nil
}

// mayBeComment reports whether a first cell is a # and words that name no node so far.
func (l *edgeList) mayBeComment(cell string) bool {
	words, marked := strings.CutPrefix(cell, "# ")
	if !marked || startsWithDigit(words) {
		return false
	}
	_, known := l.numbers[cell]
	return !known
}

func (l *edgeList) weightOf(row sheet.Row, attributes string) (float64, error) {
	if l.Unweighted {
		return 1, nil
	}
	var cell string
	if l.weight >= 0 {
		cell = row.Cell(l.weight)
	}
	if cell == "" && attributes != "" {
		_, cell = dictionary(attributes, cmp.Or(l.Weight, "weight"))
	} else if l.header == nil && l.Weight != "" {
		return 0, l.noColumn(l.Weight)
	}
	if cell == "" {
		return 1, nil
	}
	l.weighted++
	number := cell
	if x, ok := l.notation.Learn(cell); ok {
		number = x.Text
		if x.Doubtful {
			l.doubts = append(l.doubts, doubt{len(l.arcs), x})
		}
	}
	w, err := strconv.ParseFloat(number, 64)
	if err != nil || math.IsNaN(w) {
		return 0, fmt.Errorf("the weight %q is not a number; part names that have spaces with tabs, put a # before a title, or set Unweighted", cell)
	}
	return w, nil
}

func (l *edgeList) settleWeights() error {
	if l.header == nil && l.Weight != "" && l.weighted == 0 && len(l.arcs) > 0 {
		return l.noColumn(l.Weight)
	}
	for _, d := range l.doubts {
		number, err := l.notation.Settle(d.Numeral)
		if err != nil {
			return fmt.Errorf("line %d: the weight %q may have decimals or a thousands mark, and %w",
				l.lines[d.arc], strings.Replace(d.Text, ".", string(d.Mark), 1), err)
		}
		l.arcs[d.arc].weight, _ = strconv.ParseFloat(number, 64) // it has at most six digits
	}
	return nil
}

func (l *edgeList) graph() (graph.Weighted, error) {
	if err := l.numberNodes(); err != nil {
		return nil, err
	}
	if !l.Directed {
		g := newUndirected(len(l.names), l.arcs)
		return g, l.checkRepeats(g.adj)
	}
	if l.banner.symmetric { // the file holds only one half
		for i, a := range l.arcs {
			l.arcs, l.lines = append(l.arcs, a.reversed()), append(l.lines, l.lines[i])
		}
	}
	g := newDirected(len(l.names), l.arcs)
	return g, l.checkRepeats(g.adj)
}

func (l *edgeList) checkRepeats(kept adjacency) error {
	for i, a := range l.arcs {
		if other, _ := kept.find(int64(a.from), int64(a.to)); other.weight != a.weight {
			return fmt.Errorf("line %d gives the edge %q to %q the weight %v, and another line %v; "+
				"merge them, set Directed if they lead opposite ways, or set Unweighted if these are no weights",
				l.lines[i], l.names[a.from], l.names[a.to], a.weight, other.weight)
		}
	}
	return nil
}
