// Arena is a headless battle of 50,000 units in about twenty systems. It prints
// the losses as CSV, and then where the time went. The game is in internal/battle.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"text/tabwriter"
	"time"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/examples/arena/internal/battle"
	"github.com/tactus/tactus/inspect"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/sample"
)

func main() {
	p := battle.Defaults
	flag.IntVar(&p.Units, "units", p.Units, "number of units, on both sides together")
	flag.Float64Var(&p.Sight, "sight", p.Sight, "how far a unit sees and shoots")
	steps := flag.Int("steps", 500, "steps to run, unless a side gives up first")
	seed := flag.Uint64("seed", 1, "random seed")
	workers := flag.Int("workers", 0, "number of workers; 0 for one on each core")
	inspecting := flag.Bool("inspect", false, "play it in the browser instead")
	address := flag.String("inspect-addr", "", "play it in the browser at this `address`, such as :8080")
	flag.Parse()

	rt := phases.NewSceneRuntime(phases.WithSeed(*seed), phases.WithWorkers(*workers))
	if *inspecting || *address != "" {
		log.Fatal(play(rt, p, *address))
	}
	if err := run(os.Stdout, rt, p, *steps); err != nil {
		log.Fatal(err)
	}
	if err := report(os.Stderr, rt.Profile()); err != nil {
		log.Fatal(err)
	}
}

var columns = []sample.Column{
	sample.Value("units", func(s *ecs.Scene) int { return ecs.Resource[battle.Census](s).Units }),
	sample.Count("shots", ecs.With[battle.Shot]()),
	sample.Value("red losses", func(s *ecs.Scene) int { return ecs.Resource[battle.Score](s).Losses[battle.Red] }),
	sample.Value("blue losses", func(s *ecs.Scene) int { return ecs.Resource[battle.Score](s).Losses[battle.Blue] }),
}

func run(csv io.Writer, rt *phases.SceneRuntime, p battle.Params, steps int) error {
	if err := sample.Write(csv, rt, 50, columns...); err != nil {
		return err
	}
	l, err := battle.Start(p, rt, battle.Steps())
	if err != nil {
		return err
	}
	rt.SetProfiling(true)
	return errors.Join(l.Advance(context.Background(), steps), l.Stop())
}

func play(rt *phases.SceneRuntime, p battle.Params, address string) error {
	if err := sample.Write(io.Discard, rt, 0, columns...); err != nil {
		return err
	}
	l, err := battle.Start(p, rt, battle.Steps())
	if err != nil {
		return err
	}
	return inspect.Run(context.Background(), l, address)
}

func report(w io.Writer, p phases.Profile) error {
	table := "\nsystem\tkind\ttime\ton workers\n"
	for _, s := range p.Systems {
		if s.Calls > 0 {
			table += fmt.Sprintf("%s\t%s\t%v\t%.0f%%\n", s.Name, s.Kind, s.Time.Round(100*time.Microsecond), 100*float64(s.WorkerTime)/float64(max(s.Time, 1)))
		}
	}
	table += fmt.Sprintf("all\t\t%v\t%.1f%%\n", p.Time.Round(time.Millisecond), 100*p.WorkerShare())
	aligned := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	_, err := io.WriteString(aligned, table)
	return errors.Join(err, aligned.Flush())
}
