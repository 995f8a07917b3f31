package random_test

import (
	"fmt"

	"github.com/tactus/tactus/random"
)

// A component may hold a stream of its own, which is then saved and rolled back with it.
func ExampleStream() {
	type Gambler struct{ Dice random.Stream }
	gambler := Gambler{Dice: random.New(7)}
	saved := gambler
	fmt.Println(1+gambler.Dice.IntN(6), 1+gambler.Dice.IntN(6), 1+saved.Dice.IntN(6))
	// Output: 5 4 5
}
