package components_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
)

func TestSortByPositionOrdersRowsByCellAndKeepsTheOrderWithinOne(t *testing.T) {
	s := newStage(t, components.SortByPosition(2))
	sorted := []Position{{X: 9, Z: -0.1}, {X: 3, Y: -5}, {X: -2.5}, {X: -0.1}, {X: 1.9, Y: 1}, {}, {X: 2}, {X: inf}, {X: -7, Y: 2}, {Z: 2}, {Z: nan}}
	for _, i := range []int{10, 4, 9, 0, 7, 5, 2, 8, 1, 6, 3} {
		ecs.Spawn2(s.Scene, sorted[i], Label(i))
	}
	s.run(1)
	var got []Label
	ecs.Each1(s.Scene, func(_ ecs.Entity, l *Label) { got = append(got, *l) })
	assert.Equal(t, []Label{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, got)
}

func TestSortByPositionRefusesACellWithoutASize(t *testing.T) {
	for _, cell := range []float64{0, -1, inf, nan} {
		assert.Panics(t, func() { components.SortByPosition(cell) })
	}
}
