package battle

import (
	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/phases"
)

// aim follows a unit's enemy while that lives and is in sight, and else looks for another.
func aim(r *phases.Rows, at []Position, units []Unit, targets []Target) {
	index, sight := phases.ReadResource[components.Index[Unit]](r), phases.ReadResource[Params](r).Sight
	for i := range targets {
		t := &targets[i]
		if !t.Enemy.IsZero() {
			if there := index.Find(t.Enemy); there != nil {
				if way := Vec3(there.Position).Sub(Vec3(at[i])); way.Dot(way) <= sight*sight {
					t.Offset = Flat(way)
					continue
				}
			}
			t.Enemy, t.Offset = ecs.Entity{}, Vec2{}
		}
		t.Wait--
		if t.Wait < 0 {
			t.Wait = LookEvery - 1
			hostile := func(other *components.Entry[Unit]) bool { return other.Value.Team != units[i].Team }
			if enemy, found := index.Closest(at[i], sight, hostile); found {
				t.Enemy, t.Offset = enemy.Entity, Flat(enemy.Offset)
			}
		}
	}
}

func fire(j *phases.Job, at []Position, units []Unit, targets []Target, weapons []Weapon) {
	p := phases.ReadResource[Params](j.Rows)
	for i := range weapons {
		if w := &weapons[i]; w.Reload > 0 {
			w.Reload--
		} else if !targets[i].Enemy.IsZero() {
			shot, v := w.Fire(p, units[i].Team, targets[i].Offset)
			phases.Spawn4(j, i, at[i], v, shot, Lifetime{Steps: ShotLife})
			phases.Link(j, i, j.Spawned(i), j.Entity(i), FiredBy{})
		}
	}
}

// Fire rolls a shot at an enemy that is so far away, and starts to reload.
func (w *Weapon) Fire(p *Params, team Team, enemy Vec2) (Shot, Velocity) {
	w.Reload = p.Reload + w.Dice.Below(p.Reload/2+1)
	shot := Shot{Team: team, Damage: p.Damage + w.Dice.Below(p.Damage+1), Ignites: w.Dice.Below(8) == 0}
	return shot, Velocity(Vec3(w.Dice.Around(Position{X: enemy.X, Y: enemy.Y}, HitRadius)).Unit().Scale(ShotSpeed))
}

func hit(j *phases.Job, at []Position, shots []Shot) {
	index := phases.ReadResource[components.Index[Unit]](j.Rows)
	hostile := func(i int, other *components.Entry[Unit]) bool { return other.Value.Team != shots[i].Team }
	for i, victim := range index.ClosestEach(at, HitRadius, hostile) {
		strike(j, i, victim.Entity, shots[i])
		for owner := range phases.Targets[FiredBy](j, j.Entity(i)) {
			phases.Change(j, i, owner, shots[i].Damage, (*Experience).gain)
		}
	}
}

// strike spends the shot of row i on its victim.
func strike(j *phases.Job, i int, victim ecs.Entity, shot Shot) {
	phases.Change(j, i, victim, shot.Damage, (*Health).lose)
	if shot.Ignites {
		phases.Add(j, i, victim, Burning{BurnSteps})
	}
	j.Despawn(i)
}

func (h *Health) lose(damage int32) { h.Points -= damage }

func (xp *Experience) gain(damage int32) { xp.Damage += damage }

func die(j *phases.Job, at []Position, units []Unit, health []Health) {
	for i := range health {
		if health[i].Points <= 0 {
			fall(j, i, at[i], units[i])
		}
	}
}

func fall(j *phases.Job, i int, at Position, u Unit) {
	phases.Spawn3(j, i, at, Loot{}, Lifetime{Steps: LootLife})
	phases.Emit(j, i, Died(u))
	j.Despawn(i)
}
