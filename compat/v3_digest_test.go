package compat_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
)

// newUnheard starts a run whose delayed events have no reader.
func newUnheard(t *testing.T) *loop.RuntimeLoop {
	t.Helper()
	rt := phases.NewSceneRuntime()
	rt.AddFunc(phases.FixedUpdate, "order", func(c *phases.Context) error {
		c.EmitAfter(5, Order{c.Step})
		return nil
	})
	l := loop.New(rt, loop.DefaultSettings())
	require.NoError(t, l.Start(ecs.NewScene()))
	t.Cleanup(func() { require.NoError(t, l.Stop()) })
	return l
}

func checksumOf(t *testing.T, l *loop.RuntimeLoop) string {
	t.Helper()
	sum, err := historyOf(t, l).Checksum(l.Stats().Steps)
	require.NoError(t, err)
	return fmt.Sprintf("%016x\n", sum)
}

func TestAVersion3CheckpointKeepsTheChecksumOfEventsWithoutAReader(t *testing.T) {
	loaded, fresh := newUnheard(t), newUnheard(t)
	require.NoError(t, replay.Load("testdata/v3/unheard.checkpoint", loaded))
	require.NoError(t, fresh.Advance(t.Context(), 3))
	assert.Equal(t, read(t, "testdata/v3/unheard.checksum"), checksumOf(t, loaded))
	assert.Equal(t, read(t, "testdata/v3/unheard.checksum"), checksumOf(t, fresh))
}

func TestWriteUnheardSamples(t *testing.T) {
	if *writeTo == "" {
		t.Skip("pass -write")
	}
	l := newUnheard(t)
	require.NoError(t, l.Advance(t.Context(), 3))
	require.NoError(t, replay.Save(filepath.Join(*writeTo, "unheard.checkpoint"), l))
	writeSample(t, "unheard.checksum", checksumOf(t, l))
}
