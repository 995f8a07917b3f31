package peer

import (
	"math"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/tactus/tactus/examples/arena/internal/battle"
)

func (w *world) index() {
	w.grid.clear()
	for q := w.fighters.Query(); q.NextTable(); {
		at, units, _, _ := q.GetColumns()
		for i, e := range q.Entities() {
			w.grid.add(e, at[i].vec2, units[i].Team)
		}
	}
	w.grid.sort()
}

func (w *world) rally() {
	for q := w.camps.Query(); q.NextTable(); {
		camps := q.GetColumns()
		for i := range camps {
			c := &camps[i]
			c.Clock++
			if c.Clock%battle.RallyEvery == 0 {
				c.Rally = c.Dice.Around(c.home, battle.CampGap)
			}
		}
	}
}

func (w *world) order() {
	for q := w.units.Query(); q.NextTable(); {
		_, _, _, orders, _, _ := q.GetColumns()
		for i := range orders {
			o := &orders[i]
			o.goal = flat(w.campOf.GetUnchecked(o.camp).Rally).add(o.post)
		}
	}
}

func (w *world) aim() {
	sight := w.params.Sight
	for q := w.fighters.Query(); q.NextTable(); {
		at, units, targets, _ := q.GetColumns()
		for i := range targets {
			t := &targets[i]
			if !t.enemy.IsZero() {
				if w.Alive(t.enemy) {
					t.offset = w.positionOf.GetUnchecked(t.enemy).sub(at[i].vec2)
					if t.offset.square() <= sight*sight {
						continue
					}
				}
				t.enemy = ark.Entity{}
			}
			t.wait--
			if t.wait < 0 {
				t.wait = battle.LookEvery - 1
				if enemy := w.grid.closest(at[i].vec2, sight, units[i].Team); enemy != nil {
					t.enemy, t.offset = enemy.entity, enemy.sub(at[i].vec2)
				}
			}
		}
	}
}

// steer is the battle's march, separate and steer, as three loops over each table.
func (w *world) steer() {
	speed := w.params.Speed
	for q := w.units.Query(); q.NextTable(); {
		at, _, targets, orders, headings, v := q.GetColumns()
		for i := range at {
			way, near := orders[i].goal.sub(at[i].vec2), 0.0
			if !targets[i].enemy.IsZero() {
				way, near = targets[i].offset, battle.StandOff
			}
			far := math.Sqrt(way.square())
			headings[i].vec2 = way.scale(speed * min(max(far-near, 0), 1) / (far + 1e-9))
		}
		for i := range at {
			x, y := w.grid.push(at[i].vec2)
			headings[i].vec2 = headings[i].sub(vec2{float64(x), float64(y)}.scale(battle.Push * battle.Grain))
		}
		for i := range v {
			v[i].vec2 = v[i].add(headings[i].sub(v[i].vec2).scale(battle.Agility))
		}
	}
}

func (w *world) move() {
	for q := w.hasted.Query(); q.NextTable(); {
		at, v, _ := q.GetColumns()
		for i := range at {
			at[i].vec2 = at[i].add(v[i].scale(dt / 2))
		}
	}
	for q := w.moving.Query(); q.NextTable(); {
		at, v := q.GetColumns()
		for i := range at {
			at[i].vec2 = at[i].add(v[i].scale(dt))
		}
	}
}
