//go:build !purego

package order

import "golang.org/x/sys/cpu"

var canRank = cpu.X86.HasAVX2

// rank gives each of the first len(ranks) keys its place in their order. It compares a key
// with those up to reach before and after it, also beyond both ends, and reach is at least 1.
// It fills whole groups of ranks.
//
//go:noescape
func rank(ranks, keys []uint32, reach int)
