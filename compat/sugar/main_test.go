package main

import (
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/replay"
)

func TestAProgramsTestLoadsItsCheckpointWithItsHash(t *testing.T) {
	want, err := os.ReadFile("testdata/sugar.hash")
	require.NoError(t, err)
	hashOf := func(l *loop.RuntimeLoop) string {
		hash, err := l.Scene().Hash()
		require.NoError(t, err)
		return fmt.Sprint(hash)
	}
	built, err := start(7)
	require.NoError(t, err)
	require.Equal(t, string(want), hashOf(built))

	loaded, err := start(0)
	require.NoError(t, err)
	require.NoError(t, replay.Load("testdata/sugar.checkpoint", loaded))
	require.Equal(t, string(want), hashOf(loaded))
}
