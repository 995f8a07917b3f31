//go:build !amd64 || purego

package seed

import arche "github.com/mlange-42/arche/ecs"

// NEON has no 64-bit product, so Go's loop is as fast there.

func vectorEntities([]uint64, keys, []arche.Entity) int { return 0 }

func vectorCells([]uint64, keys, uint64) int { return 0 }
