package ecs_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/sidebyside"
)

func TestAHubsHeirHasOnlyItsOwnLinks(t *testing.T) {
	s := ecs.NewScene()
	others := spawnN(s, 40)
	hub := func(lost int) ecs.Entity {
		e := s.Spawn()
		for _, other := range others {
			ecs.Link(s, e, other, knows{})
		}
		for _, other := range others[:lost] {
			ecs.Unlink[knows](s, e, other)
		}
		return e
	}
	first := hub(5)
	s.Despawn(first)
	heir := hub(1)
	require.Equal(t, first.ID(), heir.ID())
	require.Equal(t, others[1:], ends(ecs.Targets[knows](s, heir)))
}

func TestLinksBetweenHubsBehaveAsAPlainListOfThem(t *testing.T) {
	const hubs, leaves = 6, 400
	s, rng := ecs.NewScene(), rand.New(rand.NewPCG(1, 2))
	all := spawnN(s, hubs+leaves)
	targets := make([][]ecs.Entity, hubs)
	link := func(hub int, to ecs.Entity) {
		ecs.Link(s, all[hub], to, knows{})
		if !slices.Contains(targets[hub], to) {
			targets[hub] = append(targets[hub], to)
		}
	}
	forget := func(hub int, to ecs.Entity) {
		targets[hub] = slices.DeleteFunc(targets[hub], func(e ecs.Entity) bool { return e == to })
	}
	surround := func(hub int) {
		for _, leaf := range all[hubs : hubs+leaves-hub] {
			link(hub, leaf)
			ecs.Link(s, leaf, all[hub], knows{})
		}
	}
	for hub := range hubs {
		surround(hub)
	}
	for range 30_000 {
		hub, to := rng.IntN(hubs), all[rng.IntN(hubs)]
		switch choice := rng.IntN(2000); {
		case choice == 0:
			s.Despawn(all[hub])
			for other := range hubs {
				forget(other, all[hub])
			}
			all[hub], targets[hub] = s.Spawn(), nil
			surround(hub)
		case choice == 1:
			snap, err := s.Snapshot()
			require.NoError(t, err)
			ecs.Unlink[knows](s, all[hub], targets[hub][0])
			require.NoError(t, s.Restore(snap))
		case choice < 1000:
			link(hub, to)
		default:
			require.Equal(t, slices.Contains(targets[hub], to), ecs.Unlink[knows](s, all[hub], to))
			forget(hub, to)
		}
	}
	for hub := range hubs {
		require.Equal(t, targets[hub], ends(ecs.Targets[knows](s, all[hub])))
	}
}

// BenchmarkTwoHubs links and unlinks two hubs as often as each has links. It
// reports the time for one of 80,000 rounds, as a multiple of that for one of 8,000.
func BenchmarkTwoHubs(b *testing.B) {
	rounds := func(n int) func(int) {
		s := ecs.NewScene()
		from, to := s.Spawn(), s.Spawn()
		for _, e := range spawnN(s, n) {
			ecs.Link(s, from, e, knows{})
			ecs.Link(s, e, to, knows{})
		}
		return func(int) {
			for range n {
				ecs.Link(s, from, to, knows{})
				ecs.Unlink[knows](s, from, to)
			}
		}
	}
	times := sidebyside.Run(b, 1, 1, rounds(80_000), rounds(8_000))
	b.ReportMetric(times.Median(0)/1e6, "ms")
	b.ReportMetric(times.Ratio(0, 1)/10, "x-per-round")
}
