package battle

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
)

func start(t testing.TB, units int, steps []Step, opts ...phases.RuntimeOption) *loop.RuntimeLoop {
	p := Defaults
	p.Units = units
	l, err := Start(p, phases.NewSceneRuntime(opts...), steps)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, l.Stop()) })
	return l
}

// fierce is a small battle in which units soon die.
func fierce(opts ...phases.RuntimeOption) (*loop.RuntimeLoop, error) {
	return Start(Params{Units: 100, Sight: 20, Speed: 10, Damage: 30, Reload: 5, Losses: 1}, phases.NewSceneRuntime(opts...), Steps())
}

func TestABattleIsRepeatable(t *testing.T) {
	require.NoError(t, replay.Check(t.Context(), 60, fierce))
}

func TestEverySystemHasWorkAndTheBattleEndsWhenASideGivesUp(t *testing.T) {
	l, err := fierce()
	require.NoError(t, err)
	seen := map[string]bool{}
	for s := l.Scene(); l.IsRunning() && l.Stats().Steps < 5000; {
		require.NoError(t, l.Advance(t.Context(), 1))
		for name, has := range map[string]ecs.Filter{"shot": ecs.With[Shot](), "fire": ecs.With[Burning](), "loot": ecs.With[Loot](), "haste": ecs.With[Hasted]()} {
			seen[name] = seen[name] || ecs.Count(s, has) > 0
		}
	}
	assert.Equal(t, map[string]bool{"shot": true, "fire": true, "loot": true, "haste": true}, seen)
	assert.False(t, l.IsRunning())
	losses, living := ecs.Resource[Score](l.Scene()).Losses, ecs.Resource[Census](l.Scene())
	assert.GreaterOrEqual(t, max(losses[0], losses[1]), 50)
	assert.Greater(t, living.Units, 100-losses[0]-losses[1], "camps replace their dead")
	assert.Positive(t, living.Experience, "shots credit their owners")
}

func TestFieldsAndLinksGiveTheSameBattle(t *testing.T) {
	links, fields := start(t, 500, Steps()), startWithFields(t, 500)
	require.NoError(t, links.Advance(t.Context(), 300))
	require.NoError(t, fields.Advance(t.Context(), 300))
	assert.Equal(t, ecs.Resource[Census](links.Scene()), ecs.Resource[Census](fields.Scene()))
	assert.Positive(t, ecs.Resource[Score](fields.Scene()).Losses[0])
}

func TestImpossibleSettingsAreRefused(t *testing.T) {
	for want, p := range map[string]Params{
		"units must":  {Units: 1 << 30, Sight: 1},
		"sight must":  {Sight: math.NaN()},
		"speed must":  {Sight: 1, Speed: math.Inf(1)},
		"damage must": {Sight: 1, Damage: -1},
		"reload must": {Sight: 1, Reload: math.MaxInt32},
		"losses must": {Sight: 1},
	} {
		_, err := Start(p, phases.NewSceneRuntime(), Steps())
		assert.ErrorContains(t, err, want)
	}
}
