// Command peers runs the same work on Tactus, Ark, Arche, arche-model and
// Donburi, checks that all reach the same result, and times them side by side.
//
//	go -C benchmarks/peers run .           # print the table
//	go -C benchmarks/peers run . -write    # and put it, with its chart, in the docs
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"time"
)

// The machine's noise can outlast a whole row, so each row is built and timed in several
// passes, minutes apart.
const passes = 3

func main() {
	only := flag.String("run", "", "measure only the rows whose key matches this regular expression")
	rounds := flag.Int("rounds", 7, "samples for each contender in each of the three passes; 2 or more")
	slice := flag.Duration("slice", 60*time.Millisecond, "the least time that one sample takes")
	write := flag.Bool("write", false, "rewrite the figures in docs/performance.md and README.md, and the chart")
	flag.Parse()
	log.SetFlags(0)
	if err := run(*only, *rounds, *slice, *write); err != nil {
		log.Fatal("peers: ", err)
	}
}

func run(only string, rounds int, slice time.Duration, write bool) error {
	wanted, err := regexp.Compile(only)
	switch {
	case err != nil:
		return fmt.Errorf("-run: %w", err)
	case rounds < 2 || slice <= 0:
		return errors.New("a confidence interval takes -rounds of 2 or more, and a positive -slice")
	case write && only != "":
		return errors.New("-write needs every row, so leave out -run")
	}
	var results []result
	var keys []string
	for _, r := range allRows(1) {
		keys = append(keys, r.key)
		if wanted.MatchString(r.key) {
			results = append(results, result{r, map[string][]float64{}})
		}
	}
	if len(results) == 0 {
		return fmt.Errorf("-run matches none of %v", keys)
	}
	for pass := range passes {
		for _, r := range results {
			if err := r.measure(rounds, slice); err != nil {
				return err
			}
			log.Printf("pass %d of %d: %-10s %s Ark", pass+1, passes, r.key, r.ratio())
		}
	}
	figures := table(results, passes*rounds)
	fmt.Print(figures)
	if !write {
		return nil
	}
	return errors.Join(
		splice("../../docs/performance.md", figures),
		splice("../../README.md", headline(results)),
		os.WriteFile("../../docs/img/peers.svg", []byte(chart(results)), 0o644),
	)
}
