package peer

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/examples/arena/internal/battle"
	"github.com/tactus/tactus/internal/sidebyside"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
)

type totals struct {
	battle.Score
	battle.Census
	places uint64 // the sum of the bits of every unit's coordinates
}

func totalsOf(scene *ecs.Scene) totals {
	t := totals{Score: *ecs.Resource[battle.Score](scene), Census: *ecs.Resource[battle.Census](scene)}
	ecs.Each2(scene, func(_ ecs.Entity, p *battle.Position, _ *battle.Unit) {
		t.places += math.Float64bits(p.X) + math.Float64bits(p.Y)
	})
	return t
}

func (w *world) totals() totals {
	t := totals{Score: w.score}
	for q := w.mortals.Query(); q.Next(); {
		p, _, health, _, xp := q.Get()
		t.Units, t.Health, t.Experience = t.Units+1, t.Health+int(health.Points), t.Experience+int(xp.Damage)
		t.places += math.Float64bits(p.x) + math.Float64bits(p.y)
	}
	return t
}

func start(t testing.TB, units, workers int) *loop.RuntimeLoop {
	p := battle.Defaults
	p.Units, p.Losses = units, 1000
	l, err := battle.Start(p, phases.NewSceneRuntime(phases.WithWorkers(workers)), battle.Steps())
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, l.Stop()) })
	return l
}

func TestBothGamesReachTheSameTotals(t *testing.T) {
	l := start(t, 1000, 2)
	w := newWorld(l.Scene())
	require.NoError(t, l.Advance(t.Context(), 800))
	w.advance(800)
	assert.Equal(t, w.totals(), totalsOf(l.Scene()))
	assert.Greater(t, min(w.score.Losses[0], w.score.Losses[1]), 50)
}

// BenchmarkAgainstArk times the same steps of a battle that is in full swing.
func BenchmarkAgainstArk(b *testing.B) {
	one, two := start(b, battle.Defaults.Units, 1), start(b, battle.Defaults.Units, 2)
	w := newWorld(one.Scene())
	steps := func(l *loop.RuntimeLoop) func(n int) {
		return func(n int) { require.NoError(b, l.Advance(b.Context(), n)) }
	}
	times := sidebyside.Run(b, battle.WarmUp, 20, w.advance, steps(one), steps(two))
	require.Equal(b, w.totals(), totalsOf(one.Scene()))
	require.Equal(b, w.totals(), totalsOf(two.Scene()))
	mean := func(rival int) (sum float64) { // a median would leave out the rounds that sort the rows
		for _, t := range times[rival] {
			sum += t
		}
		return sum / float64(len(times[rival]))
	}
	b.ReportMetric(mean(0)/1e6, "ark-ms/step")
	b.ReportMetric(mean(2)/1e6, "two-ms/step")
	b.ReportMetric(mean(0)/mean(1), "one-worker-x")
	b.ReportMetric(mean(0)/mean(2), "two-workers-x")
}
