package inspect

import (
	"errors"
	"fmt"
	"math"
	"net/http"
	"strconv"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/inspect/internal/fields"
	"github.com/tactus/tactus/inspect/internal/survey"
	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/seam"
)

// These bound the time for which a request holds the loop.
const (
	maxEntities = 500
	maxNodes    = 1000
	maxListed   = 5000 // links in one list of an entity
)

// look returns what read copies out of the scene between two frames.
func look[T any](h *handler, r *http.Request, read func(*ecs.Scene) (T, error)) (v T, err error) {
	err = h.session.Look(r.Context(), func(scene *ecs.Scene) (err error) {
		v, err = read(scene)
		return err
	})
	return v, err
}

func (h *handler) tables(r *http.Request) ([]survey.Table, error) {
	tables, err := look(h, r, func(scene *ecs.Scene) ([]survey.Table, error) { return h.session.Survey.Tables(scene), nil })
	for i := range tables {
		tables[i].NameNumbers()
	}
	return tables, err
}

func (h *handler) entities(r *http.Request) (page survey.Page, err error) {
	offset, err := parameter(r, "offset", 0, math.MaxInt32)
	if err != nil {
		return page, err
	}
	limit, err := parameter(r, "limit", 50, maxEntities)
	if err != nil {
		return page, err
	}
	query := r.URL.Query()
	listing := survey.Listing{With: query["with"], Exact: query.Has("exact"), Offset: offset, Limit: limit, By: query.Get("by")}
	return look(h, r, func(scene *ecs.Scene) (survey.Page, error) {
		return h.session.Survey.Entities(scene, listing), nil
	})
}

type entity struct {
	ID         string            `json:"id"`
	Position   []string          `json:"position"` // x and y, or null
	Components []fields.Node     `json:"components"`
	Links      []survey.LinkList `json:"links"`
}

// entity answers null for a dead one if it is optional. The page asks that way,
// because a browser logs each 404 as an error.
func (h *handler) entity(r *http.Request) (*entity, error) {
	id, optional := r.URL.Query().Get("id"), r.URL.Query().Has("optional")
	links, err := parameter(r, "links", 50, maxListed)
	if err != nil {
		return nil, err
	}
	return look(h, r, func(scene *ecs.Scene) (*entity, error) {
		found, err := findEntity(scene, id)
		if optional && errors.Is(err, errDead) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		e := &entity{ID: fields.FormatEntity(found), Components: fields.Describe(survey.Components(scene, found), maxNodes), Links: survey.LinksOf(scene, found, links)}
		if x, y, placed := h.session.Survey.Locate(scene, found); placed {
			e.Position = []string{fmt.Sprint(x), fmt.Sprint(y)}
		}
		return e, nil
	})
}

var errDead = errors.New("not alive")

// findEntity returns the living entity that text names: as 12v0, or as 12 for any generation.
func findEntity(scene *ecs.Scene, text string) (ecs.Entity, error) {
	e, err := fields.ParseEntity(text)
	alive := err == nil && scene.Alive(e)
	if id, notID := strconv.ParseUint(text, 10, 32); notID == nil {
		e, alive = survey.Find(scene, uint32(id))
	} else if err != nil {
		return e, fail(http.StatusBadRequest, "%w", err)
	}
	if !alive {
		return e, fail(http.StatusNotFound, "entity %.40s is %w", text, errDead)
	}
	return e, nil
}

func (h *handler) resources(r *http.Request) ([]fields.Node, error) {
	return look(h, r, func(scene *ecs.Scene) ([]fields.Node, error) {
		nodes := fields.Describe(seam.Open(scene).Resources(), maxNodes)
		for i := range nodes {
			nodes[i].Parameters = run.NamesParameters(nodes[i].Name)
		}
		all := fields.Node{Fields: nodes}
		for _, setting := range h.session.TakenBack() {
			if leaf := all.Find(append([]string{setting.Type}, setting.Path...)); leaf != nil && leaf.Value != setting.Value {
				leaf.TakenBack = &setting.Value
			}
		}
		return nodes, nil
	})
}

type sceneHash struct {
	Step uint64 `json:"step"`
	Hash string `json:"hash"`
}

func (h *handler) hash(r *http.Request) (sceneHash, error) {
	return look(h, r, func(scene *ecs.Scene) (sceneHash, error) {
		hash, err := scene.Hash()
		if err != nil {
			return sceneHash{}, failure{http.StatusConflict, err}
		}
		return sceneHash{seam.Open(h.loop.Runtime()).Step(), fmt.Sprintf("%016x", hash)}, nil
	})
}
