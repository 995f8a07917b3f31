// Rollback is a duel between two peers, played by bots. Neither waits for the other:
// each plays on, and goes back when it hears what the other did.
//
// By default both run in this process, on loopback, and a spectator then plays the
// recording. All three end on the same hash. For two processes:
//
//	rollback -listen 127.0.0.1:7001 -peer 127.0.0.1:7002 -record duel.recording
//	rollback -listen 127.0.0.1:7002 -peer 127.0.0.1:7001
//	rollback -watch duel.recording
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"os"
	"sync"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/inspect"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/netcode"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/sample"
)

// options is the flags.
type options struct {
	steps, lag, speed, player int
	seed                      uint64
	listen, peer, key         string
	record, watch             string
}

func run(out io.Writer, o options) (err error) {
	switch {
	case o.steps < 0 || o.lag < 1:
		return fmt.Errorf("-steps is %d and -lag is %d; they must be at least 0 and 1", o.steps, o.lag)
	case o.speed < 1 || o.speed > 1000:
		return fmt.Errorf("-speed is %d; it must be from 1 to 1000", o.speed)
	case (o.listen == "") != (o.peer == ""):
		return errors.New("-listen and -peer go together")
	case o.watch != "":
		file, err := os.Open(o.watch)
		if err != nil {
			return err
		}
		return errors.Join(watch(out, file), file.Close())
	}
	recording := io.Discard
	if o.record != "" {
		var file *os.File
		file, err = os.Create(o.record)
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, file.Close()) }()
		recording = file
	}
	if o.peer != "" {
		return playOne(out, recording, o)
	}
	return playBoth(out, recording, o)
}

// playOne plays against another process.
func playOne(out, recording io.Writer, o options) (err error) {
	other, err := net.ResolveUDPAddr("udp", o.peer)
	if err != nil {
		return err
	}
	conn, err := net.ListenPacket("udp", o.listen)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, conn.Close()) }()
	switch port := conn.LocalAddr().(*net.UDPAddr).Port; {
	case o.player == 0 || o.player == 1:
	case o.player != -1 || port == other.Port:
		return errors.New("give one peer -player 0 and the other -player 1")
	case port < other.Port:
		o.player = 0
	default:
		o.player = 1
	}
	summary, err := peer{o, Team(o.player), conn, other, out, recording}.play()
	if err == nil {
		_, err = fmt.Fprintln(out, summary)
	}
	return err
}

// playBoth plays both sides, and compares what they and a spectator have seen.
func playBoth(out, recording io.Writer, o options) (err error) {
	var conns [2]net.PacketConn
	for i := range conns {
		conns[i], err = net.ListenPacket("udp", "127.0.0.1:0")
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, conns[i].Close()) }()
	}
	var seen [3]bytes.Buffer
	var recorded bytes.Buffer
	var summaries [2]string
	var errs [2]error
	var both sync.WaitGroup
	for i, w := range []io.Writer{io.MultiWriter(&recorded, recording), io.Discard} {
		both.Go(func() { summaries[i], errs[i] = peer{o, Team(i), conns[i], conns[1-i].LocalAddr(), &seen[i], w}.play() })
	}
	both.Wait()
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	if err := watch(&seen[2], &recorded); err != nil {
		return err
	}
	for i := range seen {
		if seen[i].String() != seen[0].String() {
			return fmt.Errorf("red saw\n%vand another saw\n%v", &seen[0], &seen[i])
		}
	}
	_, err = fmt.Fprintf(out, "%v%s\n%s\nboth peers and a spectator saw the same\n", &seen[0], summaries[0], summaries[1])
	return err
}

// withBots gives a game both players' input without a network.
func withBots(l *loop.RuntimeLoop, seed uint64) {
	red, blue := bot(seed, 0), bot(seed, 1)
	l.Runtime().AddFunc(phases.FixedUpdate, "bots", func(c *phases.Context) error {
		ecs.SetResource(c.Scene, netcode.Inputs[Input]{Of: []Input{red(c.Step), blue(c.Step)}})
		return nil
	}, phases.Before("steer"))
}

func playInBrowser(o options, address string) error {
	l, err := newGame(uint64(max(o.steps, 0)))
	if err != nil {
		return err
	}
	withBots(l, o.seed)
	if err := sample.Write(io.Discard, l.Runtime(), 0, sample.Count("shots", ecs.With[Shot]())); err != nil {
		return err
	}
	return inspect.Run(context.Background(), l, address)
}

func main() {
	var o options
	flag.IntVar(&o.steps, "steps", 600, "steps in which the players act")
	flag.IntVar(&o.lag, "lag", 12, "the most steps by which a packet is late, when both peers are in this process")
	flag.IntVar(&o.speed, "speed", 10, "how many times as fast as real time to play")
	flag.Uint64Var(&o.seed, "seed", 1, "seed of the players and the network")
	flag.StringVar(&o.listen, "listen", "", "play one side, at this UDP `address`")
	flag.StringVar(&o.peer, "peer", "", "the `address` of the other side")
	flag.IntVar(&o.player, "player", -1, "which side to play, 0 or 1; by default the lower port is 0")
	flag.StringVar(&o.key, "key", "not secret: choose your own", "the `secret` that both sides share, 16 bytes or more")
	flag.StringVar(&o.record, "record", "", "record the match in this `file`")
	flag.StringVar(&o.watch, "watch", "", "play this recorded `file` instead")
	inspecting := flag.Bool("inspect", false, "play it in the browser instead, without the network")
	address := flag.String("inspect-addr", "", "play it in the browser at this `address`, such as :8080")
	flag.Parse()
	var err error
	if *inspecting || *address != "" {
		err = playInBrowser(o, *address)
	} else {
		err = run(os.Stdout, o)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "rollback:", err)
		os.Exit(1)
	}
}
