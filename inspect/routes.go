package inspect

import (
	"context"
	"net/http"

	"github.com/tactus/tactus/inspect/internal/play"
)

type route struct {
	method string
	serve  func(h *handler, w http.ResponseWriter, r *http.Request) error
}

// routes is all that lies under api/. No GET changes anything.
var routes = map[string]route{
	"state":      query((*handler).state),
	"schedule":   query((*handler).schedule),
	"frames":     query((*handler).frames),
	"series":     query((*handler).series),
	"faults":     query((*handler).faults),
	"tables":     query((*handler).tables),
	"entities":   query((*handler).entities),
	"entity":     query((*handler).entity),
	"cell":       query((*handler).cell),
	"resources":  query((*handler).resources),
	"hash":       query((*handler).hash),
	"view":       {http.MethodGet, (*handler).serveView},
	"checkpoint": {http.MethodGet, (*handler).serveCheckpoint},

	"watch":        {http.MethodPost, (*handler).serveWatch},
	"play":         button((*play.Session).Play),
	"pause":        button(func(s *play.Session, _ context.Context) error { return s.Pause() }),
	"stop":         button((*play.Session).Stop),
	"start-again":  button((*play.Session).StartAgain),
	"clear-faults": button((*play.Session).ClearFaults),
	"step":         stepping((*play.Session).StepFixed),
	"step-frame":   stepping((*play.Session).StepFrame),
	"run-to":       towards((*play.Session).RunTo),
	"rewind":       towards((*play.Session).Rewind),
	"speed":        command((*handler).setSpeed),
	"system":       command((*handler).switchSystem),
	"edit":         command((*handler).edit),
	"forget-edits": button(func(s *play.Session, _ context.Context) error {
		s.ForgetTakenBack()
		return nil
	}),
}

// query is a GET that answers with what read returns.
func query[T any](read func(*handler, *http.Request) (T, error)) route {
	return route{http.MethodGet, func(h *handler, w http.ResponseWriter, r *http.Request) error {
		v, err := read(h, r)
		return reply(w, v, err)
	}}
}

// command is a POST that answers with the state it has left.
func command[Args any](do func(*handler, context.Context, Args) error) route {
	return route{http.MethodPost, func(h *handler, w http.ResponseWriter, r *http.Request) error {
		args, err := decode[Args](w, r)
		if err == nil {
			err = do(h, r.Context(), args)
		}
		if err != nil {
			return err
		}
		state, err := h.state(r)
		return reply(w, state, err)
	}}
}

// button is a command without arguments.
func button(press func(*play.Session, context.Context) error) route {
	return command(func(h *handler, ctx context.Context, _ struct{}) error { return press(h.session, ctx) })
}
