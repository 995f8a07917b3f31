package survey

import (
	"math"
	"reflect"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/inspect/internal/fields"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/space"
)

const (
	maxStanding  = 50  // entities that are listed of one cell
	maxCellNodes = 200 // of all fields
)

// Cell is what there is in one square of the plane.
type Cell struct {
	X      int           `json:"x"`
	Y      int           `json:"y"`
	Fields []fields.Node `json:"fields"` // the value of each field that reaches there
	Page                 // the entities that are drawn in it
	Cost   float64       `json:"cost"` // the seconds that looking took
}

// Cell describes a cell. It reads every position.
func (s *Survey) Cell(scene *ecs.Scene, at space.Cell) (cell Cell) {
	cell = Cell{X: at.X, Y: at.Y, Page: Page{Entities: []Row{}}}
	defer timed(&cell.Cost)()
	var values []reflect.Value
	_, all := spaces(seam.Open(scene).Resources())
	for _, f := range all {
		if f.lattice.Contains(at) {
			values = append(values, f.cells.Type.Value(f.cells.Cell(at.Y*f.lattice.Width+at.X)))
		}
	}
	cell.Fields = fields.Describe(values, maxCellNodes)

	s.within(scene, func(tables []Table) {
		for _, t := range s.place(tables, nil) {
			t.eachPosition(func(e func(i int) ecs.Entity, xs, ys []float64) {
				for i := range xs {
					if math.Floor(xs[i]) != float64(at.X) || math.Floor(ys[i]) != float64(at.Y) {
						continue
					}
					if cell.Total < maxStanding {
						cell.Entities = append(cell.Entities, t.row(e(i)))
					}
					cell.Total++
				}
			})
		}
	})
	return cell
}

// eachPosition calls visit with all positions of a table, a batch at a time.
func (t *placed) eachPosition(visit func(entity func(i int) ecs.Entity, xs, ys []float64)) {
	var rows [batchRows]int
	var xs, ys [batchRows]float64
	for _, part := range t.parts {
		positions := part.Columns(nil)[t.column]
		entity := func(i int) ecs.Entity { return part.Entity(rows[i]) }
		for lo := 0; lo < part.Len(); lo += batchRows {
			n := min(batchRows, part.Len()-lo)
			for i := range n {
				rows[i] = lo + i
			}
			t.position.read(xs[:], ys[:], positions, rows[:n])
			visit(entity, xs[:n], ys[:n])
		}
	}
}
