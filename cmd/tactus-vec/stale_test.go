package main

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAStaleTwinBreaksTheBuildOrRunsItsFunc(t *testing.T) {
	m := newModule(t)
	require.NoError(t, os.CopyFS(".", os.DirFS(filepath.Join(m.testdata, "stale"))))
	m.generate()
	require.Equal(t, "true\n", m.run("go run ."))

	type edit struct{ path, old, now string }
	edited := func(e edit, check func()) {
		was := m.read(e.path)
		m.edit(e.path, e.old, e.now)
		check()
		m.write(e.path, was)
	}
	for _, e := range []edit{
		{"geom/types.go", "Gain  []float32", "Gain []float64"},
		{"geom/types.go", "Rates []int32", "Rates []float32"},
		{"geom/types.go", "Walls [2]bool", "Walls [3]bool"},
		{"geom/types.go", "Level int32", "Level float64"},
		{"geom/types.go", "Wind() Breeze", "Wind() Gale"},
		{"types.go", "gravity = 9", "gravity = 9.0"},
		{"types.go", "tenth   = 0.1", "tenth float64 = 0.1"},
		{"types.go", "tenth   = 0.1", "tenth = 0.1 + 1e-19"},
		{"types.go", "table  [2]int", "table [3]int"},
		{"types.go", "square [4]int", "square [5]int"},
		{"types.go", "length = metres", "length = feet"},
		{"main.go", "func main()", "func (row) speed() float64 { return 7 }\nfunc main()"},
		{"main.go", "func main()", "func min(x, _ float64) float64 { return x }\nfunc main()"},
	} {
		edited(e, func() {
			out, err := m.try("go build -o game .")
			require.Error(t, err, e.now)
			assert.Regexp(t, `\A(#.*\n|\t.*\n|\./shift_vec.*\n)+\z`, out, e.now)
		})
	}
	for _, e := range []edit{
		{"geom/push.go", "x + boost", "x - boost"},
		{"geom/boost.go", "boost = 2", "boost = 3"},
		{"geom/key.go", "sign int64", "sign float64"},
	} {
		edited(e, func() { assert.Regexp(t, `\A.*stale.*\ntrue\n\z`, m.run("go run ."), e.now) })
	}

	require.NoError(t, os.Remove("geom/tactus_vec_source.go"))
	assert.ErrorContains(t, run([]string{"-check"}, io.Discard), "stale: "+filepath.Join("geom", "tactus_vec_source.go"))
}
