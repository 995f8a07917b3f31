package netcode_test

import (
	"bytes"
	"flag"
	"fmt"
	"net"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/netcode"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
)

var matches = flag.Int("matches", 1, "how many matches TestLongMatchesEndOnOneChecksum plays")

func bubble(t *testing.T, name string, fn func(t *testing.T)) {
	t.Run(name, func(t *testing.T) { synctest.Test(t, fn) })
}

func TestLongMatchesEndOnOneChecksum(t *testing.T) {
	steps := uint64(3000)
	if testing.Short() {
		steps = 300
	}
	want := offline(t, 4, 2, steps)
	for seed := range *matches {
		bubble(t, fmt.Sprint("seed ", seed), func(t *testing.T) {
			w := weather{delay: 90 * time.Millisecond, jitter: 20 * time.Millisecond, loss: 0.1, duplicates: 0.02}
			m := newMatch(t, newNetwork(4, uint64(seed), w), func(_ int, _ *player, cfg *netcode.Config) { cfg.InputDelay = 2 })
			m.finish(steps)
			require.Equal(t, want, hashOf(t, m.players[0].loop))
		})
	}
}

func TestAMatchGoesAsItWouldOffline(t *testing.T) {
	for seed, c := range []struct{ players, delay, rollback int }{{2, 0, 0}, {3, 5, 1}, {8, 1, 20}} {
		bubble(t, fmt.Sprintf("%+v", c), func(t *testing.T) {
			asked := make([]uint64, c.players)
			m := newMatch(t, newNetwork(c.players, uint64(seed), storm), func(number int, p *player, cfg *netcode.Config) {
				cfg.InputDelay, cfg.MaxRollback = c.delay, c.rollback
				p.input = func(at uint64) pad {
					require.Equal(t, asked[number]+uint64(c.delay), at, "once for each step, in order")
					require.Equal(t, asked[number], p.loop.Stats().Steps, "InputDelay steps early")
					asked[number]++
					return padOf(number, at)
				}
			})
			m.playFor(time.Second)
			m.change(func() { m.paused = true })
			m.playFor(2 * time.Second)
			m.change(func() { m.paused = false })
			m.finish(160)
			for _, p := range m.players {
				require.Equal(t, offline(t, c.players, c.delay, 160), hashOf(t, p.loop))
				require.Positive(t, p.Stats().Rollbacks)
				require.Zero(t, p.Stats().Dropped)
				require.InDelta(t, 180*time.Millisecond, p.Stats().Ping, float64(50*time.Millisecond))
			}
		})
	}
}

func TestARightPredictionCostsNoRollback(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newMatch(t, newNetwork(2, 1, storm), func(number int, p *player, _ *netcode.Config) {
			p.input = func(at uint64) pad { return pad{Fire: number == 1 && at >= 50} }
		})
		m.finish(100)
		require.EqualValues(t, 1, m.players[0].Stats().Rollbacks)
		require.Zero(t, m.players[1].Stats().Rollbacks)
	})
}

func TestAStallIsBookedAsDroppedTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		updates := 0
		m := newMatch(t, newNetwork(2, 1, calm), nil)
		p := m.players[0]
		p.loop.Runtime().AddFunc(phases.Update, "draw", func(*phases.Context) error { updates++; return nil })
		m.players[1].speed = 0
		m.playFor(time.Second)
		p.loop.StepFixed()
		require.NoError(t, p.Tick(step))
		p.loop.Resume()

		stats := p.loop.Stats()
		require.NoError(t, p.err)
		require.EqualValues(t, 8, stats.Steps)
		require.Equal(t, 50, updates)
		require.Equal(t, time.Second, stats.Offered)
		require.Equal(t, stats.Offered, stats.Simulated+stats.Pending+stats.Dropped)
		require.Less(t, stats.Pending, step)
		require.Greater(t, p.Stats().Stalls, uint64(35))
	})
}

func TestThePeerThatIsAheadSlowsDown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newMatch(t, newNetwork(2, 1, weather{delay: 50 * time.Millisecond}), func(_ int, _ *player, cfg *netcode.Config) { cfg.MaxRollback = 40 })
		ahead, behind := m.players[0], m.players[1]
		m.playFor(time.Second)
		behind.speed = 0
		m.playFor(20 * step)
		behind.speed = 1
		m.playFor(25 * step)
		require.Greater(t, ahead.Stats().Ahead, 10)
		require.Less(t, behind.Stats().Ahead, -10)
		dropped := behind.loop.Stats().Dropped
		m.playFor(5 * time.Second)
		require.InDelta(t, ahead.loop.Stats().Steps, behind.loop.Stats().Steps, 2)
		require.Zero(t, ahead.Stats().Stalls)
		require.Equal(t, dropped, behind.loop.Stats().Dropped)
	})
}

func TestAMatchBeginsOnlyOnTheSameTerms(t *testing.T) {
	for want, change := range map[string]func(p *player, cfg *netcode.Config){
		"InputDelay":              func(_ *player, cfg *netcode.Config) { cfg.InputDelay = 1 },
		"MaxRollback":             func(_ *player, cfg *netcode.Config) { cfg.MaxRollback = 9 },
		"number of Players":       func(_ *player, cfg *netcode.Config) { cfg.Players = append(cfg.Players, address(0)) },
		"signed with another Key": func(_ *player, cfg *netcode.Config) { cfg.Key = []byte("some other secret") },
		"numbered the players":    func(_ *player, cfg *netcode.Config) { cfg.Players = []net.Addr{nil, address(0)} },
		"FixedDeltaTime": func(p *player, _ *netcode.Config) {
			p.loop.SetSettings(loop.Settings{FixedDeltaTime: time.Second, MaxFrameDeltaTime: time.Second})
		},
		"WithDt":                       func(p *player, _ *netcode.Config) { p.loop = newGame(t, phases.WithDt(3)) },
		"begins with another checksum": func(p *player, _ *netcode.Config) { p.loop = newGame(t, phases.WithSeed(1)) },
	} {
		bubble(t, want, func(t *testing.T) {
			m := newMatch(t, newNetwork(2, 1, storm), func(number int, p *player, cfg *netcode.Config) {
				if number == 1 {
					change(p, cfg)
				}
			})
			m.playFor(6 * time.Second)
			for _, p := range m.players {
				require.ErrorContains(t, p.err, want)
				require.Zero(t, p.loop.Stats().Steps)
			}
		})
	}
}

func TestADesyncNamesTheStepAndThePlayer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newMatch(t, newNetwork(3, 1, storm), nil)
		m.players[2].loop.Runtime().AddFunc(phases.FixedUpdate, "cheat", func(c *phases.Context) error {
			if c.Step == 70 {
				c.Scene.Spawn()
			}
			return nil
		})
		m.playFor(4 * time.Second)
		for _, p := range m.players[:2] {
			require.Equal(t, &netcode.Desync{Step: 100, Player: 2}, p.err)
			require.Equal(t, p.err, p.Tick(step))
		}
		require.ErrorAs(t, m.players[2].err, new(*netcode.Desync))
	})
}

func TestASilentOrDepartedPeerIsNamed(t *testing.T) {
	for want, wait := range map[string]time.Duration{"player 1 at host1 has left": time.Second, "player 1 at host1 has been silent for 5s": 6 * time.Second} {
		bubble(t, want, func(t *testing.T) {
			m := newMatch(t, newNetwork(3, 1, storm), nil)
			m.playFor(time.Second)
			m.players[1].speed = 0
			if wait == time.Second {
				require.NoError(t, m.players[1].Close())
				require.ErrorContains(t, m.players[1].Tick(step), "closed")
			} else {
				m.playFor(4 * time.Second)
				require.NoError(t, m.players[0].err)
			}
			m.playFor(wait)
			for _, p := range []*player{m.players[0], m.players[2]} {
				var gone *netcode.Disconnect
				require.ErrorAs(t, p.err, &gone)
				require.Equal(t, 1, gone.Player)
				require.ErrorContains(t, gone, want)
			}
		})
	}
}

func TestAllSeeTheEndThoughTheFirstToSeeItLeaves(t *testing.T) {
	type over struct{}
	for seed := range uint64(5) {
		bubble(t, fmt.Sprint("seed ", seed), func(t *testing.T) {
			m := newMatch(t, newNetwork(3, seed, storm), func(_ int, p *player, _ *netcode.Config) {
				p.loop.Runtime().AddFunc(phases.FixedUpdate, "clock", func(c *phases.Context) error { c.Emit(over{}); return nil }, phases.EveryAt(99, 49))
				p.loop.Runtime().Add(phases.Update, "end", phases.OnConfirmed(func(*phases.Context, over) error { return phases.ErrDone }))
			})
			for range 150 {
				m.frame(999)
				for _, p := range m.players {
					if p.err != nil {
						require.NoError(t, p.Close())
					}
				}
			}
			for _, p := range m.players {
				require.Equal(t, phases.ErrDone, p.err)
			}
		})
	}
}

func TestAStepEndsTheRunOnlyOnInputThatIsSure(t *testing.T) {
	const last = 60
	ends := func(rt *phases.SceneRuntime) {
		rt.AddFunc(phases.FixedUpdate, "end", func(c *phases.Context) error {
			aim := ecs.Resource[netcode.Inputs[pad]](c.Scene).Of[1].aim
			if mispredicted := aim != padOf(1, c.Step).aim; mispredicted == (c.Step < last-1) {
				return phases.ErrDone
			}
			return nil
		})
	}
	for _, speed := range []float64{1, 3} {
		bubble(t, fmt.Sprint("bursts of ", speed), func(t *testing.T) {
			m := newMatch(t, newNetwork(3, 1, storm), func(_ int, p *player, _ *netcode.Config) {
				p.speed = speed
				ends(p.loop.Runtime())
			})
			var file bytes.Buffer
			recorder, err := replay.Record(&file, m.players[0].loop)
			require.NoError(t, err)
			m.playFor(6 * time.Second)
			for _, p := range m.players {
				require.Equal(t, phases.ErrDone, p.err)
				require.EqualValues(t, last, p.loop.Stats().Steps)
				require.Equal(t, offline(t, 3, 0, last), hashOf(t, p.loop))
			}

			require.NoError(t, recorder.Close())
			spectator := newGame(t)
			ends(spectator.Runtime())
			require.NoError(t, netcode.Watch[pad](spectator))
			require.NoError(t, replay.Play(t.Context(), &file, spectator))
			require.Equal(t, offline(t, 3, 0, last), hashOf(t, spectator))
		})
	}
}

func TestTheHistoryOutlastsCloseUntilTheNextFrame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newMatch(t, newNetwork(2, 1, storm), nil)
		want, p := m.finish(20), m.players[0]
		require.NoError(t, p.Close())
		sum, err := p.History().Checksum(20)
		require.NoError(t, err)
		require.Equal(t, want, sum)

		require.NoError(t, p.loop.Tick(step))
		_, err = p.History().Checksum(21)
		require.ErrorContains(t, err, "closed")
	})
}

func TestBadPacketsAreDroppedAndCounted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := newNetwork(2, 1, calm)
		var old [][]byte
		n.tap = func(_, to address, packet []byte) {
			if to == 0 {
				old = append(old, packet)
			}
		}
		first := newMatch(t, n, nil)
		first.finish(20)
		for _, p := range first.players {
			require.NoError(t, p.Close())
		}

		m := newMatch(t, newNetwork(2, 2, calm), nil)
		for _, packet := range old { // its hello comes before the real one
			m.conns[0].deliver(packet)
		}
		m.playFor(10 * step)
		before, last := m.players[0].Stats().Dropped, old[len(old)-1]
		bad := slices.Concat(old, [][]byte{nil, last[:len(last)-1], slices.Concat(last, []byte{0}), slices.Concat(last, make([]byte, 65000))})
		for _, packet := range bad {
			m.conns[0].deliver(packet)
		}
		m.finish(60)
		require.EqualValues(t, len(bad), m.players[0].Stats().Dropped-before)
		require.Equal(t, offline(t, 2, 0, 60), hashOf(t, m.players[0].loop))
	})
}

func TestAMatchCanBeWatchedAndLoaded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newMatch(t, newNetwork(2, 1, storm), nil)
		p := m.players[0]
		var recording, checkpoint bytes.Buffer
		recorder, err := replay.Record(&recording, p.loop)
		require.NoError(t, err)
		m.playFor(time.Second)
		saved := p.History().Oldest()
		require.NoError(t, p.History().SaveAt(&checkpoint, saved))
		m.finish(100)
		require.NoError(t, recorder.Close())

		l := newGame(t)
		require.NoError(t, netcode.Watch[pad](l))
		require.NoError(t, netcode.Watch[pad](l))
		require.ErrorContains(t, netcode.Watch[int8](l), "has been prepared for")
		require.NoError(t, replay.LoadFrom(&checkpoint, l))
		require.Equal(t, offline(t, 2, 0, saved), hashOf(t, l))
		require.NoError(t, replay.Play(t.Context(), &recording, l))
		require.Equal(t, offline(t, 2, 0, 100), hashOf(t, l))
	})
}

func TestLargeInputsTakeSeveralPackets(t *testing.T) {
	type large = [1024]byte
	synctest.Test(t, func(t *testing.T) {
		n := newNetwork(2, 1, storm)
		var sessions []*netcode.Session[large]
		for number, players := range [][]net.Addr{{nil, address(1)}, {address(0), nil}} {
			l := loop.New(phases.NewSceneRuntime(), loop.DefaultSettings())
			require.NoError(t, l.Start(ecs.NewScene()))
			s, err := netcode.NewSession(l, n.conns[number], netcode.Config{Players: players, Key: key}, func(at uint64) large { return large{1023: byte(at)} })
			require.NoError(t, err)
			sessions = append(sessions, s)
		}
		for range 150 {
			for _, s := range sessions {
				require.NoError(t, s.Tick(step))
			}
			time.Sleep(step)
		}
		for _, s := range sessions {
			require.Greater(t, s.History().Oldest(), uint64(100))
			require.NoError(t, s.Close())
		}
	})
}

// stuck is a connection whose writes wait.
type stuck struct {
	*conn
	free chan struct{}
}

func (s stuck) WriteTo([]byte, net.Addr) (int, error) { <-s.free; return 0, net.ErrClosed }

func TestTickNeverWaitsForTheNetwork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		conn := stuck{newNetwork(1, 1, calm).conns[0], make(chan struct{})}
		defer close(conn.free)
		s, err := netcode.NewSession(newGame(t), conn, netcode.Config{Players: []net.Addr{nil, address(1)}, Key: key}, func(uint64) pad { return pad{} })
		require.NoError(t, err)
		began := time.Now()
		for range 500 {
			require.NoError(t, s.Tick(step))
		}
		require.Zero(t, time.Since(began))
		require.NoError(t, s.Close())
	})
}

func TestOnlyTheSessionMayMoveTheRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newMatch(t, newNetwork(2, 1, calm), nil)
		m.playFor(time.Second)
		require.NoError(t, m.players[0].loop.Advance(t.Context(), 1))
		require.ErrorContains(t, m.players[0].Tick(step), "outside the session")
		m.players[1].loop.SetSettings(loop.Settings{FixedDeltaTime: time.Second})
		require.ErrorContains(t, m.players[1].Tick(step), "FixedDeltaTime has changed")
	})
}

func TestNewSessionRefusesWhatCannotWork(t *testing.T) {
	conn, two := newNetwork(1, 1, calm).conns[0], []net.Addr{nil, address(1)}
	good, idle := netcode.Config{Players: two, Key: key}, func(uint64) pad { return pad{} }
	for want, cfg := range map[string]netcode.Config{
		"Players has 1":    {Players: two[:1], Key: key},
		"Players has 9":    {Players: make([]net.Addr, 9), Key: key},
		"[<nil> <nil>]":    {Players: make([]net.Addr, 2), Key: key},
		"[host0 host1]":    {Players: []net.Addr{address(0), address(1)}, Key: key},
		"Key has 15 bytes": {Players: two, Key: key[1:]},
		"InputDelay is -1": {Players: two, Key: key, InputDelay: -1},
		"MaxRollback is":   {Players: two, Key: key, MaxRollback: 1 << 30},
		"Timeout is":       {Players: two, Key: key, Timeout: -1},
	} {
		_, err := netcode.NewSession(newGame(t), conn, cfg, idle)
		require.ErrorContains(t, err, want)
	}
	_, err := netcode.NewSession(newGame(t), conn, good, func(uint64) (in struct{ Name string }) { return in })
	require.ErrorContains(t, err, "no fixed size, as it holds a string")
	_, err = netcode.NewSession(newGame(t), conn, good, func(uint64) (in [1025]byte) { return in })
	require.ErrorContains(t, err, "more than 1024 bytes")

	l := newGame(t)
	recorder, err := replay.Record(new(bytes.Buffer), l)
	require.NoError(t, err)
	_, err = netcode.NewSession(l, conn, good, idle)
	require.ErrorContains(t, err, "call replay.Record after NewSession")
	require.NoError(t, recorder.Close())

	ecs.SetResource(l.Scene(), netcode.Inputs[pad]{})
	require.NoError(t, l.Tick(step))
	_, err = netcode.NewSession(l, conn, good, idle)
	require.ErrorContains(t, err, "at step 1")
	require.NoError(t, l.Stop())
	_, err = netcode.NewSession(l, conn, good, idle)
	require.ErrorIs(t, err, loop.ErrNotRunning)
}

func TestTwoMatchesInARowOnLoopback(t *testing.T) {
	var conns [2]net.PacketConn
	for i := range conns {
		var err error
		conns[i], err = net.ListenPacket("udp", "127.0.0.1:0")
		if err != nil {
			t.Skip("no loopback:", err)
		}
		t.Cleanup(func() { require.NoError(t, conns[i].Close()) })
	}
	loops := [2]*loop.RuntimeLoop{newGame(t), newGame(t)}
	for range 2 {
		var sessions [2]*netcode.Session[pad]
		for i, l := range loops {
			scene, players := ecs.NewScene(), make([]net.Addr, 2)
			ecs.SetResource(scene, digest{})
			require.NoError(t, l.Start(scene))
			l.PauseAt(60)
			players[1-i] = conns[1-i].LocalAddr()
			var err error
			sessions[i], err = netcode.NewSession(l, conns[i], netcode.Config{Players: players, Key: key, Timeout: time.Minute}, func(at uint64) pad { return padOf(i, at) })
			require.NoError(t, err)
		}
		for sessions[0].History().Oldest() < 60 || sessions[1].History().Oldest() < 60 {
			require.NoError(t, sessions[0].Tick(3*step))
			require.NoError(t, sessions[1].Tick(2*step))
			time.Sleep(time.Millisecond)
		}
		for i, s := range sessions {
			require.Equal(t, offline(t, 2, 0, 60), hashOf(t, loops[i]))
			require.NoError(t, s.Close())
		}
	}
}
