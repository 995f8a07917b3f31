package browsertest

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/phases"
)

func TestTheChartsFollowTheRunARewindAndAStop(t *testing.T) {
	p, _ := playedHerd(t, Params{FirstSheep: 5, Births: 2, LastStep: 30})
	charted := func(lastStep, sheep string) {
		t.Helper()
		p.await(`document.querySelector("#charts canvas")?.ariaLabel === %q`, "All sheep, steps 0 to "+lastStep)
		p.awaitText("#charts figcaption b", sheep)
		p.awaitText("#charts .key b", sheep)
	}
	charted("0", "5")
	p.press("...")
	charted("3", "11")
	p.press(",")
	charted("2", "9")
	p.press(" ")
	p.awaitText("#status", "ended")
	p.press("s")
	charted("0", "5")
	p.awaitText("#status", "paused")
	p.press(".") // the columns outlast the sampler, which ended with the run
	charted("1", "7")
}

func TestASceneWithoutPositionsOpensOnItsCharts(t *testing.T) {
	scene := ecs.NewScene()
	ecs.SpawnMany1[Wolf](scene, 4, nil)
	p, _ := played(t, phases.NewSceneRuntime(), scene)
	p.awaitHidden("#view")
	p.awaitMention("#charts", "Wolf")
	assert.True(t, p.inSight("#charts canvas"))
	assert.Greater(t, evaluate[int](p, `document.querySelector("#charts canvas").clientWidth`), 600)
	assert.NotContains(t, p.text("body"), "position")
}

func TestTheChartsShareACursorAndOneCanBeEnlarged(t *testing.T) {
	p, _ := playedHerd(t, Params{FirstSheep: 5, Births: 2})
	reads := func(step, sheep string) {
		t.Helper()
		p.awaitText("#cursor-step", "step "+step)
		p.awaitText("#charts figcaption b", sheep+" at step "+step)
		p.awaitText("#charts .key b", sheep)
	}
	p.press("....")
	p.awaitText("#cursor-step", "step 4")
	p.press("h" + kb.ArrowLeft)
	reads("3", "11")
	box := evaluate[struct{ X, Y, Width float64 }](p, `document.querySelector("#charts figure:last-child canvas").getBoundingClientRect().toJSON()`)
	p.tap(box.X+5, box.Y+20)
	reads("0", "5")
	p.click("#cursor-on")
	reads("1", "7")

	p.click("#charts figcaption button")
	p.await(`document.querySelector("#charts canvas").clientWidth > %v`, 2*box.Width)
	p.press(kb.Escape + kb.Escape)
	p.awaitText("#charts figcaption b", "13")
	p.awaitColour(0, 0, firstTable)
}

func TestNoLineCrossesStepsThatNobodyWatched(t *testing.T) {
	p, _ := playedHerd(t, Params{})
	p.run(`import("./plot.js").then(({ plot }) => {
		const canvas = document.querySelector("header").appendChild(document.createElement("canvas"));
		canvas.style = "width: 300px; height: 100px";
		const lines = [{ values: [1, 1, 1, 1], colour: "#f00" }];
		const x = plot(canvas, { steps: [0, 100, 433, 533], gaps: new Set([433]), lines }, null);
		const pixels = new OffscreenCanvas(300, 100).getContext("2d", { willReadFrequently: true });
		pixels.drawImage(canvas, 0, 0);
		const red = (step) => pixels.getImageData(x(step), 0, 1, 100).data.some((v, i, all) => i %% 4 === 0 && v > 200 && all[i + 1] < 100);
		window.inked = [50, 266, 480].map(red).join();
	})`)
	p.await(`window.inked === "true,false,true"`)
}
