package value_test

import (
	"bytes"
	"reflect"
	"testing"
	"unique"

	"github.com/stretchr/testify/require"

	_ "github.com/tactus/tactus/internal/testseed"
	"github.com/tactus/tactus/internal/value"
)

type (
	shape  interface{ area() float64 }
	square struct{ side float64 }
	badge  struct{ name unique.Handle[string] }
	node   struct {
		id   int
		next *node
	}
)

func (s square) area() float64 { return s.side * s.side }

var known = value.Types{}.With(reflect.TypeFor[square]()).With(reflect.TypeFor[node]()).With(reflect.TypeFor[badge]())

func hashOf[T any](t require.TestingT, v *T) uint64 {
	digest, err := value.Hash([]value.Run{value.Of(v)}, known)
	require.NoError(t, err)
	return digest
}

func encoded[T any](t require.TestingT, v *T) []byte {
	parts, err := new(value.Encoder).Encode([]value.Run{value.Of(v)}, known)
	require.NoError(t, err)
	return bytes.Join(parts, nil)
}

func decodedAs[T any](message []byte) (*T, error) {
	runs, err := new(value.Decoder).Decode(message, known, reflect.TypeFor[T]())
	if err != nil || runs[0].Len() == 0 {
		return nil, err
	}
	return runs[0].Index(0).Addr().Interface().(*T), nil
}

// twins returns copies of *v and a decoded encoding of it, which must hash as it does.
func twins[T any](t require.TestingT, v *T) []*T {
	copied, inArena := new(T), new(T)
	_, err := value.Copy([]value.Run{value.Of(copied)}, []value.Run{value.Of(v)}, known)
	require.NoError(t, err)
	_, err = copyInto(new(value.Arena), []value.Run{value.Of(inArena)}, []value.Run{value.Of(v)}, known)
	require.NoError(t, err)
	decoded, err := decodedAs[T](encoded(t, v))
	require.NoError(t, err)
	for _, twin := range []*T{copied, inArena, decoded} {
		require.Equal(t, hashOf(t, v), hashOf(t, twin))
		require.Nil(t, value.Diff(value.Of(v), value.Of(twin)))
	}
	return []*T{copied, inArena, decoded}
}

func requireRefused[T any](t *testing.T, v *T, words ...string) {
	t.Helper()
	runs := []value.Run{value.Of(v)}
	_, hashErr := value.Hash(runs, known)
	_, copyErr := value.Copy([]value.Run{value.Of(new(T))}, runs, known)
	_, encodeErr := new(value.Encoder).Encode(runs, known)
	for _, err := range []error{hashErr, copyErr, encodeErr} {
		for _, word := range words {
			require.ErrorContains(t, err, word)
		}
	}
}

func copyInto(arena *value.Arena, dst, src []value.Run, types value.Types) (value.Copied, error) {
	return value.CopyOptions{Arena: arena}.Copy(dst, src, types)
}
