package fields_test

import (
	"math"
	"math/big"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/inspect/internal/fields"
	_ "github.com/tactus/tactus/internal/testseed"
)

type cell struct{ X, Y int }

type everything struct {
	Signed   int64
	Unsigned uint64
	Small    int8
	Float    float64
	Short    float32
	Complex  complex128
	Text     string
	Flag     bool
	Wait     time.Duration
	When     time.Time
	Friend   ecs.Entity
	List     []cell
	ByCell   map[cell]cell
	ByFloat  map[float64]int
	Pointer  *cell
	Nil      *cell
	Boxed    any
	Func     func()
	Big      big.Int
	private  int
}

func filled() *everything {
	return &everything{
		List: []cell{{1, 2}}, ByCell: map[cell]cell{{1, 2}: {3, 4}}, ByFloat: map[float64]int{},
		Pointer: &cell{5, 6}, Boxed: cell{7, 8}, Big: *big.NewInt(9), private: 10,
	}
}

func root[T any](p *T) reflect.Value { return reflect.ValueOf(p).Elem() }

func find[T any](t require.TestingT, p *T, path ...string) fields.Node {
	node := fields.Describe([]reflect.Value{root(p)}, 1000)[0]
	for _, name := range path {
		parts := map[string]fields.Node{}
		for _, part := range node.Fields {
			parts[part.Name] = part
		}
		require.Contains(t, parts, name)
		node = parts[name]
	}
	return node
}

func set(root reflect.Value, path []string, text string) error {
	_, err := fields.Set(root, path, text)
	return err
}

func TestEveryNumberComesBackAsItWent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		special := rapid.SampledFrom([]float64{math.Inf(1), math.Inf(-1), math.NaN(), math.Copysign(0, -1), 5e-324})
		from, to := &everything{
			Signed: rapid.Int64().Draw(t, "signed"), Unsigned: rapid.Uint64().Draw(t, "unsigned"),
			Float: rapid.OneOf(rapid.Float64(), special).Draw(t, "float"), Short: rapid.Float32().Draw(t, "short"),
			Wait: time.Duration(rapid.Int64().Draw(t, "wait")),
		}, &everything{}
		for _, name := range []string{"Signed", "Unsigned", "Float", "Short", "Wait"} {
			require.NoError(t, set(root(to), []string{name}, find(t, from, name).Value))
		}
		require.Equal(t, math.Float64bits(from.Float), math.Float64bits(to.Float))
		from.Float, to.Float = 0, 0
		require.Equal(t, from, to)
	})
}

func TestEveryKindOfLeafCanBeSet(t *testing.T) {
	for path, text := range map[string]string{
		"Complex": "(1+2i)", "Text": " <b>é ", "Flag": "true", "When": "2020-01-02T03:04:05.000000006Z", "Friend": "12v3",
		"List/0/Y": "-1", "ByCell/{1 2}/X": "-2", "Pointer/X": "-3", "Boxed/Y": "-4", "private": "-5",
	} {
		v, names := filled(), strings.Split(path, "/")
		assert.True(t, find(t, v, names...).Editable, path)
		change, err := fields.Set(root(v), names, text)
		require.NoError(t, err)
		assert.Equal(t, []string{text, text}, []string{change.Value, find(t, v, names...).Value})
		change.Undo()
		assert.Equal(t, filled(), v, path)
	}
}

func TestAWrongEditSaysWhyAndChangesNothing(t *testing.T) {
	for _, c := range []struct{ path, text, reason string }{
		{"Small", "128", "out of range for int8"},
		{"Short", "1e39", "out of range for float32"},
		{"Unsigned", "-1", "zero or more"},
		{"Signed", "1.5", "whole number"},
		{"Friend", "12", "such as 12v0"},
		{"Signed/X", "1", `has no part "X"`},
		{"Missing", "1", `has no field "Missing"`},
		{"List", "1", "not a single value"},
		{"List/1/X", "1", "no index into a length of 1"},
		{"List/-1/X", "1", "no index"},
		{"ByCell/{9 9}/X", "1", "0 keys"},
		{"ByCell/{1 2}/X", "x", "whole number"},
		{"Nil/X", "1", "is nil"},
		{"Func/X", "1", "has no parts"},
		{"Big/neg", "true", "private to package math/big"},
	} {
		v := filled()
		require.ErrorContains(t, set(root(v), strings.Split(c.path, "/"), c.text), c.reason)
		assert.Equal(t, filled(), v, c.path)
	}
	v := filled()
	v.ByFloat[math.NaN()] = 1
	require.Error(t, set(root(v), []string{"ByFloat", "NaN"}, "2"))
	assert.Len(t, v.ByFloat, 1)
	assert.False(t, find(t, v, "Big", "neg").Editable)
}

func TestTextThatWouldNotComeBackIsQuotedAndLocked(t *testing.T) {
	for _, text := range []string{"two\nlines", "\xff", strings.Repeat("x", 5000)} {
		node := find(t, &text)
		assert.False(t, node.Editable)
		assert.True(t, strings.HasPrefix(node.Value, `"`))
		assert.Less(t, len(node.Value), 1100)
	}
}

func size(nodes []fields.Node) (n int) {
	for _, node := range nodes {
		n += 1 + size(node.Fields)
	}
	return n
}

func TestHugeAndCyclicValuesStayWithinTheBudget(t *testing.T) {
	type tangle struct{ Next [8]*tangle }
	var knot tangle
	for i := range knot.Next {
		knot.Next[i] = &knot
	}
	var self any
	self = &self
	list, table := make([]int, 1_000_000), map[int]int{}
	for i := range 1000 {
		table[i] = i
	}
	nodes := fields.Describe([]reflect.Value{root(&knot), root(&self), root(&list), root(&table)}, 400)
	assert.LessOrEqual(t, size(nodes), 400)
	assert.Equal(t, "nested too deep to show", nodes[1].Value)
	assert.Equal(t, len(list), len(nodes[2].Fields)+nodes[2].Omitted)
	assert.Equal(t, 1000, nodes[3].Omitted)
	assert.ErrorContains(t, set(root(&self), nil, "1"), "nested")
}

func TestATransientResourceIsNotOpened(t *testing.T) {
	cache := struct {
		ecs.Transient
		Hits int
	}{}
	assert.Empty(t, find(t, &cache).Fields)
	assert.ErrorContains(t, set(root(&cache), []string{"Hits"}, "1"), "transient")
}
