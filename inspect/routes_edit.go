package inspect

import (
	"context"
	"net/http"
	"reflect"
	"slices"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/inspect/internal/fields"
	"github.com/tactus/tactus/inspect/internal/play"
	"github.com/tactus/tactus/inspect/internal/survey"
	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/seam"
)

// edit sets one leaf of an entity's component or, without an entity, of a resource.
type edit struct {
	Entity string
	Type   string
	Path   []literal
	Value  *literal
	Check  bool // only say whether the value would be taken
}

func (h *handler) edit(ctx context.Context, e edit) error {
	if e.Type == "" || e.Value == nil {
		return fail(http.StatusBadRequest, `an edit needs a type and a value, as in {"entity": "1v0", "type": "main.Position", "path": ["X"], "value": "1.5"}`)
	}
	switch {
	case e.Check:
		return h.session.Look(ctx, func(scene *ecs.Scene) error {
			change, err := e.apply(scene)
			if err == nil {
				change.Undo()
			}
			return err
		})
	case e.Entity == "" && run.NamesParameters(e.Type):
		return h.session.EditParameters(ctx, func(scene *ecs.Scene) (play.Setting, error) {
			change, err := e.apply(scene)
			return play.Setting{Type: e.Type, Path: e.path(), Value: change.Value}, err
		})
	default:
		return h.session.Edit(ctx, func(scene *ecs.Scene) error {
			_, err := e.apply(scene)
			return err
		})
	}
}

func (e edit) path() []string {
	path := make([]string, len(e.Path))
	for i, name := range e.Path {
		path[i] = string(name)
	}
	return path
}

// apply makes the edit. After an error nothing has changed.
func (e edit) apply(scene *ecs.Scene) (change fields.Change, err error) {
	root, err := e.find(scene)
	if err != nil {
		return change, err
	}
	change, err = fields.Set(root, e.path(), string(*e.Value))
	if err == nil && e.Entity == "" {
		err = change.Validate()
		if err != nil {
			change.Undo()
		}
	}
	if err != nil {
		return change, fail(http.StatusBadRequest, "%w", err)
	}
	if e.Entity == "" && !e.Check {
		seam.Open(scene).Replaced(root.Type())
	}
	return change, nil
}

func (e edit) find(scene *ecs.Scene) (root reflect.Value, err error) {
	values, holder := seam.Open(scene).Resources(), "the scene has no resource"
	if e.Entity != "" {
		found, err := findEntity(scene, e.Entity)
		if err != nil {
			return root, err
		}
		values, holder = survey.Components(scene, found), "the entity has no component"
	}
	values = slices.DeleteFunc(values, func(v reflect.Value) bool { return v.Type().String() != e.Type })
	switch len(values) {
	case 0:
		return root, fail(http.StatusNotFound, "%s %.100q", holder, e.Type)
	case 1:
		return values[0], nil
	default:
		return root, fail(http.StatusConflict, "%d types are called %s; rename one to edit them", len(values), e.Type)
	}
}
