package main

import (
	"net"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
)

var quick = options{steps: 300, lag: 12, speed: 20, player: -1, seed: 1, key: "sixteen bytes ok"}

// freeAddresses returns two on loopback.
func freeAddresses(t *testing.T) (addresses [2]string) {
	for i := range addresses {
		conn, err := net.ListenPacket("udp", "127.0.0.1:0")
		if err != nil {
			t.Skip("no loopback:", err)
		}
		defer func() { require.NoError(t, conn.Close()) }()
		addresses[i] = conn.LocalAddr().String()
	}
	return addresses
}

func TestOneCommandAndTwoPlayTheSameMatch(t *testing.T) {
	addresses, file := freeAddresses(t), filepath.Join(t.TempDir(), "duel")
	var alone, watched strings.Builder
	require.NoError(t, run(&alone, quick))
	require.Regexp(t, `hits\n.*hash \w+\nred: [1-9]\d* rollbacks`, alone.String())

	var sides [2]strings.Builder
	var both sync.WaitGroup
	for i, record := range []string{file, ""} {
		o := quick
		o.listen, o.peer, o.record = addresses[i], addresses[1-i], record
		both.Go(func() { assert.NoError(t, run(&sides[i], o)) })
	}
	both.Wait()
	o := quick
	o.watch = file
	require.NoError(t, run(&watched, o))
	require.Contains(t, watched.String(), "on the hash")
	for _, out := range []string{alone.String(), sides[0].String(), sides[1].String()} {
		require.True(t, strings.HasPrefix(out, watched.String()), out)
	}
}

func TestTheGameIsRepeatable(t *testing.T) {
	require.NoError(t, replay.Check(t.Context(), 60, func(opts ...phases.RuntimeOption) (*loop.RuntimeLoop, error) {
		l, err := newGame(50, opts...)
		withBots(l, 1)
		return l, err
	}))
}

func TestImpossibleFlagsAreRefused(t *testing.T) {
	for want, o := range map[string]options{
		"-lag":        {speed: 1},
		"-speed":      {lag: 1},
		"go together": {lag: 1, speed: 1, listen: "127.0.0.1:0"},
	} {
		require.ErrorContains(t, run(new(strings.Builder), o), want)
	}
}
