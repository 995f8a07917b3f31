package store

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/value"
)

// Prefab is a list of component values, ready to be spawned. It never changes and
// belongs to no store, so goroutines may share it.
type Prefab struct {
	types  []reflect.Type
	values []column.Column // one row of each type
	deep   []int           // the values that an assignment does not copy whole
	key    reflect.Type    // a struct of the types, by which a store finds the recipe
}

// With returns a prefab that has deep copies of the components as well, in place
// of those of the same types.
func (p *Prefab) With(components []any) *Prefab {
	types, given := make([]reflect.Type, len(components)), make([]value.Run, len(components))
	for i, c := range components {
		types[i] = reflect.TypeOf(c)
	}
	column.MustBeComponents(types...)
	for i, t := range types {
		given[i] = value.Make(t, 1)
		given[i].Index(0).Set(reflect.ValueOf(components[i]))
	}
	return p.withRuns(given)
}

func (p *Prefab) withRuns(from []value.Run) *Prefab {
	with, to := &Prefab{types: slices.Clone(p.types), values: slices.Clone(p.values)}, make([]value.Run, len(from))
	for i, r := range from {
		t := r.Type()
		typ := column.TypeOf(t)
		own := column.Make(&typ, 1)
		to[i] = value.Rows(own)
		if old := slices.Index(with.types, t); old >= 0 {
			with.values[old] = own
		} else {
			with.types, with.values = append(with.types, t), append(with.values, own)
		}
	}
	mustCopy("a prefab", to, from)
	fields := make([]reflect.StructField, len(with.types))
	for i, t := range with.types {
		fields[i] = reflect.StructField{Name: "C" + strconv.Itoa(i), Type: reflect.PointerTo(t)}
		if value.Rows(with.values[i]).Linked() {
			with.deep = append(with.deep, i)
		}
	}
	with.key = reflect.StructOf(fields)
	return with
}

// Components returns shallow copies of the prefab's values, in canonical order.
func (p *Prefab) Components() []any {
	components := make([]any, len(p.values))
	for i, v := range p.values {
		components[i] = v.Value().Index(0).Interface()
	}
	slices.SortStableFunc(components, func(a, b any) int { return compareTypes(reflect.TypeOf(a), reflect.TypeOf(b)) })
	return components
}

// PrefabOf returns a prefab of e's components, waiting changes included, or nil if e is dead.
func (s *Store) PrefabOf(e Entity) *Prefab {
	if !s.Alive(e) {
		return nil
	}
	var given []value.Run
	for _, c := range s.componentsIn(s.maskOf(e)) {
		given = append(given, s.runOfCell(e, c))
	}
	return new(Prefab).withRuns(given)
}

func columnOfOne(t *column.Type, cell column.Cell) column.Column {
	return column.Column{Type: t, First: cell, Rows: 1}
}

func mustCopy(owner string, dst, src []value.Run) {
	if _, err := value.Copy(dst, src, value.AnyType); err != nil {
		panic(fmt.Sprintf("ecs: %s cannot copy a component: %v", owner, err))
	}
}

func (s *Store) recipeOf(p *Prefab) *Recipe {
	if p.key == nil {
		return s.RecipeFor(reflect.TypeFor[func()]())
	}
	r := s.recipes.find(p.key)
	if r == nil {
		r = s.NewRecipe(p.types)
		s.recipes.add(p.key, r)
	}
	return r
}

// SpawnPrefab makes one entity from p with the overrides.
func (s *Store) SpawnPrefab(p *Prefab, overrides []any) Entity {
	// Plain values of the prefab's own types need no new prefab.
	var buffer [8]int
	places := buffer[:0]
	for _, c := range overrides {
		i := slices.Index(p.types, reflect.TypeOf(c))
		if i < 0 || slices.Contains(p.deep, i) || slices.Contains(places, i) {
			return s.SpawnPrefab(p.With(overrides), nil)
		}
		places = append(places, i)
	}
	r := s.recipeOf(p)
	e := s.Spawn(r)
	cell := func(i int) column.Cell { return s.Spawned(e, r, i) }
	for i, v := range p.values {
		v.Type.Copy(cell(i), v.First)
	}
	p.deepen(cell)
	for j, i := range places {
		p.values[i].Type.Value(cell(i)).Set(reflect.ValueOf(overrides[j]))
	}
	return e
}

// deepen gives one entity its own copy of what the prefab's values refer to.
func (p *Prefab) deepen(cell func(i int) column.Cell) {
	if len(p.deep) == 0 {
		return
	}
	runs := make([]value.Run, 2*len(p.deep))
	dst, src := runs[:len(p.deep)], runs[len(p.deep):]
	for j, i := range p.deep {
		dst[j], src[j] = value.Rows(columnOfOne(p.values[i].Type, cell(i))), value.Rows(p.values[i])
	}
	mustCopy("a prefab", dst, src)
}

// SpawnPrefabs makes n entities from p, and then calls init, unless it is nil,
// for each, inside a query.
func (s *Store) SpawnPrefabs(p *Prefab, n int, init func(i int, e Entity)) {
	made := s.takeEntities()
	defer func() { s.keepEntities(made) }()
	s.SpawnMany(s.recipeOf(p), n, func(rows NewRows) {
		for i, v := range p.values {
			rows.Column(i).Fill(v.First)
		}
		for row := 0; len(p.deep) > 0 && row < rows.Len; row++ {
			p.deepen(func(i int) column.Cell { return rows.Column(i).Cell(row) })
		}
		if init != nil {
			made = slices.Grow(made, n-len(made))[:rows.Index+rows.Len]
			rows.CopyEntities(made[rows.Index:])
		}
		for i := 0; init != nil && len(made) == n && i < n; i++ {
			init(i, made[i])
		}
	})
}
