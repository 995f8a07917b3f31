// This program prints whether a twin gives what its func does. A test edits what the twin was made from.
package main

import (
	"fmt"
	"slices"

	"example.com/game/geom"
)

func main() {
	plain, vec := make([]row, 40), make([]row, 40)
	p := geom.NewParams(40)
	shift(p, plain)
	shiftVec(p, vec)
	fmt.Println(slices.Equal(plain, vec))
}
