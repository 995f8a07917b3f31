package battle

import (
	"math"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/phases"
)

// soldier is a unit before it has a team and a place.
var soldier = ecs.NewPrefab(Unit{}, Position{}, Velocity{}, Heading{}, Orders{}, Target{}, Weapon{}, Health{FullHealth}, Experience{})

// muster lays the camps out as a chessboard, so that every squad has enemies on all sides.
func muster(c *phases.Context) error {
	p := ecs.Resource[Params](c.Scene)
	if err := p.Validate(); err != nil {
		return err
	}
	squads := (p.Units + SquadSize - 1) / SquadSize
	across := int(math.Ceil(math.Sqrt(float64(squads))))
	for n := range squads {
		x, y := n%across, n/across
		home := Position{X: float64(x+1) * CampGap, Y: float64(y+1) * CampGap}
		camp := Camp{Team: Team((x + y) % 2), Dice: Dice(c.Rand().Uint64())}
		camp.Clock, camp.Rally = uint32(camp.Dice.Below(RallyEvery)), camp.Dice.Around(home, CampGap)
		squad := ecs.Spawn2(c.Scene, home, camp)
		soldier.SpawnMany(c.Scene, min(SquadSize, p.Units-n*SquadSize), func(_ int, e ecs.Entity) {
			r := ecs.Get[Camp](c.Scene, squad).Recruit(home)
			*ecs.Get[Unit](c.Scene, e), *ecs.Get[Position](c.Scene, e) = r.Unit, r.Position
			*ecs.Get[Orders](c.Scene, e), *ecs.Get[Target](c.Scene, e), *ecs.Get[Weapon](c.Scene, e) = r.Orders, r.Target, r.Weapon
			ecs.Link(c.Scene, e, squad, InSquad{})
		})
	}
	ecs.SetResource(c.Scene, Score{})
	ecs.SetResource(c.Scene, Fighting)
	side := float64(across+1) * CampGap
	return components.AddIndex[Unit](c.Scene, components.Grid{Box: components.Box{Max: Vec3{X: side, Y: side}}, Cell: IndexCell})
}

// Recruit is what tells one new soldier from another.
type Recruit struct {
	Unit     Unit
	Position Position
	Orders   Orders
	Target   Target
	Weapon   Weapon
}

// Recruit rolls a new soldier for the camp at home.
func (c *Camp) Recruit(home Position) Recruit {
	post := c.Dice.Around(Position{}, SquadReach)
	at := Position(Vec3(home).Add(Vec3(post)))
	return Recruit{Unit{c.Team}, at, Orders{Flat(Vec3(post)), Flat(Vec3(at))}, Target{Wait: c.Dice.Below(LookEvery)}, Weapon{c.Dice.Below(50), Dice(c.Dice.Roll())}}
}

func rally(_ *phases.Rows, home []Position, camps []Camp) {
	for i := range camps {
		c := &camps[i]
		c.Clock++
		if c.Clock%RallyEvery == 0 {
			c.Rally = c.Dice.Around(home[i], CampGap)
		}
	}
}

func orders(j *phases.Job, orders []Orders) {
	for i := range orders {
		for camp := range phases.Targets[InSquad](j, j.Entity(i)) {
			orders[i].follow(phases.Get[Camp](j, camp))
		}
	}
}

func (o *Orders) follow(c *Camp) { o.Goal = Vec2{c.Rally.X + o.Post.X, c.Rally.Y + o.Post.Y} }

func reinforce(j *phases.Job, home []Position, camps []Camp) {
	for i := range camps {
		if camps[i].Clock%ReinforceEvery != 0 {
			continue
		}
		size := 0
		for range phases.Sources[InSquad](j, j.Entity(i)) {
			size++
		}
		if size < SquadSize {
			r := camps[i].Recruit(home[i])
			phases.SpawnPrefab(j, i, soldier, r.Unit, r.Position, r.Orders, r.Target, r.Weapon)
			phases.Link(j, i, j.Spawned(i), j.Entity(i), InSquad{})
		}
	}
}
