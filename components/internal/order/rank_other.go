//go:build !amd64 || purego

package order

const canRank = false

func rank(_, _ []uint32, _ int) { panic("order: ranking needs AVX2") }
