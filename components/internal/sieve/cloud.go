package sieve

import "slices"

// CloudRadius is the most units that a point of a [Cloud] may be from the origin.
const CloudRadius = 1 << 12

// Cloud is points in any order, each with a name.
type Cloud struct {
	xy, z []uint32 // as in a Sieve; both are filled up to a whole group with points out of all reach
	names []uint32
}

// CloudPoint is a point of a [Cloud].
type CloudPoint struct{ X, Y, Z int16 }

// Fill makes the cloud the points at the given indexes, each with the name at that index.
func (c *Cloud) Fill(indexes []uint32, points []CloudPoint, names []uint32) {
	c.resize(len(indexes))
	xy, z, named := c.xy[:len(indexes)], c.z[:len(indexes)], c.names[:len(indexes)]
	names = names[:len(points)]
	for i, at := range indexes {
		xy[i], z[i] = points[at].pack()
		named[i] = names[at]
	}
	c.end(len(indexes))
}

// Narrow makes the cloud those points of another that are at most reach from p, in their order.
// p is at most CloudRadius from the origin, and reach at most three times that.
func (c *Cloud) Narrow(from *Cloud, p CloudPoint, reach int32) {
	c.resize(len(from.names))
	xy, z := p.pack()
	c.end(narrow(from, c, xy, z, reach*reach))
}

func (p CloudPoint) pack() (xy, z uint32) { return Pair(int64(p.X), int64(p.Y)), uint32(uint16(p.Z)) }

func (c *Cloud) resize(points int) {
	n := points + lanes
	c.xy, c.z, c.names = slices.Grow(c.xy[:0], n)[:n], slices.Grow(c.z[:0], n)[:n], slices.Grow(c.names[:0], n)[:n]
}

// end leaves the cloud its first points, and fills up their last group.
func (c *Cloud) end(points int) {
	const far = 6 * CloudRadius // out of all reach, and no difference from it overflows
	*(*[lanes]uint32)(c.xy[points:]), *(*[lanes]uint32)(c.z[points:]) = [lanes]uint32{}, [lanes]uint32{far, far, far, far, far, far, far, far}
	n := max(lanes, (points+lanes-1)&^(lanes-1))
	c.xy, c.z, c.names = c.xy[:n], c.z[:n], c.names[:n]
}

// AppendNear appends the names of the points at most reach from p, in the cloud's order, but
// for one name. p and reach are limited as for Narrow.
func (c *Cloud) AppendNear(dst []uint32, p CloudPoint, reach int32, but uint32) []uint32 {
	dst = slices.Grow(dst, len(c.names))
	xy, z := p.pack()
	return dst[:len(dst)+near(c, dst[len(dst):cap(dst)], xy, z, reach*reach, but)]
}

// nearPlain is near for any processor.
func nearPlain(c *Cloud, dst []uint32, xy, z uint32, limit int32, but uint32) (n int) {
	for i, name := range c.names {
		dst[n] = name
		sum := c.distance2(i, xy, z)
		if name == but {
			sum = limit + 1
		}
		if sum <= limit {
			n++
		}
	}
	return n
}

// narrowPlain is narrow for any processor.
func narrowPlain(c, dst *Cloud, xy, z uint32, limit int32) (n int) {
	for i, name := range c.names {
		dst.xy[n], dst.z[n], dst.names[n] = c.xy[i], c.z[i], name
		if c.distance2(i, xy, z) <= limit {
			n++
		}
	}
	return n
}

func (c *Cloud) distance2(i int, xy, z uint32) int32 {
	return square(uint16(c.xy[i]-xy)) + square(uint16(c.xy[i]>>16-xy>>16)) + square(uint16(c.z[i]-z))
}
