package value_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/internal/value"
)

// BenchmarkColumns shows what the shape of a component costs, for each row.
func BenchmarkColumns(b *testing.B) {
	type dense struct{ X, Y, Z float64 }
	type padded struct {
		Alive bool
		X     float64
		Age   int32
	}
	benchmarkColumn(b, "dense", func(i int) dense { return dense{X: float64(i)} })
	benchmarkColumn(b, "padded", func(i int) padded { return padded{X: float64(i), Age: -1} })
	benchmarkColumn(b, "string", func(i int) string { return fmt.Sprint(i) })
	benchmarkColumn(b, "slice", func(i int) []int { return []int{i, i} })
	benchmarkColumn(b, "strings", func(int) []string { return []string{"a", "b"} })
	benchmarkColumn(b, "map", func(i int) map[int]int { return map[int]int{i: i} })
}

func benchmarkColumn[T any](b *testing.B, name string, row func(i int) T) {
	column := make([]T, 50_000)
	for i := range column {
		column[i] = row(i)
	}
	src, dst := []value.Run{value.Elements(column)}, []value.Run{value.Elements(make([]T, len(column)))}
	measure := func(op string, do func() error) {
		b.Run(name+"/"+op, func(b *testing.B) {
			for b.Loop() {
				require.NoError(b, do())
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(column)), "ns/row")
		})
	}
	measure("copy", func() error { _, err := value.Copy(dst, src, known); return err })
	var arena value.Arena
	measure("copy again", func() error { _, err := copyInto(&arena, dst, src, known); return err })
	measure("hash", func() error { _, err := value.Hash(src, known); return err })
}
