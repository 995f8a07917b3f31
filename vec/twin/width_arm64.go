//go:build !purego && !race

package twin

const width = 16 // every arm64 processor has NEON
