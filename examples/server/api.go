package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/replay"
)

const (
	maxPlayers   = 1000
	maxMoveBytes = 1024
)

var errFull = fmt.Errorf("the game is full, with %d players", maxPlayers)

// api is the HTTP side. It reaches the scene only through Send, SendAt and Do.
type api struct {
	game     *loop.RuntimeLoop
	history  *replay.History
	joining  sync.Mutex    // keeps Join events in the order of their numbers
	patience time.Duration // with a client that does not read
	players  atomic.Int64
	latest   atomic.Pointer[bulletin]
}

// bulletin is one frame's state. The loop never waits for its readers: a slow
// one skips to the latest.
type bulletin struct {
	line     []byte
	outdated chan struct{}
}

func newAPI(patience time.Duration) (a *api, err error) {
	a = &api{patience: patience}
	a.publish(nil)
	a.game, err = newGame(a.publish)
	if err == nil {
		a.history, err = replay.NewHistory(a.game, lateSteps)
	}
	return a, err
}

func (a *api) publish(line []byte) {
	if old := a.latest.Swap(&bulletin{line, make(chan struct{})}); old != nil {
		close(old.outdated)
	}
}

func (a *api) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /join", a.join)
	mux.HandleFunc("POST /move", a.move)
	mux.HandleFunc("GET /state", a.state)
	mux.HandleFunc("GET /changes", a.changes)
	return http.NewCrossOriginProtection().Handler(mux)
}

func (a *api) join(w http.ResponseWriter, _ *http.Request) {
	player, err := a.admit()
	if err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = fmt.Fprintf(w, "{\"player\":%d}\n", player)
}

func (a *api) admit() (Player, error) {
	a.joining.Lock()
	defer a.joining.Unlock()
	player := Player(a.players.Load())
	if player >= maxPlayers {
		return 0, errFull
	}
	err := a.game.Send(Join{player})
	if err == nil {
		a.players.Add(1)
	}
	return player, err
}

// move never waits for the loop. A move with a step counts from that step, even if
// it has run already.
func (a *api) move(w http.ResponseWriter, r *http.Request) {
	m := struct {
		Move
		Step *uint64
	}{Move: Move{Player: -1}}
	body := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxMoveBytes))
	body.DisallowUnknownFields()
	switch err := body.Decode(&m); {
	case err != nil:
		http.Error(w, `expected a move such as {"player":0,"x":1,"y":0}: `+err.Error(), http.StatusBadRequest)
	case m.Player < 0 || int64(m.Player) >= a.players.Load():
		http.Error(w, "no such player; POST /join first", http.StatusNotFound)
	case max(math.Abs(m.X), math.Abs(m.Y)) > 1:
		http.Error(w, "x and y go from -1 to 1", http.StatusBadRequest)
	case m.Step == nil:
		answer(w, a.game.Send(m.Move))
	case *m.Step > a.game.Stats().Steps+lateSteps:
		http.Error(w, fmt.Sprintf("the step is more than %d ahead", lateSteps), http.StatusBadRequest)
	default:
		answer(w, a.history.SendAt(*m.Step, m.Move))
	}
}

func answer(w http.ResponseWriter, sent error) {
	switch {
	case sent == nil:
		w.WriteHeader(http.StatusAccepted)
	case errors.Is(sent, loop.ErrInboxFull):
		http.Error(w, sent.Error(), http.StatusTooManyRequests)
	case errors.Is(sent, replay.ErrTooOld):
		http.Error(w, sent.Error(), http.StatusConflict)
	default:
		http.Error(w, sent.Error(), http.StatusServiceUnavailable)
	}
}

// state streams where every player is.
func (a *api) state(w http.ResponseWriter, r *http.Request) {
	a.stream(w, r, func(b *bulletin) ([]byte, error) { return b.line, nil })
}

// changes streams what this client has yet to be told. It needs an answer from
// the scene, so it uses Do.
func (a *api) changes(w http.ResponseWriter, r *http.Request) {
	known := newReplica()
	a.stream(w, r, func(*bulletin) ([]byte, error) {
		var news Changes
		err := a.game.Do(r.Context(), func(scene *ecs.Scene) error {
			news = known.update(scene, a.game.Stats().Steps)
			return nil
		})
		if err != nil {
			return nil, err
		}
		line, err := json.Marshal(news)
		return append(line, '\n'), err
	})
}

// stream writes a line of JSON for each frame until the client leaves or stalls.
func (a *api) stream(w http.ResponseWriter, r *http.Request, lineFor func(b *bulletin) ([]byte, error)) {
	w.Header().Set("Content-Type", "application/x-ndjson")
	conn := http.NewResponseController(w)
	for {
		b := a.latest.Load()
		line, err := lineFor(b)
		if err != nil || conn.SetWriteDeadline(time.Now().Add(a.patience)) != nil {
			return
		}
		if _, err := w.Write(line); err != nil || conn.Flush() != nil {
			return
		}
		select {
		case <-b.outdated:
		case <-r.Context().Done():
			return
		}
	}
}
