package components

import "github.com/tactus/tactus/ecs"

// scratch returns the scene's resource of type R, which embeds [ecs.Transient] and
// is kept only to spare allocations. The first call makes it.
func scratch[R any](s *ecs.Scene) *R {
	if r := ecs.Resource[R](s); r != nil {
		return r
	}
	ecs.SetResource(s, *new(R))
	return ecs.Resource[R](s)
}

// resized returns a slice of length n with any contents, in the array of s if that is large enough.
func resized[E any](s []E, n int) []E {
	if n > cap(s) {
		return make([]E, n, n+n/8)
	}
	return s[:n]
}

// one counts a condition without a branch.
func one(b bool) int {
	if b {
		return 1
	}
	return 0
}
