package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
)

func TestAClientsMirrorStaysExactThroughLateInput(t *testing.T) {
	a, err := newAPI(time.Hour)
	require.NoError(t, err)
	server := httptest.NewServer(a.routes())
	defer server.Close()
	response, err := http.Get(server.URL + "/changes")
	require.NoError(t, err)
	defer func() { assert.NoError(t, errors.Join(response.Body.Close(), a.game.Stop())) }()

	lines, mirror := json.NewDecoder(response.Body), map[ecs.Entity]Thing{}
	gone, returned, told := map[ecs.Entity]bool{}, 0, 0
	rng := rand.New(rand.NewPCG(1, 2))
	for frame := range 150 {
		if frame%30 == 0 {
			require.Equal(t, http.StatusOK, post(t, server.URL+"/join", ""))
		}
		now := a.game.Stats().Steps
		if frame%4 == 3 {
			move := fmt.Sprintf(`{"player":%d,"x":%g,"y":%g,"step":%d}`,
				rng.IntN(frame/30+1), 2*rng.Float64()-1, 2*rng.Float64()-1, now-rng.Uint64N(min(now, lateSteps)))
			require.Equal(t, http.StatusAccepted, post(t, server.URL+"/move", move))
		}
		require.NoError(t, a.game.Advance(t.Context(), 4))

		for news := (Changes{}); news.Step < a.game.Stats().Steps; {
			news = Changes{}
			require.NoError(t, lines.Decode(&news))
			for _, e := range news.Removed {
				delete(mirror, e)
				gone[e] = true
			}
			for _, thing := range news.Changed {
				mirror[thing.Entity] = thing
				if thing.Coin && gone[thing.Entity] {
					returned++
				}
			}
			told += len(news.Changed)
		}
		truth := map[ecs.Entity]Thing{}
		require.NoError(t, a.game.Do(t.Context(), func(scene *ecs.Scene) error {
			ecs.Each1(scene, func(e ecs.Entity, p *components.Position) { truth[e] = Thing{e, ecs.Has[Coin](scene, e), p.X, p.Y} })
			return nil
		}))
		require.Equal(t, truth, mirror, "frame %d", frame)
	}
	assert.Positive(t, returned, "a rollback brought a coin back")
	assert.Less(t, told, 150*10, "coins that lie still are sent once")
	assert.Equal(t, http.StatusConflict, post(t, server.URL+"/move", `{"player":0,"step":0}`))
	assert.Equal(t, http.StatusBadRequest, post(t, server.URL+"/move", `{"player":0,"step":9999}`))
}
