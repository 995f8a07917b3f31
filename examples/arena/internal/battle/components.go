package battle

import (
	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
)

type (
	// Position is where an entity is. Z is always 0.
	Position = components.Position
	// Velocity is how far an entity moves in a second.
	Velocity = components.Velocity
	// Lifetime is how long a shot or loot has left.
	Lifetime = components.Lifetime
	// Vec3 does arithmetic on positions and velocities.
	Vec3 = components.Vec3
)

// Vec2 is a point or a direction on the field.
type Vec2 struct{ X, Y float64 }

// Flat drops Z.
func Flat(v Vec3) Vec2 { return Vec2{v.X, v.Y} }

// Team is one of the two armies.
type Team uint8

// The armies.
const (
	Red Team = iota
	Blue
)

// String gives the page the army's name, and so its colour.
func (t Team) String() string {
	if t == Red {
		return "red"
	}
	return "blue"
}

// Unit marks a soldier. It is what the neighbour index holds.
type Unit struct{ Team Team }

// Health is a unit's hit points. At 0 it dies.
type Health struct{ Points int32 }

// Experience is the damage that a unit has dealt.
type Experience struct{ Damage int32 }

// Orders is a unit's place in its squad, and where that puts it on the field.
type Orders struct{ Post, Goal Vec2 }

// Heading is the velocity that a unit wants.
type Heading Vec2

// Target is the enemy that a unit fights, or the zero entity.
type Target struct {
	Enemy  ecs.Entity
	Offset Vec2  // the way to the enemy, or zero
	Wait   int32 // the steps until a unit without an enemy looks again
}

// Weapon fires when Reload has run down.
type Weapon struct {
	Reload int32
	Dice   Dice
}

// Burning is a buff that costs health in every step.
type Burning struct{ Steps int32 }

// Hasted is a buff that makes a unit half as fast again.
type Hasted struct{ Steps int32 }

// Shot is a bullet in flight.
type Shot struct {
	Team    Team
	Ignites bool
	Damage  int32
}

// Loot lies where a unit died, and heals and hastes the unit that finds it.
type Loot struct{}

// Camp is the home of a squad. It sets the squad's rally point and replaces its dead.
type Camp struct {
	Team  Team
	Clock uint32 // counts steps, from a different start in each camp
	Rally Position
	Dice  Dice
}

// InSquad links a unit to its camp.
type InSquad struct{ ecs.Exclusive }

// FiredBy links a shot to its unit, for as long as that lives.
type FiredBy struct{ ecs.Exclusive }

// Died is the event of a unit's death.
type Died struct{ Team Team }

// Dice is a stream of random numbers that an entity carries (SplitMix64). A game
// of your own would use r.Streams(). Those depend on entity ids, and this battle must
// roll the same numbers when it is run on another ECS, to be timed against it.
type Dice uint64

// Roll returns 64 random bits.
func (d *Dice) Roll() uint64 {
	*d += 0x9E3779B97F4A7C15
	x := uint64(*d)
	x = (x ^ x>>30) * 0xBF58476D1CE4E5B9
	x = (x ^ x>>27) * 0x94D049BB133111EB
	return x ^ x>>31
}

// Below returns a number from 0 to n-1.
func (d *Dice) Below(n int32) int32 { return int32(d.Roll() >> 32 * uint64(n) >> 32) }

// Around returns a point that is at most reach from p on each axis.
func (d *Dice) Around(p Position, reach float64) Position {
	between := func() float64 { return float64(int64(d.Roll())>>11) / (1 << 52) }
	return Position(Vec3(p).Add(Vec3{X: between(), Y: between()}.Scale(reach)))
}
