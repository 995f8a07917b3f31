package sieve

import "slices"

// CloudRadius is the most units that a point of a [Cloud] may be from the origin.
const CloudRadius = 1 << 13

// Cloud is points in any order, each with a name.
type Cloud struct {
	xy, z []uint32 // as in a Sieve; both are filled up to a whole group with points out of all reach
	names []uint32
}

// CloudPoint is a point of a [Cloud].
type CloudPoint struct{ X, Y, Z int16 }

// Fill makes the cloud the points at the given indexes, each with the name at that index.
func (c *Cloud) Fill(indexes []uint32, points []CloudPoint, names []uint32) {
	n := (len(indexes) + lanes) &^ (lanes - 1)
	c.xy, c.z, c.names = slices.Grow(c.xy[:0], n)[:n], slices.Grow(c.z[:0], n)[:n], slices.Grow(c.names[:0], n)[:n]
	xy, z, named := c.xy[:len(indexes)], c.z[:len(indexes)], c.names[:len(indexes)]
	names = names[:len(points)]
	for i, at := range indexes {
		p := points[at]
		xy[i], z[i], named[i] = Pair(int64(p.X), int64(p.Y)), uint32(uint16(p.Z)), names[at]
	}
	for i := len(indexes); i < n; i++ {
		c.xy[i], c.z[i] = 0, 3*CloudRadius-CloudRadius/2
	}
}

// AppendNear appends the names of the points at most reach from p, in the cloud's order, but
// for one name. Neither reach nor p's distance from the origin is more than CloudRadius.
func (c *Cloud) AppendNear(dst []uint32, p CloudPoint, reach int32, but uint32) []uint32 {
	dst = slices.Grow(dst, len(c.names))
	return dst[:len(dst)+near(c, dst[len(dst):cap(dst)], Pair(int64(p.X), int64(p.Y)), uint32(uint16(p.Z)), reach*reach, but)]
}

// nearPlain is near for any processor.
func nearPlain(c *Cloud, dst []uint32, xy, z uint32, limit int32, but uint32) (n int) {
	for i, name := range c.names {
		dst[n] = name
		sum := square(uint16(c.xy[i]-xy)) + square(uint16(c.xy[i]>>16-xy>>16)) + square(uint16(c.z[i]-z))
		if name == but {
			sum = limit + 1
		}
		if sum <= limit {
			n++
		}
	}
	return n
}
