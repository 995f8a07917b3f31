package browsertest

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
)

func firstX(s *ecs.Scene) float64 { return ecs.Get[components.Position](s, first(s)).X }

func TestShortcutsWorkAfterTypingAndLeavingABoxSavesIt(t *testing.T) {
	l := pausedLoop(t, 3)
	p := open(t, serve(t, l), "status of 400")
	p.press(runTo("2"))
	p.awaitText("#step", "2")
	p.awaitText("#status", "paused")
	p.press(".")
	p.awaitText("#step", "3")

	p.choose("#speed", "2×")
	p.press("0.")
	p.awaitText("#step", "4")
	assert.InDelta(t, 2, l.TimeScale(), 0)

	p.click("#entities button")
	p.edit("components.Position.X", "20")
	p.press("0.")
	p.awaitText("#step", "5")
	p.awaitField("components.Position.X", "20")

	p.typeOver("components.Position.X", "30"+kb.Tab)
	eventually(t, func() bool { return with(t, l, firstX) == 30 })
	p.typeOver("components.Position.X", "40"+kb.Escape)
	p.awaitField("components.Position.X", "30")
	p.typeOver("components.Position.X", "x"+kb.Tab)
	p.awaitMention(".problem", "is no float64")
	p.typeOver("components.Position.X", "50")
	p.click(".problem:not([hidden]) button")
	p.awaitField("components.Position.X", "30")
	assert.InDelta(t, 30, with(t, l, firstX), 0)
}

func TestARefusalStaysAndHoldsPlayBackOnce(t *testing.T) {
	l := pausedLoop(t, 3)
	p := open(t, serve(t, l), "status of 400")
	p.click("#entities button")
	p.typeOver("components.Position.X", "1,5")
	p.click("#play")
	p.awaitMention(".problem", `"1,5" is no float64`)
	p.awaitMention("#refusal", "X was not changed")
	assert.True(t, l.IsPaused())

	p.click("#play")
	p.await(`document.querySelector(%q).readOnly`, field("components.Position.X"))
	p.awaitMention(".problem", `"1,5" is no float64`)
	assert.Zero(t, with(t, l, firstX))
}

func TestAButtonKeepsTheFocusWhenItIsDisabled(t *testing.T) {
	p := open(t, serve(t, pausedLoop(t, 3)))
	p.press(".")
	p.await(`!document.getElementById("stop").disabled`)
	p.do(chromedp.Focus(chromedp.CSS("#stop")))
	p.press(kb.Enter)
	p.await(`document.activeElement.id === "stop" && document.activeElement.ariaDisabled === "true"`)
	p.press(kb.Tab)
	p.await(`document.activeElement.id === "target" && document.getElementById("stop").disabled`)
}

func TestParametersComeFirstByPlainNamesAndStartTheRunAgain(t *testing.T) {
	rt, scene := herd(t, Params{FirstSheep: 3})
	ecs.SetResource(scene, components.Index[Sheep]{})
	p, _ := played(t, rt, scene, "status of 409")
	p.awaitMention("#parameters", "First sheep")
	p.awaitMention("#resources", "Index[Sheep]")
	assert.Zero(t, evaluate[int](p, `document.querySelectorAll("#resources input").length`), "a stock resource is folded")

	p.click("#play")
	p.awaitText("#play-label", "Pause")
	p.edit("browsertest.Params.Births", "1")
	p.await(`parseInt(document.getElementById("population").textContent) > 5`)

	p.edit("browsertest.Params.FirstSheep", "7")
	p.click("#start-again")
	p.awaitText("#step", "0")
	p.awaitText("#population", "7 entities")
	p.press("..")
	p.awaitText("#population", "9 entities")

	p.edit("browsertest.Params.FirstSheep", "-1")
	p.press("r")
	p.awaitMention("#refusal", "no fewer than no sheep")
	p.press(".")
	p.awaitText("#population", "10 entities")
	p.press("s")
	p.awaitText("#population", "7 entities")
}
