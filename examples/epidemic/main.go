// Epidemic asks how many people must be vaccinated to stop an outbreak.
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"os"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/plot"
	"github.com/tactus/tactus/sample"
	"github.com/tactus/tactus/sweep"
)

var base = Params{People: 2000, SickDays: 5, R0: 2.5}

var columns = []sample.Column{
	sample.Count("sick", ecs.With[Sick]()),
	sample.Count("recovered", ecs.With[Recovered]()),
}

// once follows a single outbreak, week by week.
func once() error {
	rt := phases.NewSceneRuntime(phases.WithSeed(1))
	if err := sample.Write(os.Stdout, rt, 7, columns...); err != nil {
		return err
	}
	l, err := model(base, rt)
	if err != nil {
		return err
	}
	return errors.Join(l.Advance(context.Background(), 1000), l.Stop())
}

var experiment = sweep.Sweep[Params]{
	Model: model,
	Grid: sweep.Product(base,
		sweep.Vary(func(p *Params, v float64) { p.R0 = v }, 1.5, 2.5, 4),
		sweep.Vary(func(p *Params, v float64) { p.Vaccinated = v }, 0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9),
	),
	Seeds:   40,
	Steps:   1000,
	Columns: columns,
}

func draw(results, picture string) error {
	chart := plot.Chart{Title: "The size of an outbreak", XLabel: "Share vaccinated", YLabel: "People who fell ill"}
	return chart.Sweep(results, picture, "vaccinated", "recovered")
}

func main() {
	single := flag.Bool("once", false, "print one outbreak instead of running the sweep")
	picture := flag.String("plot", "", "also draw the results in this PNG or SVG `file`")
	flags := sweep.NewFlags(flag.CommandLine)
	flag.Parse()

	var err error
	if *single {
		err = once()
	} else {
		err = experiment.Main(flags)
	}
	if err == nil && !*single && *picture != "" {
		err = draw(flag.Lookup("out").Value.String(), *picture)
	}
	if err != nil {
		log.Fatal(err)
	}
}
