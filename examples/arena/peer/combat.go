package peer

import (
	ark "github.com/mlange-42/ark/ecs"

	"github.com/tactus/tactus/examples/arena/internal/battle"
)

func (w *world) heal() {
	for q := w.healing.Query(); q.NextTable(); {
		health := q.GetColumns()
		for i := range health {
			health[i].Points = min(health[i].Points+1, battle.FullHealth)
		}
	}
}

func (w *world) expire() {
	for q := w.fading.Query(); q.NextTable(); {
		lives, entities := q.GetColumns(), q.Entities()
		for i := range lives {
			lives[i].steps--
			if lives[i].steps == 0 {
				w.doomed = append(w.doomed, entities[i])
			}
		}
	}
	w.removeDoomed()
}

func (w *world) fire() {
	for q := w.fighters.Query(); q.NextTable(); {
		at, units, targets, weapons := q.GetColumns()
		for i := range weapons {
			if weapon := &weapons[i]; weapon.Reload > 0 {
				weapon.Reload--
			} else if t := &targets[i]; !t.enemy.IsZero() {
				s, v := weapon.Fire(&w.params, units[i].Team, battle.Vec2{X: t.offset.x, Y: t.offset.y})
				w.fired = append(w.fired, bullet{at[i], velocity{flat(v)}, shot{s, q.Entities()[i]}})
			}
		}
	}
	next := w.fired
	w.fired = w.fired[:0]
	if len(next) > 0 {
		w.newShots.NewBatchFn(len(next), func(_ ark.Entity, p *position, v *velocity, s *shot, life *lifetime) {
			*p, *v, *s, life.steps, next = next[0].position, next[0].velocity, next[0].shot, battle.ShotLife, next[1:]
		})
	}
}

func (w *world) hit() {
	for q := w.shots.Query(); q.NextTable(); {
		at, shots := q.GetColumns()
		for i := range shots {
			s := &shots[i]
			victim := w.grid.closest(at[i].vec2, battle.HitRadius, s.Team)
			if victim == nil {
				continue
			}
			w.healthOf.GetUnchecked(victim.entity).Points -= s.Damage
			if s.Ignites {
				w.buffed = append(w.buffed, victim.entity)
			}
			if w.Alive(s.owner) {
				w.xpOf.GetUnchecked(s.owner).Damage += s.Damage
			}
			w.doomed = append(w.doomed, q.Entities()[i])
		}
	}
	buff(w, w.burningOf, battle.Burning{Steps: battle.BurnSteps})
	w.removeDoomed()
}

func buff[B any](w *world, of *ark.Map[B], b B) {
	for _, e := range w.buffed {
		if of.HasUnchecked(e) {
			*of.GetUnchecked(e) = b
		} else {
			of.AddFn(e, func(added *B) { *added = b })
		}
	}
	w.buffed = w.buffed[:0]
}

func unbuff[B any](w *world, of *ark.Map[B]) {
	for _, e := range w.buffed {
		of.Remove(e)
	}
	w.buffed = w.buffed[:0]
}

func (w *world) burn() {
	for q := w.burning.Query(); q.NextTable(); {
		health, fires := q.GetColumns()
		for i := range fires {
			health[i].Points--
			fires[i].Steps--
			if fires[i].Steps == 0 {
				w.buffed = append(w.buffed, q.Entities()[i])
			}
		}
	}
	unbuff(w, w.burningOf)
}

func (w *world) tire() {
	for q := w.hasted.Query(); q.NextTable(); {
		_, _, hasted := q.GetColumns()
		for i := range hasted {
			hasted[i].Steps--
			if hasted[i].Steps == 0 {
				w.buffed = append(w.buffed, q.Entities()[i])
			}
		}
	}
	unbuff(w, w.hastedOf)
}

func (w *world) pickUp() {
	for q := w.loot.Query(); q.NextTable(); {
		at, _ := q.GetColumns()
		for i := range at {
			if finder := w.grid.closest(at[i].vec2, battle.LootRadius, nobody); finder != nil {
				h := w.healthOf.GetUnchecked(finder.entity)
				h.Points = min(h.Points+battle.LootHealth, battle.FullHealth)
				w.buffed, w.doomed = append(w.buffed, finder.entity), append(w.doomed, q.Entities()[i])
			}
		}
	}
	buff(w, w.hastedOf, battle.Hasted{Steps: battle.HasteSteps})
	w.removeDoomed()
}

func (w *world) die() {
	for q := w.mortals.Query(); q.NextTable(); {
		at, units, health, orders, _ := q.GetColumns()
		for i := range health {
			if health[i].Points <= 0 {
				w.score.Losses[units[i].Team]++
				w.campOf.GetUnchecked(orders[i].camp).size--
				w.dropped, w.doomed = append(w.dropped, at[i]), append(w.doomed, q.Entities()[i])
			}
		}
	}
	for _, at := range w.dropped {
		w.newLoot.NewEntityFn(func(p *position, _ *battle.Loot, life *lifetime) { *p, life.steps = at, battle.LootLife })
	}
	w.dropped = w.dropped[:0]
	w.removeDoomed()
}

func (w *world) reinforce() {
	for q := w.camps.Query(); q.NextTable(); {
		camps := q.GetColumns()
		for i := range camps {
			if camps[i].Clock%battle.ReinforceEvery == 0 && camps[i].size < battle.SquadSize {
				w.short = append(w.short, q.Entities()[i])
			}
		}
	}
	for _, squad := range w.short {
		c := w.campOf.GetUnchecked(squad)
		w.enlist(squad, c.Recruit(c.home))
	}
	w.short = w.short[:0]
}
