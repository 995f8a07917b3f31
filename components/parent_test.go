package components_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/phases"
)

// chain spawns n entities, each the child of the next and one further in X, so
// that row order is the wrong order to place them in. The last is the root.
func chain(s stage, n int) []ecs.Entity {
	links := make([]ecs.Entity, n)
	for i := range links {
		links[i] = ecs.Spawn2(s.Scene, Position{}, components.Previous{})
	}
	for i := range n - 1 {
		ecs.Add(s.Scene, links[i], components.Parent{Entity: links[i+1], Offset: Vec3{X: 1}})
	}
	return links
}

func TestChildrenArePlacedAfterTheirParentsAtAnyDepth(t *testing.T) {
	s := newStage(t, components.Move(), components.FollowParents())
	links := chain(s, 20_000)
	ecs.Add(s.Scene, links[len(links)-1], Velocity{Y: 2})
	s.run(3)
	assert.Equal(t, Position{X: 19_999, Y: 3}, s.position(links[0]))
	assert.Zero(t, testing.AllocsPerRun(2, func() { _ = s.try(1) }))
}

func TestOrphansAndTheirDescendantsGoInOneStep(t *testing.T) {
	s := newStage(t, components.FollowParents())
	links := chain(s, 6)
	s.Despawn(links[3])
	s.Spawn(Position{}) // takes the dead parent's id
	s.run(1)
	for i, e := range links {
		assert.Equal(t, i > 3, s.Alive(e), "link %d", i)
	}
}

func TestOwnershipNeedsNoPosition(t *testing.T) {
	s := newStage(t, components.FollowParents())
	team := s.Spawn(Frozen{})
	player := s.Spawn(Position{X: 3}, components.Parent{Entity: team})
	charm := s.Spawn(components.Parent{Entity: player})
	s.run(1)
	assert.Equal(t, Position{X: 3}, s.position(player))
	assert.True(t, s.Alive(charm))
	s.Despawn(team)
	s.run(1)
	assert.Zero(t, s.Len())
}

func TestACycleIsNamedAndHarmsNobody(t *testing.T) {
	for length := 1; length <= 3; length++ {
		s := newStage(t, components.FollowParents())
		looped, sound := chain(s, 4), chain(s, 3)
		ecs.Add(s.Scene, looped[3], components.Parent{Entity: looped[4-length]})
		require.ErrorContains(t, s.try(1), fmt.Sprintf("components: entity %d is its own ancestor", looped[4-length].ID()))
		assert.Equal(t, Position{}, s.position(looped[0]))
		assert.Equal(t, Position{X: 2}, s.position(sound[0]))

		ecs.Remove[components.Parent](s.Scene, looped[3])
		s.run(1)
		assert.Equal(t, Position{X: 3}, s.position(looped[0]))
	}
}

func TestChildrenAreDrawnInStepWithTheirParents(t *testing.T) {
	s := newStage(t, components.Remember(), components.Move(), components.FollowParents())
	links := chain(s, 3)
	root := links[2]
	ecs.Add(s.Scene, root, Velocity{Y: 2})
	s.run(1)
	assert.Equal(t, Position{X: 2, Y: 0.5}, s.drawn(links[0]), "not on its way from the origin")
	s.run(1)
	assert.Equal(t, Position{X: 2, Y: 1.5}, s.drawn(links[0]))

	ecs.Get[components.Parent](s.Scene, links[0]).Offset.Z = 4
	s.run(1)
	assert.Equal(t, 2.0, s.drawn(links[0]).Z, "a changing offset is smooth")

	components.Teleport(s.Scene, root, Position{X: 100})
	s.run(1)
	assert.Equal(t, 102.0, s.drawn(links[0]).X, "after a teleport between steps")

	s.rt.AddFunc(phases.FixedUpdate, "jump", func(c *phases.Context) error {
		components.Teleport(c.Scene, root, Position{X: 200})
		return nil
	}, phases.Before("c"))
	s.run(1)
	assert.Equal(t, 202.0, s.drawn(links[0]).X, "after a teleport within the step")
}

func TestAChildThatChangesParentsIsNotDrawnWhereItNeverWas(t *testing.T) {
	for name, change := range map[string]func(p *components.Parent, to components.Parent){
		"edited":   func(p *components.Parent, to components.Parent) { p.Entity, p.Offset = to.Entity, to.Offset },
		"replaced": func(p *components.Parent, to components.Parent) { *p = to },
	} {
		for _, offset := range []float64{-90, 5, 10} {
			s := newStage(t, components.Remember(), components.Move(), components.FollowParents())
			first, second := s.Spawn(Position{}, components.Previous{}), s.Spawn(Position{X: 100}, Velocity{Y: 2}, components.Previous{})
			child := s.Spawn(Position{}, components.Previous{}, components.Parent{Entity: first, Offset: Vec3{X: 10}})
			grandchild := s.Spawn(Position{}, components.Previous{}, components.Parent{Entity: child, Offset: Vec3{X: 1}})
			s.run(2)
			change(ecs.Get[components.Parent](s.Scene, child), components.Parent{Entity: second, Offset: Vec3{X: offset}})
			s.run(1)
			assert.Equal(t, Position{X: 100 + offset, Y: 2.5}, s.drawn(child), name)
			assert.Equal(t, Position{X: 101 + offset, Y: 2.5}, s.drawn(grandchild), name)
		}
	}
}

// forest spawns trees of every depth, whose rows are in no order, and some cycles.
func forest(s stage, n int) (all []ecs.Entity) {
	rng := rand.New(rand.NewPCG(3, 4))
	for i := range n {
		e := s.Spawn(Position{}, Velocity{X: float64(i)})
		all = append(all, e)
		if i%4 != 0 {
			ecs.Add(s.Scene, e, components.Previous{})
		}
	}
	rng.Shuffle(n, func(i, j int) { all[i], all[j] = all[j], all[i] })
	for i := 20; i < n; i++ {
		parent := rng.IntN(i)
		if i%1000 < 100 {
			parent = i - 1
		} else if i%1000 == 999 {
			parent = i
		}
		ecs.Add(s.Scene, all[i], components.Parent{Entity: all[parent], Offset: Vec3{X: float64(rng.IntN(100)) / 7}})
	}
	return all
}

// The hash and the error are those of the first release, which had one goroutine do it all.
func TestWorkersPlaceAndDespawnChildrenAsOneGoroutineDoes(t *testing.T) {
	for _, workers := range []int{1, 2, 7} {
		s := startStage(t, phases.NewSceneRuntime(phases.WithWorkers(workers)), components.Remember(), components.Move(), components.FollowParents())
		all := forest(s, 6000)
		for step, named := range []int{314, 5290, 447, 447} {
			s.Despawn(all[10+30*step])
			require.ErrorContains(t, s.try(1), fmt.Sprintf("entity %d is its own ancestor", named))
		}
		assert.Equal(t, uint64(0xee635cdb31ec94a5), s.hash())
	}
}
