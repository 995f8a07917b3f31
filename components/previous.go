package components

import (
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/phases"
)

// Previous is where an entity was before the last step, for drawing it between
// steps. [Remember] fills it in. The zero Previous has no past, and is drawn
// where the entity is: spawn with it, and assign it to make a jump.
type Previous struct {
	at    Position
	known bool
}

// Remember returns a Rows system that copies each [Position] to its [Previous].
// Add it to FixedUpdate before every system that moves things.
func Remember(filters ...ecs.Filter) phases.System {
	return phases.Rows2(func(_ *phases.Rows, p []Position, previous []Previous) {
		previous = previous[:len(p)]
		for i := range p {
			previous[i].at, previous[i].known = p[i], true
		}
	}, filters...)
}

// Interpolate returns where to draw an entity that is now at now, given the
// frame's Alpha. It writes nothing, so the frame rate never changes a scene's hash.
func (p Previous) Interpolate(now Position, alpha float64) Position {
	if !p.known || alpha == 1 {
		return now
	}
	return Position(Vec3(p.at).Add(Vec3(now).Sub(Vec3(p.at)).Scale(alpha)))
}

// InterpolateWrapped is [Previous.Interpolate] for a scene that uses [Wrap]. An
// entity that crossed an edge is drawn crossing it, not flying over the whole box.
func (p Previous) InterpolateWrapped(now Position, alpha float64, box Box) Position {
	if !p.known || alpha == 1 {
		return now
	}
	return box.wrap(Position(Vec3(p.at).Add(box.shortest(p.at, now).Scale(alpha))))
}

// Teleport puts e at to, so that it is not drawn on the way there. It reports
// false if e is dead or has no [Position].
func Teleport(s *ecs.Scene, e ecs.Entity, to Position) bool {
	p := ecs.Get[Position](s, e)
	if p == nil {
		return false
	}
	*p = to
	forgetPrevious(s, e)
	return true
}

func forgetPrevious(s *ecs.Scene, e ecs.Entity) {
	if previous := ecs.Get[Previous](s, e); previous != nil {
		*previous = Previous{}
	}
}
