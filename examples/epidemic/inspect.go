package main

import (
	"context"
	"flag"
	"io"
	"strconv"

	"github.com/tactus/tactus/inspect"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/sample"
)

// The flags stand in a file of their own, which the tutorial can do without. Each
// acts as it is parsed, so -inspect looks for an address among the flags after it.
func init() {
	flag.BoolFunc("inspect", "play one outbreak in the browser instead", func(value string) error {
		if wanted, err := strconv.ParseBool(value); !wanted {
			return err
		}
		if err := flag.CommandLine.Parse(flag.Args()); err != nil {
			return err
		}
		return play("")
	})
	flag.Func("inspect-addr", "play it in the browser at this `address`, such as :8080", play)
}

// play shows one outbreak in the browser, until the program is interrupted.
func play(address string) error {
	rt := phases.NewSceneRuntime(phases.WithSeed(1))
	if err := sample.Write(io.Discard, rt, 0, columns...); err != nil { // the page charts them
		return err
	}
	l, err := model(base, rt)
	if err != nil {
		return err
	}
	return inspect.Run(context.Background(), l, address)
}
