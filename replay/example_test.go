package replay_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
)

type Account struct{ Balance int }

type Deposit struct{ Amount int }

// newBank returns a started loop in which a balance doubles on every step.
func newBank(opts ...phases.RuntimeOption) (*loop.RuntimeLoop, error) {
	scene := ecs.NewScene()
	ecs.SetResource(scene, Account{Balance: 1})
	rt := phases.NewSceneRuntime(opts...)
	rt.Add(phases.FixedUpdate, "deposit", phases.On(func(c *phases.Context, d Deposit) error {
		ecs.Resource[Account](c.Scene).Balance += d.Amount
		return nil
	}))
	rt.AddFunc(phases.FixedUpdate, "interest", func(c *phases.Context) error {
		ecs.Resource[Account](c.Scene).Balance *= 2
		return nil
	})
	l := loop.New(rt, loop.DefaultSettings())
	return l, l.Start(scene)
}

func balance(l *loop.RuntimeLoop) int { return ecs.Resource[Account](l.Scene()).Balance }

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleSave() {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "bank")
	must(err)
	path := filepath.Join(dir, "bank.checkpoint")

	l, err := newBank()
	must(err)
	must(l.Advance(ctx, 3))
	must(replay.Save(path, l))

	// Later, perhaps in another process:
	resumed, err := newBank()
	must(err)
	must(replay.Load(path, resumed))
	must(resumed.Advance(ctx, 2))
	fmt.Println(resumed.Stats().Steps, balance(resumed))

	must(os.RemoveAll(dir))
	// Output: 5 32
}

func ExampleRecord() {
	var file bytes.Buffer
	l, err := newBank()
	must(err)
	recorder, err := replay.Record(&file, l)
	must(err)
	must(l.Tick(50 * time.Millisecond))
	must(l.Send(Deposit{Amount: 6}))
	must(l.Tick(10 * time.Millisecond))
	must(recorder.Close())

	again, err := newBank()
	must(err)
	must(replay.Play(context.Background(), &file, again))
	fmt.Println(balance(l), balance(again))
	// Output: 20 20
}

func ExampleHistory() {
	l, err := newBank()
	must(err)
	history, err := replay.NewHistory(l, 60)
	must(err)
	must(l.Advance(context.Background(), 4))

	must(history.SendAt(1, Deposit{Amount: 10})) // three steps late
	must(l.Tick(0))
	fmt.Println(l.Stats().Steps, balance(l))

	must(history.Rewind(2))
	fmt.Println(l.Stats().Steps, balance(l))
	// Output:
	// 4 96
	// 2 24
}

func ExampleCheck() {
	build := func(opts ...phases.RuntimeOption) (*loop.RuntimeLoop, error) {
		scene := ecs.NewScene()
		scene.Spawn(Account{})
		rt := phases.NewSceneRuntime(opts...)
		fee := 0 // no checkpoint can see this
		rt.AddFunc(phases.FixedUpdate, "charge", func(c *phases.Context) error {
			fee++
			ecs.Each1(c.Scene, func(_ ecs.Entity, a *Account) { a.Balance -= fee })
			return nil
		})
		l := loop.New(rt, loop.DefaultSettings())
		return l, l.Start(scene)
	}

	err := replay.Check(context.Background(), 100, build)
	var d *replay.Divergence
	if errors.As(err, &d) {
		fmt.Println(d.Step, d.System, d.Entity, d.Component, d.Field, d.Want, d.Got)
	}
	// Output: 1 charge {1 0} replay_test.Account Balance -3 -2
}

// A run that has stopped cannot be rolled back, so a game ends only when no late
// input can change its end.
func ExampleHistory_Confirm() {
	type Won struct{ Step uint64 }
	ctx := context.Background()
	l, err := newBank()
	must(err)
	history, err := replay.NewHistory(l, 60)
	must(err)
	l.Runtime().AddFunc(phases.FixedUpdate, "win", func(c *phases.Context) error {
		if balance(l) == 1024 {
			c.Emit(Won{c.Step})
		}
		return nil
	})
	l.Runtime().Add(phases.Update, "end", phases.OnConfirmed(func(_ *phases.Context, won Won) error {
		fmt.Println("won in step", won.Step)
		return phases.ErrDone
	}))

	must(l.Advance(ctx, 12)) // the game seems to be won in step 9
	must(history.SendAt(5, Deposit{Amount: -31}))
	must(l.Advance(ctx, 8))
	history.Confirm(20)
	must(l.Advance(ctx, 1))
	fmt.Println(l.IsRunning())
	// Output:
	// won in step 14
	// false
}
