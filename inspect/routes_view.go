package inspect

import (
	"math"
	"net/http"
	"strconv"
	"strings"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/inspect/internal/fields"
	"github.com/tactus/tactus/inspect/internal/survey"
	"github.com/tactus/tactus/space"
)

// maxPoints is about the most entities that a view holds.
const maxPoints = 10_000

func (h *handler) serveView(w http.ResponseWriter, r *http.Request) error {
	wanted, err := viewRequest(r)
	if err != nil {
		return err
	}
	buffer := h.buffers.Get().(*survey.Buffer)
	defer h.buffers.Put(buffer)
	view, err := look(h, r, func(scene *ecs.Scene) (survey.View, error) {
		wanted.Still = h.session.Still()
		return h.session.Survey.View(scene, wanted, buffer), nil
	})
	return reply(w, view, err)
}

func (h *handler) cell(r *http.Request) (cell survey.Cell, err error) {
	query := r.URL.Query()
	x, badX := strconv.Atoi(query.Get("x"))
	y, badY := strconv.Atoi(query.Get("y"))
	if badX != nil || badY != nil {
		return cell, fail(http.StatusBadRequest, "x and y must be whole numbers, not %.40q and %.40q", query.Get("x"), query.Get("y"))
	}
	return look(h, r, func(scene *ecs.Scene) (survey.Cell, error) {
		return h.session.Survey.Cell(scene, space.Cell{X: x, Y: y}), nil
	})
}

func viewRequest(r *http.Request) (wanted survey.Request, err error) {
	query := r.URL.Query()
	wanted = survey.Request{
		Limit: maxPoints, By: query.Get("by"), Follow: query.Has("follow"),
		All: query.Has("all"), Hide: query["hide"], Channels: query["channel"],
	}
	if query.Has("selected") {
		wanted.Selected, err = fields.ParseEntity(query.Get("selected"))
		if err != nil {
			return wanted, fail(http.StatusBadRequest, "%w", err)
		}
	}
	if query.Has("box") {
		wanted.Box, err = parseBox(query.Get("box"))
	}
	return wanted, err
}

func parseBox(text string) (*survey.Box, error) {
	var edges []float64
	for part := range strings.SplitSeq(text, ",") {
		edge, err := strconv.ParseFloat(part, 64)
		if err != nil || math.IsNaN(edge) {
			edges = nil
			break
		}
		edges = append(edges, edge)
	}
	if len(edges) != 4 || edges[0] > edges[2] || edges[1] > edges[3] {
		return nil, fail(http.StatusBadRequest, "box must be four numbers, left,bottom,right,top, not %.100q", text)
	}
	return &survey.Box{Left: edges[0], Bottom: edges[1], Right: edges[2], Top: edges[3]}, nil
}
