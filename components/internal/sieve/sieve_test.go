package sieve

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	_ "github.com/tactus/tactus/internal/testseed"
)

func TestBothTwinsPassWhatIsInReachAndInTheBlock(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const side, width = 5, 5 << Shift
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		flat, crowd := rapid.Bool().Draw(t, "flat"), rapid.SampledFrom([]int{1, 3, 40}).Draw(t, "crowd")
		somewhere := func() Point {
			p := Point{rng.Int64N(width), rng.Int64N(width), rng.Int64N(width)}
			if flat {
				p.Z = 0
			}
			return p
		}
		starts := make([]uint32, side*side*side+1)
		for cell := range starts[1:] {
			starts[cell+1] = starts[cell] + rng.Uint32N(uint32(crowd))
		}
		points := make([]Point, starts[len(starts)-1])
		axes := [3]Axis{{0, width, side}, {0, width, side}, {0, width, side}}
		if flat {
			axes[2].Max = 0
		}
		s := New(axes, 1<<Shift)
		s.Reset(starts, len(points))
		for i := range points {
			points[i] = somewhere()
			xy, z := s.Points(i, i+1)
			xy[0] = Pair(points[i].X, points[i].Y)
			if !flat {
				z[0] = uint16(points[i].Z)
			}
		}

		span := func() Span { a, b := rng.IntN(side), rng.IntN(side); return Span{min(a, b), max(a, b)} }
		centre, reach, x, y, z := somewhere(), rng.Int64N(2*width), span(), span(), span()
		var want []uint32
		for layer := z.First; layer <= z.Last; layer++ {
			for row := y.First; row <= y.Last; row++ {
				cell := (layer*side + row) * side
				for i := starts[cell+x.First]; i < starts[cell+x.Last+1]; i++ {
					dx, dy, dz := points[i].X-centre.X, points[i].Y-centre.Y, points[i].Z-centre.Z
					if dx*dx+dy*dy+dz*dz <= reach*reach {
						want = append(want, i)
					}
				}
			}
		}
		for _, twin := range []func(*Sieve, *Scan) int{Next, nextPlain} {
			var scan Scan
			var got []uint32
			scan.Aim(centre, reach)
			for scan.Cover(&s, x, y, z); !scan.Done(); {
				got = append(got, scan.Found[:twin(&s, &scan)]...)
			}
			require.Equal(t, want, got)
		}

		radius := rapid.SampledFrom([]float64{0, 100, 1000, 2048, 1e9, -1, math.NaN()}).Draw(t, "radius")
		var scans [2]Scan
		var found [2][]uint32
		for i, begin := range []func(*Sieve, *Scan, float64, float64, float64, float64) int{Begin, beginPlain} {
			scan := &scans[i]
			if n := begin(&s, scan, float64(centre.X), float64(centre.Y), float64(centre.Z), radius); n >= 0 {
				for found[i] = append([]uint32{}, scan.Found[:n]...); !scan.Done(); {
					found[i] = append(found[i], scan.Found[:Next(&s, scan)]...)
				}
			}
		}
		require.Equal(t, found[1], found[0])
		if found[0] != nil {
			require.Equal(t, scans[1].From[:3], scans[0].From[:3])
		}
	})
}
