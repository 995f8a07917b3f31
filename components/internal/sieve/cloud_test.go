package sieve

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestACloudKeepsJustThePointsInReachAndTheirOrder(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	somewhere := func() CloudPoint {
		on := func() int16 { return int16(rng.IntN(CloudRadius) - CloudRadius/2) }
		return CloudPoint{on(), on(), on()}
	}
	within := func(a, b CloudPoint, reach int32) bool {
		x, y, z := int32(a.X-b.X), int32(a.Y-b.Y), int32(a.Z-b.Z)
		return x*x+y*y+z*z <= reach*reach
	}
	var all, part, plain Cloud
	for n := range 100 {
		points, names, backwards := make([]CloudPoint, n), make([]uint32, n), make([]uint32, n)
		for i := range points {
			points[i], names[i], backwards[i] = somewhere(), uint32(i), uint32(n-1-i)
		}
		p, q, wide, reach := somewhere(), somewhere(), rng.Int32N(3*CloudRadius), rng.Int32N(3*CloudRadius)
		want := []uint32{}
		for _, i := range backwards {
			if i != 3 && within(points[i], p, wide) && within(points[i], q, reach) {
				want = append(want, i)
			}
		}
		all.Fill(backwards, points, names)
		part.Narrow(&all, p, wide)
		require.Equal(t, want, part.AppendNear([]uint32{}, q, reach, 3))

		plain.resize(len(all.names))
		xy, z := p.pack()
		plain.end(narrowPlain(&all, &plain, xy, z, wide*wide))
		got := make([]uint32, len(plain.names))
		xy, z = q.pack()
		require.Equal(t, want, got[:nearPlain(&plain, got, xy, z, reach*reach, 3)])
	}
}
