package battle

import (
	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/phases"
)

func heal(_ *phases.Rows, health []Health) {
	for i := range health {
		health[i].Points = min(health[i].Points+1, FullHealth)
	}
}

func burn(j *phases.Job, health []Health, fires []Burning) {
	for i := range fires {
		health[i].Points--
		fires[i].Steps--
		if fires[i].Steps == 0 {
			phases.Remove[Burning](j, i, j.Entity(i))
		}
	}
}

func tire(j *phases.Job, hasted []Hasted) {
	for i := range hasted {
		hasted[i].Steps--
		if hasted[i].Steps == 0 {
			phases.Remove[Hasted](j, i, j.Entity(i))
		}
	}
}

// loot picks its finder, and not the other way round, so that two units never take the same.
func loot(j *phases.Job, at []Position) {
	index := phases.ReadResource[components.Index[Unit]](j.Rows)
	for i, finder := range index.ClosestEach(at, LootRadius, nil) {
		phases.Change(j, i, finder.Entity, LootHealth, func(h *Health, gain int32) { h.Points = min(h.Points+gain, FullHealth) })
		phases.Add(j, i, finder.Entity, Hasted{HasteSteps})
		j.Despawn(i)
	}
}
