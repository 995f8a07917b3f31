package browsertest

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/phases"
)

// pixel returns where in the window the view shows a position.
func (p tab) pixel(x, y float64) (px, py float64) {
	p.t.Helper()
	at := evaluate[[2]float64](p, fmt.Sprintf(`{
		const box = document.getElementById("view").getBoundingClientRect();
		[box.x + camera.screenX(%v), box.y + camera.screenY(%v)];
	}`, x, y))
	return at[0], at[1]
}

// clickAt clicks where the view shows a position.
func (p tab) clickAt(x, y float64, opts ...chromedp.MouseOption) {
	p.t.Helper()
	px, py := p.pixel(x, y)
	p.do(chromedp.MouseClickXY(px, py, opts...))
}

// colourAt is an expression for the colour of a position in the view, as "r,g,b,a".
func colourAt(x, y float64) string {
	return fmt.Sprintf(`(() => {
		const pen = new OffscreenCanvas(1, 1).getContext("2d");
		pen.drawImage(document.getElementById("view"), -Math.floor(camera.screenX(%v)), -Math.floor(camera.screenY(%v)));
		return pen.getImageData(0, 0, 1, 1).data.join();
	})()`, x, y)
}

func (p tab) awaitColour(x, y float64, colour string) {
	p.t.Helper()
	p.await("%s === %q", colourAt(x, y), colour)
}

const (
	firstTable, secondTable = "76,141,255,255", "242,142,43,255"
	lowest, highest, grey   = "59,111,224,255", "232,69,60,255", "138,148,166,255"
)

func TestAClickTakesWhatIsOnTopAndAnotherTheNext(t *testing.T) {
	p, l := playedHerd(t, Params{FirstSheep: 3})
	p.awaitColour(1, 0, firstTable)
	with(t, l, func(s *ecs.Scene) ecs.Entity { return s.Spawn(components.Position{X: 1}, Wolf{}) })
	p.awaitColour(1, 0, secondTable)
	for _, id := range []string{"4v0", "2v0", "4v0"} {
		p.clickAt(1, 0)
		p.awaitText("#selected", id)
	}
	p.clickAt(2, 0, chromedp.ButtonRight)
	assert.Equal(t, "4v0", p.text("#selected"), "a right click is ignored")
}

func TestTheSelectionEndsWhenItsIDMayGoToAnother(t *testing.T) {
	p, _ := playedHerd(t, Params{FirstSheep: 1, Births: 1})
	for _, back := range []string{"s", ","} {
		p.press("..")
		p.awaitText("#population", "3 entities")
		p.press("/3" + kb.Enter)
		p.awaitText("#selected", "3v0")
		p.edit("browsertest.Params.Births", "2")
		p.press(back + "..")
		p.awaitMention("#entity-note", "The selection of 3v0 has ended")
		assert.Empty(t, p.text("#selected"))
		p.press("s")
		p.awaitText("#population", "1 entities")
	}
}

func TestTheViewFitsAgainAfterAnOutlier(t *testing.T) {
	p, _ := playedHerd(t, Params{FirstSheep: 3})
	p.click("#entities button")
	for _, back := range []func(){func() { p.edit("components.Position.X", "0") }, func() { p.press("s") }} {
		p.press(".")
		p.edit("components.Position.X", "75000")
		p.await("camera.x > 30000")
		back()
		p.await("camera.x === 1 && camera.scale > 100")
	}
}

func TestColoursAndTheThemeAreTheSameAfterAReload(t *testing.T) {
	p, l := playedHerd(t, Params{FirstSheep: 3})
	p.awaitColour(0, 0, firstTable)
	// This table sorts before that of the sheep.
	with(t, l, func(s *ecs.Scene) ecs.Entity { return s.Spawn(components.Position{X: 3}, Sheep{}, Params{}) })
	p.awaitColour(3, 0, secondTable)
	p.press("t")
	theme := evaluate[string](p, "getComputedStyle(document.body).backgroundColor")
	p.load(chromedp.Reload())
	p.awaitColour(3, 0, secondTable)
	assert.Equal(t, theme, evaluate[string](p, "getComputedStyle(document.body).backgroundColor"))

	p.choose("#colour", "has Params")
	p.awaitColour(3, 0, highest)
	p.awaitColour(2, 0, grey)
	p.choose("#colour", "by Sheep.Shaggy")
	p.awaitColour(1, 0, highest)
	p.awaitColour(2, 0, lowest)
	p.choose("#colour", "by Sheep.Age")
	p.awaitColour(2, 0, highest)
	p.load(chromedp.Reload())
	p.awaitColour(2, 0, highest)
	p.awaitColour(0, 0, lowest)
	p.awaitMention("#legend", "20")
}

func TestASceneOfOneTableOpensColouredByItsCategory(t *testing.T) {
	type team uint8
	scene := ecs.NewScene()
	ecs.SpawnMany2(scene, 2, func(i int, at *components.Position, side *team) { at.X, *side = float64(i), team(i) })
	p, _ := played(t, phases.NewSceneRuntime(), scene)
	p.awaitColour(1, 0, highest)
	p.choose("#colour", "by table")
	p.awaitColour(1, 0, firstTable)
}

func TestZoomingInShowsEveryEntityAndTheCameraFollowsOne(t *testing.T) {
	scene, rt := ecs.NewScene(), phases.NewSceneRuntime()
	ecs.SpawnMany2(scene, 30_000, func(i int, p *components.Position, v *components.Velocity) {
		p.X, p.Y, v.X = float64(i%200), float64(i/200), 5000
	})
	rt.Add(phases.FixedUpdate, "move", components.Move())
	p, _ := played(t, rt, scene, "status of 404")
	p.awaitMention("#view-note", "a sample of 10,000 of 30,000")
	p.press("v++++++++++")
	p.awaitText("#view-note", "")
	for x := 98; x < 102; x++ {
		p.clickAt(float64(x), 75)
		p.awaitText("#selected", fmt.Sprintf("%dv0", 75*200+x+1))
	}

	p.press("/99999" + kb.Enter)
	p.awaitMention("#refusal", "99999 is not alive")
	p.press("/6" + kb.Enter)
	p.awaitText("#selected", "6v0")
	p.await("camera.x === 5 && camera.y === 0")
	p.press("l.")
	p.await("camera.x === 105")
	p.awaitColour(106, 1, firstTable)
}
