package inspect_test

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/inspect"
	"github.com/tactus/tactus/inspect/internal/play"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
)

type (
	score struct {
		Points uint64
		Ratio  float64
	}
	bonus uint64
)

const step = 20 * time.Millisecond

// newLoop starts a scene in which entities move, come and go at random.
func newLoop(t testing.TB, entities int) *loop.RuntimeLoop {
	scene := ecs.NewScene()
	ecs.SpawnMany2(scene, entities, func(i int, p *components.Position, v *components.Velocity) { p.X, v.Y = float64(i), 1 })
	ecs.SetResource(scene, score{})

	rt := phases.NewSceneRuntime(phases.WithSeed(7))
	rt.Add(phases.FixedUpdate, "move", components.Move())
	rt.AddFunc(phases.FixedUpdate, "churn", func(c *phases.Context) error {
		e := c.Scene.Spawn(components.Position{X: c.Rand().Float64()})
		if c.Rand().IntN(2) == 0 {
			c.Scene.Despawn(e)
		}
		return nil
	})
	rt.Add(phases.FixedUpdate, "collect", phases.On(func(c *phases.Context, b bonus) error {
		ecs.Resource[score](c.Scene).Points += uint64(b)
		return nil
	}))
	return start(t, rt, scene)
}

func start(t testing.TB, rt *phases.SceneRuntime, scene *ecs.Scene) *loop.RuntimeLoop {
	l := loop.New(rt, loop.DefaultSettings())
	require.NoError(t, l.Start(scene))
	t.Cleanup(func() { require.NoError(t, l.Stop()) })
	return l
}

func endAt(l *loop.RuntimeLoop, steps uint64) {
	l.Runtime().AddFunc(phases.FixedUpdate, "end", func(c *phases.Context) error {
		if c.Step+1 == steps {
			return phases.ErrDone
		}
		return nil
	})
}

func tick(t require.TestingT, l *loop.RuntimeLoop, frames int) {
	for range frames {
		require.NoError(t, l.Tick(step))
	}
}

// drive calls a driver in the background until the test ends.
func drive(t testing.TB, driver func(ctx context.Context) error) {
	done := make(chan error, 1)
	go func() { done <- driver(t.Context()) }()
	t.Cleanup(func() {
		if err := <-done; err != nil {
			require.ErrorIs(t, err, context.Canceled)
		}
	})
}

// hash is for a loop that nothing else is using.
func hash(t require.TestingT, l *loop.RuntimeLoop) uint64 {
	h, err := l.Scene().Hash()
	require.NoError(t, err)
	return h
}

// client is a local program that talks to a handler.
type client struct {
	t       testing.TB
	handler http.Handler
}

func newClient(t testing.TB, l *loop.RuntimeLoop, opts ...inspect.Option) client {
	return client{t, inspect.Handler(l, opts...)}
}

func localRequest(method, path, body string) *http.Request {
	r := httptest.NewRequest(method, path, strings.NewReader(body))
	r.Host, r.RemoteAddr = "localhost:8080", "127.0.0.1:50000"
	return r
}

func (c client) serve(r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	c.handler.ServeHTTP(w, r)
	return w
}

func answer[T any](c client, method, route, body string) (v T) {
	c.t.Helper()
	w := c.serve(localRequest(method, "/api/"+route, body))
	require.Equal(c.t, http.StatusOK, w.Code, w.Body.String())
	require.NoError(c.t, json.Unmarshal(w.Body.Bytes(), &v))
	return v
}

func get[T any](c client, route string) T { return answer[T](c, http.MethodGet, route, "") }

func (c client) post(route, body string) play.State {
	c.t.Helper()
	return answer[play.State](c, http.MethodPost, route, body)
}

func (c client) state() play.State { return get[play.State](c, "state") }

func (c client) hash() string { return get[struct{ Hash string }](c, "hash").Hash }

func (c client) refused(r *http.Request, status int, reason string) {
	c.t.Helper()
	w := c.serve(r)
	var body struct{ Error string }
	require.Equal(c.t, status, w.Code, "%s %s: %.200s", r.Method, r.URL, w.Body)
	require.NoError(c.t, json.Unmarshal(w.Body.Bytes(), &body))
	require.Contains(c.t, body.Error, reason)
}

func (c client) refusedPost(route, body string, status int, reason string) {
	c.t.Helper()
	c.refused(localRequest(http.MethodPost, "/api/"+route, body), status, reason)
}

func (c client) await(condition func(play.State) bool) {
	c.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !condition(c.state()); time.Sleep(time.Millisecond) {
		require.True(c.t, time.Now().Before(deadline), "stuck at %+v", c.state())
	}
}

// readRoutes is every GET.
var readRoutes = []string{
	"state", "schedule", "frames", "faults", "tables", "entities", "entity?id=1v0", "resources", "view", "hash", "checkpoint",
	"series", "state?prompt", "view?all&box=0,0,5,5&by=components.Position.X&selected=1v0&follow",
	"cell?x=0&y=0", "entities?exact&with=components.Position&by=components.Position.X",
}
