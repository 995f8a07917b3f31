// Sugar writes a checkpoint and its hash into the folder testdata. Its test loads
// them: Go spells the types of package main otherwise there than in the program.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
	"github.com/tactus/tactus/space"
)

type (
	sugar        float64
	ground       struct{}
	stock[T any] struct{ Of T }
)

func start(amount sugar) (*loop.RuntimeLoop, error) {
	scene, lattice := ecs.NewScene(), space.Lattice{Width: 3, Height: 2}
	field, err := space.AddField[sugar](scene, lattice)
	if err != nil {
		return nil, err
	}
	field.Values()[4] = amount
	// One of these sorts between the two spellings of the field's name.
	_, errInt := space.AddField[int](scene, lattice)
	_, errGrid := space.AddGrid[ground](scene, lattice, 0)
	scene.Spawn(stock[sugar]{amount}, stock[int]{1})
	l := loop.New(phases.NewSceneRuntime(), loop.DefaultSettings())
	return l, errors.Join(errInt, errGrid, l.Start(scene))
}

func write() error {
	l, err := start(7)
	if err != nil {
		return err
	}
	hash, err := l.Scene().Hash()
	return errors.Join(err, replay.Save("testdata/sugar.checkpoint", l), os.WriteFile("testdata/sugar.hash", fmt.Append(nil, hash), 0o600))
}

func main() {
	if err := write(); err != nil {
		log.Fatal(err)
	}
}
