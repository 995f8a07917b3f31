// Command draws writes random bits without end, for a battery of tests to read:
//
//	go run ./random/internal/draws entities | dieharder -g 200 -a
//
// Its argument says what follows one another: the draws of one "stream", or the first
// draws of successive "entities", "steps" or "seeds".
package main

import (
	"encoding/binary"
	"log"
	"os"

	"github.com/tactus/tactus/internal/exec"
	"github.com/tactus/tactus/internal/seed"
	"github.com/tactus/tactus/random"
)

func main() {
	var system exec.Owner
	system.Init("walk", 0, "")
	// The entity with an id and a generation has the stream of the cell (id, generation).
	const ids = 1 << 22
	streams := make([]random.Stream, ids)
	first := func(key uint64) uint64 {
		seed.Cells(streams[:2], key, 0)
		return streams[1].Uint64()
	}
	one := random.New(1)
	orders := map[string]func(n uint64) uint64{
		"stream": func(uint64) uint64 { return one.Uint64() },
		"steps":  func(n uint64) uint64 { return first(system.Key(1, n)) },
		"seeds":  func(n uint64) uint64 { return first(system.Key(n, 1)) },
		"entities": func(n uint64) uint64 {
			generation, id := n/ids, n%ids
			if id == 0 {
				seed.Cells(streams, system.Key(1, 1), int(generation))
			}
			return streams[id].Uint64()
		},
	}
	if len(os.Args) != 2 || orders[os.Args[1]] == nil {
		log.Fatal("usage: draws stream|entities|steps|seeds")
	}
	draw, buffer := orders[os.Args[1]], make([]byte, 0, 1<<16)
	for n := uint64(0); ; n++ {
		buffer = binary.LittleEndian.AppendUint64(buffer, draw(n))
		if len(buffer) < cap(buffer) {
			continue
		}
		if _, err := os.Stdout.Write(buffer); err != nil {
			log.Fatal(err)
		}
		buffer = buffer[:0]
	}
}
