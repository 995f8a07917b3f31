package replay

import (
	"errors"
	"reflect"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/value"
	"github.com/tactus/tactus/replay/internal/container"
)

// Version 1 has an image as two records, which share nothing: the run, and the scene.

// v1Table says how many runs follow that of a table's entities.
type v1Table struct {
	Target  ecs.Entity
	Columns uint8
}

func readV1Image(in *container.Reader) (img image, err error) {
	img.v1Run, err = expect(in, v1RunRecord)
	if err == nil {
		img.message, err = expect(in, v1SceneRecord)
	}
	return img, err
}

// decodeV1Image returns what decodeImage would for the same run.
func (p parts) decodeV1Image(img image, types value.Types) (*savedImage, []value.Run, error) {
	run, err := unpack[savedRun](&value.Decoder{Version1: true}, img.v1Run, p.eventTypes(value.Types{}))
	if err != nil {
		return nil, nil, err
	}
	runs, err := (&value.Decoder{Version1: true}).Decode(img.message, types, reflect.TypeFor[v1Table](), reflect.TypeFor[ecs.Entity]())
	if err != nil {
		return nil, nil, err
	}
	saved := &savedImage{Run: *run, Free: runs[1].Slice().Interface().([]ecs.Entity)}
	var columns []value.Run
	rest := runs[2:]
	for _, t := range runs[0].Slice().Interface().([]v1Table) {
		end := 1 + int(t.Columns)
		if len(rest) < end || rest[0].Type() != reflect.TypeFor[ecs.Entity]() {
			return nil, nil, damaged(errors.New("a table lacks its entities or its columns"))
		}
		saved.Tables = append(saved.Tables, savedTable{t.Target, rest[0].Slice().Interface().([]ecs.Entity), int(t.Columns)})
		columns, rest = append(columns, rest[1:end]...), rest[end:]
	}
	return saved, append(columns, rest...), nil
}
