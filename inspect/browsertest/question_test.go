package browsertest

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/inspect"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/space"
)

type (
	Floor uint8
	Water float64
	Side  uint8
	Owes  struct{ Amount int }
)

func (f Floor) String() string { return [...]string{"hall", "wall", "green door"}[f] }
func (s Side) String() string  { return [...]string{"red", "blue", "idle"}[s] }

// point moves the mouse to a pixel of the window.
func (p tab) point(x, y float64) {
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
}

// tap touches a pixel of the window with a finger.
func (p tab) tap(x, y float64) {
	p.t.Helper()
	for _, touch := range []input.DispatchTouchEventParams{
		{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: x, Y: y}}},
		{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}},
	} {
		_, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, touch)
		require.NoError(p.t, err)
	}
}

// meadow has two fields, and a sheep on a grid at (17, 11).
func meadow(t *testing.T) *ecs.Scene {
	scene, lattice := ecs.NewScene(), space.Lattice{Width: 20, Height: 14}
	floor, err := space.AddField[Floor](scene, lattice)
	require.NoError(t, err)
	water, err := space.AddField[Water](scene, lattice)
	require.NoError(t, err)
	grid, err := space.AddGrid[Sheep](scene, lattice, 0)
	require.NoError(t, err)
	at := space.Cell{X: 17, Y: 11}
	*floor.At(at), *floor.At(space.Cell{X: 10, Y: 7}), *floor.At(space.Cell{X: 3, Y: 9}), *water.At(at) = 1, 1, 2, 0.125
	require.True(t, grid.Move(scene.Spawn(Sheep{}), at))
	return scene
}

func TestACellTellsItsFieldsAndWhoStandsOnIt(t *testing.T) {
	p, _ := played(t, phases.NewSceneRuntime(), meadow(t))
	p.awaitMention("#legend", "green door")
	p.awaitColour(3.5, 9.5, "47,182,124,255")

	p.point(p.pixel(17.1, 11.9))
	for _, text := range []string{"Cell 17, 11", "Floor wall (1)", "Water 0.125", "1v0 Sheep"} {
		p.awaitMention("#probe", text)
	}
	p.point(0, 0)
	p.awaitHidden("#probe")

	p.tap(p.pixel(3.5, 9.5))
	p.awaitMention("#probe", "Floor green door (2)")
	assert.NotContains(t, p.text("#probe"), "Sheep")
	p.press("v+")
	p.awaitMention("#probe", "Cell 10, 7")
}

func TestAReadOnlyValueTakesNoKeysAndSaysWhy(t *testing.T) {
	p, l := played(t, phases.NewSceneRuntime(), meadow(t))
	p.press("..")
	p.awaitText("#step", "2")
	p.click("#resources summary")
	p.click("#resources .parts summary")
	const wrap = `[data-field$=".WrapX"]`
	p.await("document.querySelector(%q)", wrap)
	p.do(chromedp.DoubleClick(chromedp.CSS(wrap)))
	p.press("false" + kb.Enter + " r")
	p.awaitMention(".hint", "Read only: the field lattice is private to package space")

	p.press(kb.Escape)
	p.do(chromedp.DoubleClick(chromedp.CSS("#resources summary b")))
	p.press("false" + kb.Escape + ".")
	p.awaitText("#step", "3")
	assert.EqualValues(t, 3, l.Stats().Steps)
}

func TestAPositionOfTheModelsOwnCanBePointedAtAndFollowed(t *testing.T) {
	type Tile struct{ Column, Row int }
	scene := ecs.NewScene()
	ecs.SpawnMany1(scene, 100, func(i int, tile *Tile) { *tile = Tile{i % 10, i / 10} })
	l := driven(t, phases.NewSceneRuntime(), scene)
	p := open(t, serve(t, l, inspect.WithPosition(func(t *Tile) (x, y float64) { return float64(t.Column), -float64(t.Row) })))
	p.awaitColour(7, -2, firstTable)
	p.point(p.pixel(7, -2))
	p.awaitMention("#probe", "28v0 Tile")
	assert.Regexp(t, `At (6\.9\d|7(\.0\d)?), -(1\.9\d|2(\.0\d)?)\n`, p.text("#probe"))

	p.press("v++++++++")
	p.click("#entities button")
	p.await("camera.x === 0 && camera.y === 0")

	p.press("l")
	p.edit("browsertest.Tile.Row", "6")
	p.await("camera.y === -6")
	p.typeOver("browsertest.Tile.Row", "1")
	with(t, l, func(s *ecs.Scene) bool { return s.Despawn(first(s)) })
	p.awaitMention("#view-note", "1v0 has died")
	p.await(`document.getElementById("follow").ariaPressed === "false"`)
	p.press(" ") // meant for the box that has gone
	p.press(kb.Escape + ".")
	p.awaitText("#step", "1")
	p.awaitText("#status", "paused")
}

func TestFollowingAnEntityAtNaNLeavesTheViewAsItIs(t *testing.T) {
	p := open(t, serve(t, pausedLoop(t, 3)))
	p.click("#entities button")
	p.awaitField("components.Position.X", "0")
	p.press("v--l")
	p.await("camera.x === 0")
	p.edit("components.Position.X", "NaN")
	p.awaitMention("#view-note", "1v0 is at NaN, 0, so the view stays")
	p.awaitColour(1, 0, firstTable)
}

func TestLinksLeadToNeighboursWhichAreDrawnAndPickedFirst(t *testing.T) {
	scene := ecs.NewScene()
	var all []ecs.Entity
	for i := range 22_500 {
		all = append(all, scene.Spawn(components.Position{X: float64(i % 150), Y: float64(i / 150)}))
	}
	for i := 1; i < 8000; i++ {
		ecs.Link(scene, all[i], all[(i*7919)%len(all)], Knows{})
	}
	debtors := []int{3010, 9075, 15_140, 21_020}
	for _, i := range debtors {
		ecs.Link(scene, all[i], all[12_075], Owes{i})
	}
	ecs.Link(scene, all[12_075], all[5], Owes{-8})
	p, _ := played(t, phases.NewSceneRuntime(), scene)
	p.awaitMention("#view-note", "a sample")
	p.await(`/Knows\s+[\d,]+ of 7,999/.test(document.getElementById("layers").innerText)`)

	for _, i := range debtors {
		p.press("/12076" + kb.Enter)
		p.awaitMention("#links", fmt.Sprintf("Amount %d", i))
		p.awaitOutline(float64(i%150), float64(i/150))
		p.clickAt(float64(i%150), float64(i/150))
		p.awaitText("#selected", fmt.Sprintf("%dv0", i+1))
		p.awaitMention("#links", "12076v0")
	}
	p.click(`#links button[title="Amount 21020"]`)
	p.awaitText("#selected", "12076v0")
	p.awaitMention("#links", "Owes from")
	p.awaitMention("#links", "Amount -8")

	p.press("v++++")
	p.awaitMention("#view-note", "Links that leave the view are cut short")
}

// awaitOutline waits until a position is ringed in the colour of text, as a neighbour is.
func (p tab) awaitOutline(x, y float64) {
	p.t.Helper()
	p.await(`(() => {
		const pen = new OffscreenCanvas(9, 9).getContext("2d");
		pen.drawImage(document.getElementById("view"), 4 - Math.floor(camera.screenX(%v)), 4 - Math.floor(camera.screenY(%v)));
		const { data } = pen.getImageData(0, 0, 9, 9);
		return data.filter((blue, i) => i %% 4 === 2 && blue < 120 && data[i + 1] > 100).length > 8;
	})()`, x, y)
}

func TestCategoriesHaveTheirNamesAndColoursInTheViewAndTheList(t *testing.T) {
	type soldier struct{ Side Side }
	type shot struct{ By Side }
	scene := ecs.NewScene()
	ecs.SpawnMany2(scene, 3, func(i int, at *components.Position, s *soldier) { at.X, s.Side = float64(i), Side(i) })
	scene.Spawn(components.Position{X: 3}, shot{})
	scene.Spawn(components.Position{X: 4}, soldier{}, Wolf{})
	p, _ := played(t, phases.NewSceneRuntime(), scene)
	const red = "232,69,60,255"
	for x, colour := range []string{red, firstTable, "229,88,143,255", red} {
		p.awaitColour(float64(x), 0, colour)
		p.await(`[...document.querySelectorAll("#entities button")].find((row) => row.innerText.startsWith("%dv0"))
			?.firstChild.style.background.match(/\d+/g).join() + ",255" === %q`, x+1, colour)
	}
	p.awaitText("#colour-key", "redblueidle")

	p.click(`#tables button:has([title="browsertest.soldier, components.Position"])`)
	p.awaitText("#page", "1 to 3 of 3")
	p.click("#entities button:last-child")
	p.awaitMention("#entity", "idle")
}
