package value_test

import (
	"bytes"
	"os"
	"reflect"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/internal/value"
)

func TestAnAddedFieldCountsOnlyWhenItIsNotZero(t *testing.T) {
	wantHash, wantFile := func() (uint64, []byte) {
		type area struct{ Size float64 }
		type world struct {
			Areas [][2]area
			Wall  *bool
		}
		v := &world{Areas: make([][2]area, 100)}
		v.Areas[7][1].Size = 3
		return hashOf(t, v), encoded(t, v)
	}()
	type area struct {
		Size  float64
		Walls struct{ X, Y bool } `tactus:"added"`
	}
	type world struct {
		Areas [][2]area
		Wall  *bool
		Depth int `tactus:"added"`
	}
	fresh := func() *world {
		v := &world{Areas: make([][2]area, 100)}
		v.Areas[7][1].Size = 3
		return v
	}
	require.Equal(t, wantHash, hashOf(t, fresh()))
	require.Equal(t, wantFile, encoded(t, fresh()))

	hashes := map[uint64]bool{wantHash: true}
	for _, change := range []func(*world){
		func(v *world) { v.Areas[99][1].Walls.X = true },
		func(v *world) { v.Areas[99][1].Walls.Y = true },
		func(v *world) { v.Depth = 1 },
		func(v *world) { v.Wall = &v.Areas[3][0].Walls.Y },
	} {
		v := fresh()
		change(v)
		require.NotContains(t, hashes, hashOf(t, v))
		hashes[hashOf(t, v)] = true
		for _, twin := range twins(t, v) {
			require.Equal(t, v, twin)
		}
	}

	var e value.Encoder
	var d value.Decoder
	for _, depth := range []int{0, 5, 0} {
		parts, err := e.Encode([]value.Run{value.Of(&world{Depth: depth})}, known)
		require.NoError(t, err)
		runs, err := d.Decode(bytes.Join(parts, nil), known, reflect.TypeFor[world]())
		require.NoError(t, err)
		require.Equal(t, world{Depth: depth}, runs[0].Index(0).Interface())
	}
}

func TestUnderAnyValueFuncsAndChannelsAreCopiedAsTheyAre(t *testing.T) {
	type mind struct {
		Opinion []int
		Decide  func() int
	}
	type agent struct {
		Mind  *mind
		Boxed any
		Mail  chan int
		Kind  reflect.Type
		Log   *os.File
	}
	seven := func() int { return 7 }
	v := agent{&mind{[]int{1}, seven}, mind{[]int{2}, seven}, make(chan int), reflect.TypeFor[int](), os.Stderr}
	var twin agent
	_, err := value.Copy([]value.Run{value.Of(&twin)}, []value.Run{value.Of(&v)}, value.AnyValue)
	require.NoError(t, err)
	v.Mind.Opinion[0], v.Boxed.(mind).Opinion[0] = 0, 0
	require.Equal(t, []int{1, 2, 7}, []int{twin.Mind.Opinion[0], twin.Boxed.(mind).Opinion[0], twin.Mind.Decide()})
	require.Equal(t, v.Mail, twin.Mail)
	require.Same(t, v.Kind, twin.Kind)
	require.Same(t, os.Stderr, twin.Log)
}
