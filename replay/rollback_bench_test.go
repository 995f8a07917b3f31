package replay_test

import (
	"fmt"
	"testing"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/phases"
)

type terrain struct{ Tiles []byte }

// rollingBack returns a frame of one step that first rolls back as far as depth says,
// among so many moving entities.
func rollingBack(b *testing.B, entities int, depth func(frame uint64) uint64, fill func(s *ecs.Scene)) func() error {
	l := started(b, func(s *ecs.Scene, rt *phases.SceneRuntime) {
		ecs.SpawnMany2(s, entities, func(i int, _ *components.Position, v *components.Velocity) { v.X = float64(i) })
		ecs.SetResource(s, spot{})
		fill(s)
		rt.Add(phases.FixedUpdate, "push", phases.On(func(c *phases.Context, p push) error {
			ecs.Resource[spot](c.Scene).X += float64(p.Force)
			return nil
		}))
		rt.Add(phases.FixedUpdate, "move", components.Move())
	})
	h, now := historyOf(b, l, 8), uint64(0)
	return func() error {
		if err := h.SendAt(now-min(now, depth(now)), push{1}); err != nil {
			return err
		}
		now++
		return l.Tick(step)
	}
}

func eight(uint64) uint64 { return 8 }

// BenchmarkRollback times a frame that rolls back 8 steps, and one that rolls back 1 to 8.
func BenchmarkRollback(b *testing.B) {
	for _, entities := range []int{500, 5000} {
		for i, depth := range []func(uint64) uint64{eight, func(frame uint64) uint64 { return frame*5%8 + 1 }} {
			b.Run(fmt.Sprint(entities, []string{"/eight", "/mixed"}[i]), func(b *testing.B) {
				frame := rollingBack(b, entities, depth, func(*ecs.Scene) {})
				b.ReportAllocs()
				for b.Loop() {
					if err := frame(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

// BenchmarkFrozenMap reports what a frozen map of 1 MiB multiplies a rollback's time by.
func BenchmarkFrozenMap(b *testing.B) {
	for _, entities := range []int{500, 5000} {
		b.Run(fmt.Sprint(entities), func(b *testing.B) {
			t := inTurn(b, rollingBack(b, entities, eight, func(*ecs.Scene) {}), rollingBack(b, entities, eight, func(s *ecs.Scene) {
				ecs.SetResource(s, terrain{make([]byte, 1<<20)})
				ecs.Freeze[terrain](s)
			}))
			b.ReportMetric(t[1], "ns/op")
			b.ReportMetric(t[1]/t[0], "x-no-map")
		})
	}
}
