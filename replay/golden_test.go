package replay_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
)

// goldenHash is the same on every platform; .ci/platforms runs four. If it
// changes, users' recordings no longer play.
const goldenHash = "f3a7d0d2198c69aa"

func TestGoldenHash(t *testing.T) {
	// Processors make different NaNs, and pad and order bytes differently.
	type oddments struct {
		Alive     bool
		Count     int
		Ratio     float32
		Undefined float64
		Name      string
		Counts    map[string]uint16
	}
	for _, mode := range []phases.RuntimeOption{phases.WithSerial(), phases.WithWorkers(3)} {
		rt := phases.NewSceneRuntime(mode, phases.WithSeed(42))
		rt.AddFunc(phases.Startup, "scatter", func(c *phases.Context) error {
			rng := c.Rand()
			ecs.SpawnMany2(c.Scene, 12_345, func(_ int, p *components.Position, v *components.Velocity) {
				*p = components.Position{X: rng.Float64(), Y: rng.Float64(), Z: rng.Float64()}
				*v = components.Velocity{X: float64(rng.IntN(19) - 9), Y: rng.Float64()}
			})
			return nil
		})
		rt.Add(phases.FixedUpdate, "accelerate", components.Accelerate(components.Vec3{Y: -9.81}, 0.3))
		rt.Add(phases.FixedUpdate, "move", components.Move())
		rt.Add(phases.FixedUpdate, "bounce", components.Bounce(components.Box{Max: components.Vec3{X: 1, Y: 1, Z: 1}}))
		rt.Add(phases.FixedUpdate, "jostle", phases.Rows1(func(r *phases.Rows, v []components.Velocity) {
			for i := range v {
				v[i].Z = r.Rand(i).Float64()
				if v[i].Z < 0.01 {
					r.Despawn(i)
				}
			}
		}), phases.Every(7))
		rt.AddFunc(phases.FixedUpdate, "oddments", func(c *phases.Context) error {
			n := c.Rand().IntN(1000)
			c.Scene.Spawn(oddments{true, -n, float32(n) / 7, math.Inf(1) * float64(n/1000), fmt.Sprint(n), map[string]uint16{"a": 1, "b": uint16(n)}})
			return nil
		}, phases.Every(10))

		l := loop.New(rt, loop.DefaultSettings())
		require.NoError(t, l.Start(ecs.NewScene()))
		require.NoError(t, l.SetTimeScale(1.1))
		for frame := range 40 {
			require.NoError(t, l.Tick(time.Duration(frame*37%90)*time.Millisecond))
		}
		require.NoError(t, l.Stop())
		require.Equal(t, goldenHash, fmt.Sprintf("%016x", outcomeOf(t, l).Hash))
	}
}
