package netcode_test

import (
	"math/rand/v2"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/netcode"
	"github.com/tactus/tactus/phases"
)

const step = 20 * time.Millisecond

var (
	key   = []byte("sixteen bytes ok")
	calm  = weather{delay: 10 * time.Millisecond}
	storm = weather{delay: 60 * time.Millisecond, jitter: 60 * time.Millisecond, loss: 0.15, duplicates: 0.1}
)

// pad has padding, an int and an unexported field.
type pad struct {
	Fire bool
	Turn int
	aim  [2]float32
}

type digest struct{ Sum uint64 }

// padOf gives a player's input, which changes every few steps.
func padOf(player int, step uint64) pad {
	rng := rand.New(rand.NewPCG(uint64(player), step/uint64(3+player)))
	return pad{rng.IntN(2) == 0, rng.IntN(9) - 4, [2]float32{1: rng.Float32()}}
}

// newGame returns a game whose scene depends on every input of every step.
func newGame(t testing.TB, opts ...phases.RuntimeOption) *loop.RuntimeLoop {
	rt := phases.NewSceneRuntime(opts...)
	rt.AddFunc(phases.FixedUpdate, "play", func(c *phases.Context) error {
		sum, inputs := &ecs.Resource[digest](c.Scene).Sum, ecs.Resource[netcode.Inputs[pad]](c.Scene).Of
		for player, in := range inputs {
			*sum = *sum*31 + uint64(in.Turn) + uint64(in.aim[1]*99) + c.Rand().Uint64()
			if in.Fire && c.Step%4 == 0 {
				ecs.Spawn3(c.Scene, components.Position{}, components.Velocity{X: float64(in.Turn)}, components.Lifetime{Steps: 9})
			}
			inputs[player].Turn++ // the next step must not see this
		}
		return nil
	})
	rt.Add(phases.FixedUpdate, "move", components.Move())
	rt.Add(phases.FixedUpdate, "expire", components.Expire())
	scene, l := ecs.NewScene(), loop.New(rt, loop.DefaultSettings())
	ecs.SetResource(scene, digest{})
	require.NoError(t, l.Start(scene))
	return l
}

// offline returns the scene's hash after so many steps with no network.
func offline(t testing.TB, players, delay int, steps uint64) uint64 {
	l := newGame(t)
	for at := range steps {
		inputs := make([]pad, players)
		for player := 0; player < players && at >= uint64(delay); player++ {
			inputs[player] = padOf(player, at)
		}
		ecs.SetResource(l.Scene(), netcode.Inputs[pad]{Of: inputs})
		require.NoError(t, l.Tick(step))
	}
	return hashOf(t, l)
}

func hashOf(t testing.TB, l *loop.RuntimeLoop) uint64 {
	hash, err := l.Scene().Hash()
	require.NoError(t, err)
	return hash
}

type player struct {
	*netcode.Session[pad]
	loop  *loop.RuntimeLoop
	input func(step uint64) pad
	speed float64 // of its clock; at 0 it does not tick
	err   error   // its first
}

// match is some players on one network.
type match struct {
	*network
	t       testing.TB
	players []*player
}

// newMatch lets prepare change each player and its config before its session begins.
func newMatch(t testing.TB, n *network, prepare func(number int, p *player, cfg *netcode.Config)) *match {
	m := &match{network: n, t: t}
	for number, conn := range n.conns {
		p := &player{loop: newGame(t), speed: 1, input: func(step uint64) pad { return padOf(number, step) }}
		cfg := netcode.Config{Players: make([]net.Addr, len(n.conns)), Key: key}
		for other := range cfg.Players {
			if other != number {
				cfg.Players[other] = address(other)
			}
		}
		if prepare != nil {
			prepare(number, p, &cfg)
		}
		var err error
		p.Session, err = netcode.NewSession(p.loop, conn, cfg, p.input)
		require.NoError(t, err)
		t.Cleanup(func() { require.NoError(t, p.Close()) })
		m.players = append(m.players, p)
	}
	return m
}

// frame ticks each player once, but takes none past the given step.
func (m *match) frame(until uint64) {
	for _, p := range m.players {
		dt := time.Duration(p.speed * float64(step))
		if p.loop.Stats().Steps >= until {
			dt = 0
		}
		if p.speed > 0 && p.err == nil {
			p.err = p.Tick(dt)
		}
	}
	time.Sleep(step)
	synctest.Wait()
}

func (m *match) playFor(d time.Duration) {
	for range d / step {
		m.frame(1 << 60)
	}
}

// finish plays until all have confirmed so many steps, and returns their one checksum.
func (m *match) finish(steps uint64) (sum uint64) {
	for number, p := range m.players {
		for frames := uint64(0); p.History().Oldest() < steps; frames++ {
			m.frame(steps)
			if p.err != nil || frames > 10*steps {
				m.t.Fatalf("player %d is at step %d: %v", number, p.loop.Stats().Steps, p.err)
			}
		}
		own, err := p.History().Checksum(steps)
		require.NoError(m.t, err)
		require.True(m.t, number == 0 || own == sum, "player %d has another checksum", number)
		sum = own
	}
	return sum
}
