// Command particles bounces a million particles in a box, through steady frames
// and stalls, and prints what catching up costs on the tuned path and on the
// serial reference. Its systems are plain loops, which tactus-vec compiles.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"log/slog"
	"os"
	"time"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/inspect"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
)

const (
	side         = 100 // of the box
	maxParticles = 100_000_000
)

// Params are the model's settings. Only Startup reads Particles.
type Params struct {
	Particles int
	Gravity   float64 // in lengths per second squared
	Drag      float64 // the share of its speed that a particle loses in a second
}

// Validate says what is wrong with the settings, if anything.
func (p Params) Validate() error {
	switch {
	case p.Particles < 1 || p.Particles > maxParticles:
		return errors.New("there must be from 1 to 100 million particles")
	case !(p.Gravity >= -1000 && p.Gravity <= 1000):
		return errors.New("gravity must be from -1,000 to 1,000")
	case !(p.Drag >= 0 && p.Drag <= 50):
		return errors.New("drag must be from 0 to 50")
	}
	return nil
}

func scatter(c *phases.Context) error {
	params, rng := ecs.Resource[Params](c.Scene), c.Rand()
	if err := params.Validate(); err != nil {
		return err
	}
	ecs.SpawnMany2(c.Scene, params.Particles, func(_ int, p *components.Position, v *components.Velocity) {
		*p = components.Position{X: side * rng.Float64(), Y: side * rng.Float64(), Z: side * rng.Float64()}
		*v = components.Velocity{X: float64(rng.IntN(41) - 20), Z: float64(rng.IntN(41) - 20)}
	})
	return nil
}

// build returns a started loop of particles that fall, move and bounce.
func build(size int, opts ...phases.RuntimeOption) (*loop.RuntimeLoop, error) {
	scene := ecs.NewScene()
	ecs.SetResource(scene, Params{Particles: size, Gravity: 9.81, Drag: 0.05})

	rt := phases.NewSceneRuntime(opts...)
	rt.AddFunc(phases.Startup, "scatter", scatter)
	rt.Add(phases.FixedUpdate, "fall", phases.Rows1(fallVec))
	rt.Add(phases.FixedUpdate, "move", phases.Rows2(moveVec))

	l := loop.New(rt, loop.DefaultSettings())
	return l, l.Start(scene)
}

// frameTime plays a host that draws at 60 Hz, and stalls on every tenth frame.
func frameTime(frame uint64) time.Duration {
	if frame%10 == 9 {
		return 250 * time.Millisecond
	}
	return time.Second / 60
}

// play ticks l to the given step, and times its frames by how many steps they ran.
func play(l *loop.RuntimeLoop, steps uint64) (timings, error) {
	took := timings{}
	for l.PauseAt(steps); !l.IsPaused(); {
		before, start := l.Stats(), time.Now()
		if err := l.Tick(frameTime(before.Frames)); err != nil {
			return nil, err
		}
		ran := int(l.Stats().Steps - before.Steps)
		took[ran] = append(took[ran], time.Since(start))
	}
	return took, nil
}

// measure builds, plays and stops one run.
func measure(name string, size int, steps uint64, mode phases.RuntimeOption) (r result, err error) {
	l, err := build(size, mode)
	if err != nil {
		return r, err
	}
	defer func() { err = errors.Join(err, l.Stop()) }()
	r.took, err = play(l, steps)
	if err != nil {
		return r, err
	}
	r.name, r.size, r.step, r.stats = name, size, l.Settings().FixedDeltaTime, l.Stats()
	r.hash, err = l.Scene().Hash()
	return r, err
}

func check(size int, steps uint64, workers int) error {
	if size < 1 || size > maxParticles || steps < 1 || workers < 0 {
		return errors.New("-size must be from 1 to 100000000, -steps 1 or more, and -workers 0 or more")
	}
	return nil
}

func playInBrowser(address string, size, workers int) error {
	if err := check(size, 1, workers); err != nil {
		return err
	}
	l, err := build(size, phases.WithWorkers(workers))
	if err != nil {
		return err
	}
	return inspect.Run(context.Background(), l, address)
}

func compare(w io.Writer, size int, steps uint64, workers int) error {
	if err := check(size, steps, workers); err != nil {
		return err
	}
	tuned, err := measure("tuned", size, steps, phases.WithWorkers(workers))
	if err != nil {
		return err
	}
	serial, err := measure("serial", size, steps, phases.WithSerial())
	if err != nil {
		return err
	}
	if tuned.hash != serial.hash {
		return fmt.Errorf("the tuned run ended on hash %016x, and the serial one on %016x", tuned.hash, serial.hash)
	}
	_, err = io.WriteString(w, report(serial, tuned))
	return err
}

func main() {
	size := flag.Int("size", 1<<20, "particles")
	steps := flag.Uint64("steps", 300, "fixed steps to run")
	workers := flag.Int("workers", 0, "workers on the tuned path; 0 is one for each core")
	inspecting := flag.Bool("inspect", false, "play it in the browser instead")
	address := flag.String("inspect-addr", "", "play it in the browser at this `address`, such as :8080")
	flag.Parse()

	slog.SetLogLoggerLevel(slog.LevelError) // the stalls are meant, so no warning that we fall behind
	log.SetFlags(0)
	if *inspecting || *address != "" {
		log.Fatal("particles: ", playInBrowser(*address, *size, *workers))
	}
	if err := compare(os.Stdout, *size, *steps, *workers); err != nil {
		log.Fatal("particles: ", err)
	}
}
