package stochastic

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/quantile"
	"github.com/tactus/tactus/internal/seed"
	"github.com/tactus/tactus/internal/sidebyside"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/random"
	"github.com/tactus/tactus/space"
	"github.com/tactus/tactus/vec/twin"
)

// model is one loop in its three forms in Go.
type model struct {
	name                   string
	populate               func(s *ecs.Scene, rows int)
	rand, streams, twinned []phases.System // the systems of a step

	// byHand runs the twin without a runtime, with the keys that the C program takes, and returns the rows.
	byHand func(rows, steps int) any
}

func ofRows[T any](name string, withRand func(*phases.Rows, []T), plain, vec func([]random.Stream, []T)) model {
	system := func(f func([]random.Stream, []T)) []phases.System {
		return []phases.System{phases.Rows1(func(r *phases.Rows, rows []T) { f(r.Streams(), rows) })}
	}
	return model{
		name, func(s *ecs.Scene, rows int) { ecs.SpawnMany1(s, rows, func(int, *T) {}) },
		[]phases.System{phases.Rows1(withRand)}, system(plain), system(vec),
		func(n, steps int) any {
			rng, rows := make([]random.Stream, 1+n), make([]T, n)
			for step := range steps {
				seed.Cells(rng, uint64(step), 0) // as for the entities from 1 on
				vec(rng[1:], rows)
			}
			return rows
		},
	}
}

func ofSpins() model {
	halves := func(f func(line *space.Line, first int, next, up, mid, down []spin)) (systems []phases.System) {
		for half := range 2 {
			systems = append(systems, space.Stencil(func(line *space.Line, next, up, mid, down []spin) {
				f(line, (line.Y+half)%2, next, up, mid, down)
			}))
		}
		return systems
	}
	withStreams := func(f func(rng []random.Stream, first int, next, up, mid, down []spin)) []phases.System {
		return halves(func(line *space.Line, first int, next, up, mid, down []spin) {
			f(line.Streams(), first, next, up, mid, down)
		})
	}
	withRand := halves(func(line *space.Line, first int, next, up, mid, down []spin) {
		rng := line.Rand()
		for x := first; x < len(next); x += 2 {
			if flips(next[x]*(up[x+1]+mid[x]+mid[x+2]+down[x+1]), rng.Float64()) {
				next[x] = -next[x]
			}
		}
	})
	populate := func(s *ecs.Scene, cells int) {
		side := int(math.Sqrt(float64(cells)))
		field, _ := space.AddField[spin](s, space.Lattice{Width: side, Height: side, WrapX: true, WrapY: true})
		copy(field.Values(), slices.Repeat([]spin{1}, cells))
	}
	return model{"ising", populate, withRand, withStreams(ising), withStreams(isingVec), isingByHand}
}

func isingByHand(cells, steps int) any {
	side, spins := int(math.Sqrt(float64(cells))), slices.Repeat([]spin{1}, cells)
	row := func(y int) []spin { return spins[(y+side)%side*side:][:side] }
	padded := func(y int) []spin { return slices.Concat(row(y)[side-1:], row(y), row(y)[:1]) }
	rng := make([]random.Stream, side)
	for half := range 2 * steps {
		for y := range side {
			seed.Cells(rng, uint64(half), y)
			isingVec(rng, (y+half)%2, row(y), padded(y-1), padded(y), padded(y+1))
		}
	}
	return spins
}

var models = []model{
	ofRows("walk", func(r *phases.Rows, p []position) {
		for i := range p {
			p[i].X += r.Rand(i).Float64() - 0.5
		}
	}, walk, walkVec),
	ofRows("infection", func(r *phases.Rows, h []health) {
		for i := range h {
			h[i].catch(r.Rand(i).Float64())
		}
	}, infection, infectionVec),
	ofRows("langevin", func(r *phases.Rows, p []particle) {
		for i := range p {
			rng := r.Rand(i)
			p[i].jostle(components.Vec3{X: rng.NormFloat64(), Y: rng.NormFloat64(), Z: rng.NormFloat64()})
		}
	}, langevin, langevinVec),
	ofSpins(),
}

// compile builds the C loops for the instructions that the twins use here.
func compile(tb testing.TB) (program string) {
	isa := map[int][]string{32: {"-march=native", "-mno-avx512f"}, 64: {"-march=native", "-mprefer-vector-width=512"}}[twin.Width()]
	if _, err := exec.LookPath("gcc"); err != nil || isa == nil || runtime.GOOS != "linux" {
		tb.Skip("needs gcc on Linux, and AVX2")
	}
	program = filepath.Join(tb.TempDir(), "models")
	args := append(isa, "-O3", "-ffp-contract=off", "-fno-math-errno", "-fno-trapping-math", "-o", program, "testdata/models.c", "-lm") //nolint:gocritic // the flags are used once
	out, err := exec.Command("gcc", args...).CombinedOutput()
	require.NoError(tb, err, "%s", out)
	return program
}

func bytesOf(tb testing.TB, data any) []byte {
	encoded, err := binary.Append(nil, binary.NativeEndian, data)
	require.NoError(tb, err)
	return encoded
}

// inC returns the nanoseconds of a burst in C, and the rows after one.
func (m model) inC(tb testing.TB, program string, rows, steps int) (float64, []byte) {
	cmd := exec.Command(program, m.name, fmt.Sprint(rows), fmt.Sprint(steps))
	cmd.Stdin = bytes.NewReader(bytesOf(tb, &quantile.Normal))
	out, err := cmd.Output()
	require.NoError(tb, err)
	return float64(binary.NativeEndian.Uint64(out)), out[8:]
}

func TestTheLoopsInCGiveTheBitsOfTheTwins(t *testing.T) {
	if testing.Short() {
		t.Skip("runs gcc")
	}
	program := compile(t)
	for _, m := range models {
		_, want := m.inC(t, program, 1024, 3)
		assert.True(t, bytes.Equal(want, bytesOf(t, m.byHand(1024, 3))), m.name)
		assert.False(t, bytes.Equal(want, bytesOf(t, m.byHand(1024, 2))), "%s does nothing", m.name)
	}
}

func TestTheTwinOfNormalHasTheTailsOfItsFunc(t *testing.T) {
	const rows = 100_000
	run := func(f func([]random.Stream, []particle)) ([]particle, []random.Stream) {
		p, rng := make([]particle, rows), make([]random.Stream, rows)
		seed.Cells(rng, 1, 0)
		f(rng, p)
		return p, rng
	}
	want, wantStreams := run(langevin)
	got, gotStreams := run(langevinVec)
	assert.True(t, slices.Equal(want, got) && slices.Equal(wantStreams, gotStreams))
	assert.True(t, slices.ContainsFunc(got, func(p particle) bool {
		v := p.Velocity
		return max(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)) > quantile.Tail*math.Sqrt(2*friction*heat*dt)
	}), "no draw reached a tail")
}

// runner returns a func that runs bursts of the systems on one worker.
func (m model) runner(b *testing.B, rows, burst int, systems []phases.System) func(steps int) {
	scene, rt := ecs.NewScene(), phases.NewSceneRuntime(phases.WithWorkers(1))
	m.populate(scene, rows)
	for i, system := range systems {
		rt.Add(phases.FixedUpdate, fmt.Sprint(m.name, i), system)
	}
	l := loop.New(rt, loop.DefaultSettings())
	require.NoError(b, l.Start(scene))
	b.Cleanup(func() { require.NoError(b, l.Stop()) })
	return func(steps int) {
		for range steps / burst {
			require.NoError(b, l.Advance(b.Context(), burst))
		}
	}
}

// BenchmarkDraws runs each model on a million rows and one core, in bursts and step by
// step. It reports the nanoseconds for a row and a step, with the seeding, and the ratios.
// C counts at its best. For AVX2 on a processor that has more, set GODEBUG=cpu.avx512f=off.
func BenchmarkDraws(b *testing.B) {
	const rows = 1 << 20
	program := compile(b)
	for _, m := range models {
		for _, burst := range []int{4, 1} {
			b.Run(fmt.Sprintf("%s/burst=%d", m.name, burst), func(b *testing.B) {
				before, _ := m.inC(b, program, rows, burst)
				times := sidebyside.Run(b, 2*burst, burst,
					m.runner(b, rows, burst, m.rand), m.runner(b, rows, burst, m.streams), m.runner(b, rows, burst, m.twinned))
				after, _ := m.inC(b, program, rows, burst)
				c := min(before, after) / float64(burst)
				for i, form := range []string{"Rand", "Streams", "twin"} {
					b.ReportMetric(times.Median(i)/rows, "ns-"+form)
				}
				b.ReportMetric(c/rows, "ns-C")
				b.ReportMetric(times.Ratio(0, 1), "Streams-x-Rand")
				b.ReportMetric(times.Ratio(0, 2), "twin-x-Rand")
				b.ReportMetric(c/slices.Min(times[2]), "twin-x-C")
			})
		}
	}
}
