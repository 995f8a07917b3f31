package ecs_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
)

type (
	place struct{ X, Y, Z float64 }
	pace  struct{ X, Y, Z float64 }
)

// BenchmarkSnapshots reports each operation against a copy of the same bytes,
// timed in turn with it. "moved" means that entities came and went before each call.
func BenchmarkSnapshots(b *testing.B) {
	for _, n := range []int{1 << 20, 10 << 20} {
		b.Run(fmt.Sprint(n), func(b *testing.B) { benchmarkSnapshots(b, n) })
	}
}

func benchmarkSnapshots(b *testing.B, n int) {
	s, rng := ecs.NewScene(), rand.New(rand.NewPCG(1, 2))
	ecs.SpawnMany2(s, n, func(_ int, p *place, v *pace) {
		*p, *v = place{rng.Float64(), rng.Float64(), rng.Float64()}, pace{rng.Float64(), rng.Float64(), rng.Float64()}
	})
	places, paces := make([]place, n), make([]pace, n)
	plainCopy := func() {
		ecs.Columns2(s, func(_ ecs.Table, p []place, v []pace) {
			copy(places, p)
			copy(paces, v)
		})
	}
	churn := func() {
		s.Despawn(ecs.Spawn2(s, place{}, pace{}))
	}
	var snap ecs.Snapshot
	ops := []struct {
		name string
		do   func() error
	}{
		{"snapshot", func() error { return s.SnapshotInto(&snap) }},
		{"restore", func() error { return s.Restore(&snap) }},
		{"hash", func() error { _, err := s.Hash(); return err }},
	}
	for _, structure := range []string{"still", "moved"} {
		for _, op := range ops {
			b.Run(structure+"/"+op.name, func(b *testing.B) {
				require.NoError(b, s.SnapshotInto(&snap))
				require.NoError(b, op.do())
				plainCopy()
				var ours, copies []time.Duration
				for b.Loop() {
					if structure == "moved" {
						churn()
					}
					start := time.Now()
					plainCopy()
					between := time.Now()
					require.NoError(b, op.do())
					ours, copies = append(ours, time.Since(between)), append(copies, between.Sub(start))
				}
				slices.Sort(ours)
				slices.Sort(copies)
				median := float64(ours[len(ours)/2])
				b.ReportMetric(median, "ns/op")
				b.ReportMetric(median/float64(copies[len(copies)/2]), "x-copy")
				b.ReportMetric(float64(snap.Size())/float64(n), "B/entity")
			})
		}
	}
}

// BenchmarkRollback is the scene's part of a rollback of 8 steps: a restore, and a
// snapshot after each step. With "churn", an entity comes and one goes in each.
func BenchmarkRollback(b *testing.B) {
	for _, n := range []int{500, 5000} {
		for _, kind := range []string{"still", "churn"} {
			b.Run(fmt.Sprint(n, "/", kind), func(b *testing.B) { benchmarkRollback(b, n, kind == "churn") })
		}
	}
}

func benchmarkRollback(b *testing.B, n int, churn bool) {
	s := ecs.NewScene()
	ecs.SpawnMany2(s, n, func(int, *place, *pace) {})
	ecs.SetResource(s, place{})
	ecs.SetResource(s, pace{})
	var ring [9]ecs.Snapshot
	require.NoError(b, s.SnapshotInto(&ring[0]))
	b.ReportAllocs()
	for b.Loop() {
		err := s.Restore(&ring[0])
		for i := 1; i < len(ring) && err == nil; i++ {
			if churn {
				s.Despawn(ecs.Spawn2(s, place{}, pace{}))
			}
			err = s.SnapshotInto(&ring[i])
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
