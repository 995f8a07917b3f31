package sample

import (
	"fmt"
	"hash/maphash"
	"math"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/sheet"
)

// Row is the values of one step, or of one entity at a step. It is good until
// the func that it was given to returns; to keep it, use [Row.Clone].
type Row struct {
	// Step is the number of fixed steps completed.
	Step uint64
	// Entity is the row's entity in a table by entity, and otherwise zero.
	Entity ecs.Entity
	// Revised marks the first row of a step that has just been given with other
	// values, as when a Do changes the last step. It replaces that step's rows.
	Revised bool
	// Loaded marks the first row after a checkpoint has replaced the run.
	Loaded bool

	cells []reflect.Value // the zero Value is an empty cell
}

// Clone returns a copy of r that stays good.
func (r Row) Clone() Row {
	r.cells = slices.Clone(r.cells)
	return r
}

// Float returns the value of the i-th column as a number: a bool as 0 or 1, a
// duration in seconds, and text or an empty cell as NaN.
func (r Row) Float(i int) float64 { return number(r.cells[i]) }

// Text returns the value of the i-th column as fmt prints it.
func (r Row) Text(i int) string {
	if !r.cells[i].IsValid() {
		return ""
	}
	return fmt.Sprint(r.cells[i])
}

// AppendCSV appends the step and the values as [Write] does, with no line end.
func (r Row) AppendCSV(dst []byte) []byte {
	dst = strconv.AppendUint(dst, r.Step, 10)
	for _, v := range r.cells {
		dst = append(dst, ',')
		if v.IsValid() {
			dst = sheet.AppendValue(dst, v)
		}
	}
	return dst
}

func number(v reflect.Value) float64 {
	switch {
	case v.CanFloat():
		return v.Float()
	case v.CanInt() && v.Type() == reflect.TypeFor[time.Duration]():
		return time.Duration(v.Int()).Seconds()
	case v.CanInt():
		return float64(v.Int())
	case v.CanUint():
		return float64(v.Uint())
	case v.Kind() != reflect.Bool:
		return math.NaN()
	case v.Bool():
		return 1
	}
	return 0
}

// addTo adds the row's values to a digest.
func (r Row) addTo(h *maphash.Hash) {
	for _, v := range r.cells {
		var bits uint64
		switch {
		case v.CanInt():
			bits = uint64(v.Int())
		case v.CanUint():
			bits = v.Uint()
		case v.Kind() == reflect.String:
			bits = maphash.String(h.Seed(), v.String())
		default:
			bits = math.Float64bits(number(v))
		}
		maphash.WriteComparable(h, bits)
	}
}
