package main

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
)

const (
	arenaSide = 100
	lateSteps = 60 // how late, or early, a move may come
)

var arena = components.Box{Max: components.Vec3{X: arenaSide, Y: arenaSide}}

// Params is a resource: the game's settings.
type Params struct {
	TopSpeed float64 // in a second, from a player's next move on
	Reach    float64 // how near a player must come to a coin
}

// Validate says what is wrong with the settings, if anything.
func (p Params) Validate() error {
	switch {
	case !(p.TopSpeed >= 0 && p.TopSpeed <= 1000):
		return errors.New("the top speed must be from 0 to 1,000")
	case !(p.Reach >= 0 && p.Reach <= arenaSide):
		return errors.New("the reach must be from 0 to the arena's side, 100")
	}
	return nil
}

// Player is a component: the number that clients know the entity by.
type Player int

// Coin is a component: the entity lies there until a player comes near.
type Coin struct{}

// Roster is a resource: the entity of each player.
type Roster struct{ Entities []ecs.Entity }

// Join is an event: the next player enters.
type Join struct{ Player Player }

// Move is an event: a player steers, with X and Y from -1 to 1.
type Move struct {
	Player Player
	X, Y   float64
}

// State is what clients are told after each frame.
type State struct {
	Step    uint64  `json:"step"`
	Players []Place `json:"players"`
}

// Place is where one player is.
type Place struct {
	Player Player  `json:"player"`
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
}

// join is an event and not a Do, so that a rollback makes it again.
func join(c *phases.Context, j Join) error {
	roster := ecs.Resource[Roster](c.Scene)
	roster.Entities = append(roster.Entities, avatar.Spawn(c.Scene, j.Player))
	return nil
}

var avatar = ecs.NewPrefab(Player(0), components.Position{X: arenaSide / 2, Y: arenaSide / 2}, components.Velocity{})

func scatter(c *phases.Context) error {
	const across = 10
	ecs.SpawnMany2(c.Scene, across*across, func(i int, p *components.Position, _ *Coin) {
		p.X, p.Y = (float64(i%across)+0.5)*arenaSide/across, (float64(i/across)+0.5)*arenaSide/across
	})
	return components.AddIndex[Player](c.Scene, components.Grid{Box: arena, Cell: arenaSide / across})
}

func collect(j *phases.Job, coins []components.Position) {
	players := phases.ReadResource[components.Index[Player]](j.Rows)
	reach := phases.ReadResource[Params](j.Rows).Reach
	for i, at := range coins {
		if _, taken := players.Closest(at, reach, nil); taken {
			j.Despawn(i)
		}
	}
}

func steer(c *phases.Context, m Move) error {
	if entities := ecs.Resource[Roster](c.Scene).Entities; int(m.Player) < len(entities) {
		speed := ecs.Resource[Params](c.Scene).TopSpeed
		ecs.Add(c.Scene, entities[m.Player], components.Velocity{X: m.X * speed, Y: m.Y * speed})
	}
	return nil
}

// newGame returns a started 60 Hz loop that hands each frame's state to publish.
func newGame(publish func(line []byte)) (*loop.RuntimeLoop, error) {
	rt := phases.NewSceneRuntime()
	rt.AddFunc(phases.Startup, "scatter", scatter)
	rt.Add(phases.FixedUpdate, "join", phases.On(join))
	rt.Add(phases.FixedUpdate, "steer", phases.On(steer))
	rt.Add(phases.FixedUpdate, "move", components.Move())
	rt.Add(phases.FixedUpdate, "bounce", components.Bounce(arena))
	rt.Add(phases.FixedUpdate, "index", components.Reindex[Player]())
	rt.Add(phases.FixedUpdate, "collect", phases.Job1(collect, ecs.With[Coin]()))
	rt.AddFunc(phases.LateUpdate, "publish", func(c *phases.Context) error {
		state := State{Step: c.Step, Players: []Place{}}
		ecs.Each2(c.Scene, func(_ ecs.Entity, player *Player, p *components.Position) {
			state.Players = append(state.Players, Place{*player, p.X, p.Y})
		})
		line, err := json.Marshal(state)
		if err == nil {
			publish(append(line, '\n'))
		}
		return err
	})

	settings := loop.DefaultSettings()
	settings.FixedDeltaTime = time.Second / 60
	scene := ecs.NewScene()
	ecs.SetResource(scene, Params{TopSpeed: 10, Reach: 2})
	ecs.SetResource(scene, Roster{})
	l := loop.New(rt, settings)
	return l, l.Start(scene)
}
