package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"time"

	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/netcode"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
)

// screen is what one player, or a spectator, gets to see and hear.
type screen struct {
	out           io.Writer
	sounds, muted int
}

func (s *screen) attach(rt *phases.SceneRuntime) {
	rt.Add(phases.Update, "sound", phases.OnPredicted(s.play, s.mute))
	rt.Add(phases.Update, "announce", phases.OnConfirmed(s.announce))
	rt.Add(phases.Update, "end", phases.OnConfirmed(func(_ *phases.Context, over Over) error {
		s.showResult(over)
		return phases.ErrDone
	}))
}

func (s *screen) play(*phases.Context, Fired) error { s.sounds++; return nil }
func (s *screen) mute(*phases.Context, Fired) error { s.muted++; return nil }

func (s *screen) announce(_ *phases.Context, hit Hit) error {
	_, err := fmt.Fprintf(s.out, "step %4d  %v hits\n", hit.Step, hit.By)
	return err
}

func (s *screen) showResult(over Over) {
	_, _ = fmt.Fprintf(s.out, "red %d, blue %d, on the hash %016x\n", over.Hits[0], over.Hits[1], over.Hash) // the game is over either way
}

// peer is one player's side of a match.
type peer struct {
	options
	team      Team
	conn      net.PacketConn
	other     net.Addr
	out       io.Writer
	recording io.Writer
}

// play runs the match to its end, and returns a line about the network.
func (p peer) play() (summary string, err error) {
	l, err := newGame(uint64(p.steps))
	if err != nil {
		return "", err
	}
	screen := screen{out: p.out}
	screen.attach(l.Runtime())
	conn, key, readInput := p.withLag(l.Settings().FixedDeltaTime), []byte(p.key), bot(p.seed, p.team)
	players := make([]net.Addr, 2)
	players[1-p.team] = p.other

	cfg := netcode.Config{Players: players, Key: key, InputDelay: 2, Timeout: 30 * time.Second}
	session, err := netcode.NewSession(l, conn, cfg, readInput)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, session.Close(), l.Stop()) }()
	recorder, err := replay.Record(p.recording, l)
	if err != nil {
		return "", err
	}

	err = errors.Join(p.tick(l, session), recorder.Close())
	stats := session.Stats()
	return fmt.Sprintf("%v: %d rollbacks, %d stalls, %d sounds of which %d were taken back",
		p.team, stats.Rollbacks, stats.Stalls, screen.sounds, screen.muted), err
}

// tick stands in for a game engine's frames.
func (p peer) tick(l *loop.RuntimeLoop, session *netcode.Session[Input]) error {
	dt := l.Settings().FixedDeltaTime
	frames := time.NewTicker(dt / time.Duration(p.speed))
	defer frames.Stop()
	for l.IsRunning() {
		<-frames.C
		if err := session.Tick(dt); err != nil && !errors.Is(err, phases.ErrDone) {
			return err
		}
	}
	return nil
}

// watch shows a recording, which may still be being written to a pipe.
func watch(out io.Writer, recording io.Reader) error {
	l, err := newGame(0)
	if err != nil {
		return err
	}
	(&screen{out: out}).attach(l.Runtime())
	if err := netcode.Watch[Input](l); err != nil {
		return err
	}
	return errors.Join(replay.Play(context.Background(), recording, l), l.Stop())
}

// laggy is a connection that holds each packet back for a while, as loopback does not.
type laggy struct {
	net.PacketConn
	most time.Duration
	rng  *rand.Rand
}

func (p peer) withLag(step time.Duration) net.PacketConn {
	if p.peer != "" {
		return p.conn
	}
	return laggy{p.conn, step * time.Duration(p.lag) / time.Duration(p.speed), rand.New(rand.NewPCG(p.seed, uint64(p.team)))}
}

func (c laggy) WriteTo(packet []byte, to net.Addr) (int, error) {
	packet = bytes.Clone(packet)
	time.AfterFunc(time.Duration(c.rng.Float64()*float64(c.most)), func() {
		_, _ = c.PacketConn.WriteTo(packet, to) // any packet may be lost
	})
	return len(packet), nil
}
