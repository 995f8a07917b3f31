package network

import (
	"log/slog"
	"slices"
	"strings"

	"github.com/tactus/tactus/internal/sheet"
)

// unused follows the columns that say something of the edges, but are not read.
type unused struct {
	kind                 int   // the place of Gephi's Type, or -1
	directed, undirected bool  // some row says so
	numeric              []int // the places that have held nothing but numbers, while there is no weight
	filled               []bool
}

func newUnused(l *layout) unused {
	u := unused{kind: -1, filled: make([]bool, len(l.header))}
	for place, heading := range l.header {
		switch key := sheet.Key(heading); {
		case place == l.from || place == l.to || key == "" || key == "id" || key == "unnamed:0":
		case key == "type" && u.kind < 0:
			u.kind = place
			fallthrough
		default:
			if l.weight < 0 && !l.Unweighted {
				u.numeric = append(u.numeric, place)
			}
		}
	}
	return u
}

func (u *unused) note(row sheet.Row) {
	if u.kind >= 0 {
		u.directed = u.directed || strings.EqualFold(row.Cell(u.kind), "directed")
		u.undirected = u.undirected || strings.EqualFold(row.Cell(u.kind), "undirected")
	}
	u.numeric = slices.DeleteFunc(u.numeric, func(place int) bool {
		cell := row.Cell(place)
		if sheet.Missing(cell) {
			return false
		}
		u.filled[place] = true
		return !isNumber(cell)
	})
}

// warn logs what the file says and the options do not.
func (l *edgeList) warn() {
	u := l.unused
	if !l.Directed && (u.directed || l.banner.directed) {
		slog.Warn("network: the edge list says that its edges are directed, but they are read as undirected; set EdgeListOptions.Directed")
	} else if l.Directed && u.undirected {
		slog.Warn("network: the edge list says that its edges are undirected, but they are read as directed; leave out EdgeListOptions.Directed")
	}
	if i := slices.IndexFunc(u.numeric, func(place int) bool { return u.filled[place] }); i >= 0 && l.weighted == 0 {
		slog.Warn("network: the edge list has a column of numbers that is not taken as the weight; set EdgeListOptions.Weight to it, or set Unweighted",
			"column", l.header[u.numeric[i]])
	}
}
