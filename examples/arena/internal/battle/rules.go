package battle

import "errors"

// Params are the battle's settings.
type Params struct {
	Units  int     // on both sides together, in squads of 25
	Sight  float64 // how far a unit sees and shoots
	Speed  float64 // of a unit, in a second
	Damage int32   // the least that a shot deals; the most is twice that
	Reload int32   // the least steps between two shots
	Losses int     // a side gives up when it has lost so many times its size
}

// Defaults is a battle that goes on for some thousands of steps.
var Defaults = Params{Units: 50_000, Sight: 8, Speed: 4, Damage: 10, Reload: 50, Losses: 3}

// Validate says what is wrong with the settings, if anything.
func (p Params) Validate() error {
	within := func(x, least, most float64) bool { return x >= least && x <= most }
	switch {
	case p.Units < 0 || p.Units > 10_000_000:
		return errors.New("units must be from 0 to 10,000,000")
	case !within(p.Sight, 0.001, 1000):
		return errors.New("sight must be from 0.001 to 1,000")
	case !within(p.Speed, 0, 1000):
		return errors.New("speed must be from 0 to 1,000")
	case p.Damage < 0 || p.Damage > 10_000:
		return errors.New("damage must be from 0 to 10,000")
	case p.Reload < 0 || p.Reload > 1_000_000:
		return errors.New("reload must be from 0 to 1,000,000 steps")
	case p.Losses < 1 || p.Losses > 1_000_000:
		return errors.New("losses must be from 1 to 1,000,000 times a side's size")
	}
	return nil
}

// The fixed rules. Lengths are in the field's units, and times in steps.
const (
	SquadSize  = 25
	CampGap    = 20 // between neighbouring camps, which are of opposite teams
	SquadReach = 4  // how far a unit's post is from the rally point
	IndexCell  = 3

	RallyEvery     = 200
	ReinforceEvery = 10
	OrdersEvery    = 5
	LookEvery      = 8
	SortEvery      = 100
	HealEvery      = 25

	Elbow    = 1.5 // units nearer than this push each other away
	Push     = 3
	StandOff = 5    // a unit closes in until its enemy is this near
	Agility  = 0.25 // the share of its heading that a unit takes on in a step

	ShotSpeed = 30
	ShotLife  = 20
	HitRadius = 0.5

	FullHealth = 100
	BurnSteps  = 15
	HasteSteps = 100
	LootLife   = 150
	LootRadius = 1
	LootHealth = 30
)

// State is the resource that says which systems run.
type State string

// The states of a battle.
const (
	Fighting State = "fighting"
	Over     State = "over"
)

// Score is the resource that counts each team's dead.
type Score struct{ Losses [2]int }

// Census is the resource that sums up the living.
type Census struct{ Units, Health, Experience int }
