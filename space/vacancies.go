package space

import (
	"math/bits"
	"math/rand/v2"
)

// randomEmpty returns the index of an empty cell, or nowhere. What it draws
// depends only on which cells are empty, and is promised.
func (l *layer) randomEmpty(rng *rand.Rand) int {
	empty := len(l.slots) - l.occupied
	if empty == 0 {
		return nowhere
	}
	for empty > len(l.slots)/8 { // then guessing is quicker than counting
		if index := rng.IntN(len(l.slots)); l.slots[index].count == 0 {
			return index
		}
	}
	v := l.vacancies.Load()
	if v == nil {
		v = countVacancies(l.slots)
		l.vacancies.Store(v) // workers that race here store equal counts
	}
	index, skip := v.find(rng.IntN(empty))
	for ; ; index++ {
		if l.slots[index].count == 0 {
			skip--
			if skip < 0 {
				return index
			}
		}
	}
}

const cellsPerBlock = 32

// vacancies counts the empty cells in each block, as a Fenwick tree. Element 0 is not used.
type vacancies []int32

func countVacancies(slots []slot) *vacancies {
	v := make(vacancies, 1+(len(slots)+cellsPerBlock-1)/cellsPerBlock)
	for i := 1; i < len(v); i++ {
		v[i] += emptyIn(slots, i-1)
		if parent := i + i&-i; parent < len(v) {
			v[parent] += v[i]
		}
	}
	return &v
}

func emptyIn(slots []slot, block int) (n int32) {
	for _, s := range slots[block*cellsPerBlock : min((block+1)*cellsPerBlock, len(slots))] {
		if s.count == 0 {
			n++
		}
	}
	return n
}

// recount brings the count of a cell's block up to date.
func (v vacancies) recount(slots []slot, index int) {
	i := index/cellsPerBlock + 1
	counted := v[i]
	for child := i - 1; child > i-i&-i; child -= child & -child {
		counted -= v[child]
	}
	v.add(index, int(emptyIn(slots, i-1)-counted))
}

func (v vacancies) add(index, change int) {
	for i := index/cellsPerBlock + 1; i < len(v); i += i & -i {
		v[i] += int32(change)
	}
}

// find returns the first cell of the block that has empty cell number n, and
// how many empty cells of that block come before it.
func (v vacancies) find(n int) (index, skip int) {
	block := 0
	for stride := 1 << bits.Len(uint(len(v))); stride > 0; stride /= 2 {
		if next := block + stride; next < len(v) && int(v[next]) <= n {
			block, n = next, n-int(v[next])
		}
	}
	return block * cellsPerBlock, n
}
