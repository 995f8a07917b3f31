//go:build !purego

package seed

import (
	arche "github.com/mlange-42/arche/ecs"
	"golang.org/x/sys/cpu"
)

// block is the streams that the assembly seeds at a time.
const block = 8

// vectorEntities seeds the first streams, and returns how many.
func vectorEntities(states []uint64, k keys, entities []arche.Entity) int {
	n := len(states) &^ (block - 1)
	switch {
	case n == 0 || !cpu.X86.HasAVX2:
		return 0
	case cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ:
		entitiesAVX512(&states[0], &entities[0], n, multiplier, k.before, k.after)
	default:
		entitiesAVX2(&states[0], &entities[0], n, multiplier, k.before, k.after)
	}
	return n
}

// vectorCells seeds the first streams, whose ids count up from first, and returns how many.
func vectorCells(states []uint64, k keys, first uint64) int {
	n := len(states) &^ (block - 1)
	if n == 0 || !cpu.X86.HasAVX2 {
		return 0
	}
	cellsAVX2(&states[0], n, multiplier, first*multiplier+k.before, k.after)
	return n
}

//go:noescape
func entitiesAVX2(states *uint64, entities *arche.Entity, n int, factor, before, after uint64)

//go:noescape
func entitiesAVX512(states *uint64, entities *arche.Entity, n int, factor, before, after uint64)

//go:noescape
func cellsAVX2(states *uint64, n int, step, start, after uint64)
