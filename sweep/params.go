package sweep

import (
	"encoding"
	"fmt"
	"reflect"

	"github.com/tactus/tactus/internal/sheet"
)

// paramsOf lists the columns of P in field order.
func paramsOf[P any]() ([]sheet.Field, error) {
	t := reflect.TypeFor[P]()
	if t.Kind() != reflect.Struct {
		return nil, fmt.Errorf("the parameters are a %v; use a struct with a field for each", t)
	}
	params, err := sheet.Parameters(t)
	if err != nil {
		return nil, err
	}
	return params, sheet.CheckNames(sheet.Names(params))
}

// appendPoint appends a point's cells, each with a comma after it.
func appendPoint[P any](dst []byte, params []sheet.Field, point *P) ([]byte, error) {
	for _, p := range params {
		v := reflect.ValueOf(point).Elem().FieldByIndex(p.Index)
		if p.Textual {
			t, _ := reflect.TypeAssert[encoding.TextMarshaler](v.Addr())
			text, err := t.MarshalText()
			if err != nil {
				return nil, fmt.Errorf("%s: %w", p.Name, err)
			}
			v = reflect.ValueOf(string(text))
		}
		dst = append(sheet.AppendValue(dst, v), ',')
	}
	return dst, nil
}
