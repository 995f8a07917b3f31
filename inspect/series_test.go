package inspect_test

import (
	"io"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/inspect/internal/play"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/replay"
	"github.com/tactus/tactus/sample"
)

// scored returns a watched loop whose one column is the points of its score.
func scored(t *testing.T) (*loop.RuntimeLoop, client) {
	l := newLoop(t, 1)
	require.NoError(t, sample.Write(io.Discard, l.Runtime(), 0, sample.Value("points", func(s *ecs.Scene) float64 { return float64(ecs.Resource[score](s).Points) })))
	c := newClient(t, l)
	c.post("watch", "")
	return l, c
}

func TestStepsThatNobodyWatchedAreAGap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, c := scored(t)
		leave := func(steps int) {
			time.Sleep(9 * time.Second)
			tick(t, l, steps)
			c.post("watch", "")
		}
		tick(t, l, 2)
		leave(0)
		tick(t, l, 1)
		leave(333)
		c.post("pause", "")
		assert.Equal(t, []uint64{336}, get[play.Series](c, "series").Gaps)
		c.post("play", "")
		tick(t, l, 1)
		series := get[play.Series](c, "series")
		assert.Equal(t, []uint64{0, 1, 2, 3, 336, 337}, series.Steps)
		assert.Equal(t, []uint64{336}, series.Gaps)

		tick(t, l, 1500)
		series = get[play.Series](c, "series")
		assert.Subset(t, series.Steps, []uint64{3, 336}, "thinning spares the edges")
		assert.Equal(t, []uint64{336}, series.Gaps)
	})
}

func TestAnEditedStepHasOneValue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, c := scored(t)
		points := func() play.Values { return get[play.Series](c, "series").Columns[0].Values }
		tick(t, l, 1)
		c.post("pause", "")
		c.post("edit", `{"type": "inspect_test.score", "path": ["Points"], "value": 7}`)
		assert.Equal(t, play.Values{0, 7}, points())
		c.post("play", "")
		tick(t, l, 1)
		assert.Equal(t, play.Values{0, 7, 7}, points())

		require.NoError(t, l.Do(t.Context(), func(s *ecs.Scene) error {
			ecs.Resource[score](s).Points = 9
			return nil
		}))
		tick(t, l, 1)
		assert.Equal(t, play.Values{0, 7, 9, 9}, points())
	})
}

func TestPointsThatARollbackCorrectedAreDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, c := scored(t)
		history, err := replay.NewHistory(l, 20)
		require.NoError(t, err)
		tick(t, l, 5)
		require.NoError(t, history.SendAt(2, bonus(7)))
		tick(t, l, 1)
		series := get[play.Series](c, "series")
		assert.Equal(t, []uint64{0, 1, 2, 5, 6}, series.Steps)
		assert.Equal(t, play.Values{0, 0, 0, 7, 7}, series.Columns[0].Values)
		assert.Empty(t, series.Gaps)
		assert.Equal(t, []uint64{0, 1, 2, 6}, c.state().History.Steps, "nor can a rewind reach them")
		assert.Equal(t, 3, get[[]play.Frame](c, "frames")[5].Repeated)
	})
}
