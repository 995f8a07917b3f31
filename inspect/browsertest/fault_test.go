package browsertest

import (
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/inspect"
	"github.com/tactus/tactus/phases"
)

func TestRunToOutlastsAFaultWhichCanBeCleared(t *testing.T) {
	p, l := playedHerd(t, Params{FaultyStep: 7})
	p.press(runTo("20"))
	p.awaitMention("#fault", "Paused by a fault in breed: the gate is open")
	p.click("#play")
	p.awaitText("#step", "20")
	p.awaitText("#status", "paused")
	assert.EqualValues(t, 20, l.Stats().Steps)

	p.awaitHidden("#fault")
	p.awaitMention("#faults", "the gate is open")
	p.click("#clear-faults")
	p.awaitHidden("#faults-panel")
}

func TestANewProgramClearsTheBannerAndTheOldFaults(t *testing.T) {
	var current atomic.Pointer[http.Handler]
	launch := func(fault string) {
		l := pausedLoop(t, 3)
		l.Runtime().AddFunc(phases.FixedUpdate, "explode", func(*phases.Context) error { panic(fault) })
		h := inspect.Handler(l)
		current.Store(&h)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := current.Load()
		if h == nil {
			panic(http.ErrAbortHandler)
		}
		(*h).ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	launch("old")
	p := open(t, server.URL, "net::ERR_")
	p.click("#entities button")
	p.click("#step-fixed")
	p.awaitMention("#faults", "old")

	current.Store(nil)
	p.awaitText("#status", "offline")
	p.click("#checkpoint")
	p.awaitMention("#refusal", "did not answer")
	launch("new")
	p.awaitText("#status", "paused")
	for _, stale := range []string{"#refusal", "#connection", "#fault", "#faults-panel"} {
		p.awaitHidden(stale)
	}
	p.awaitText("#selected", "")
	p.click("#step-fixed")
	p.awaitMention("#faults", "new")
	assert.NotContains(t, p.text("#faults"), "old")
}

func TestTheEndOfARunIsStillTheEndAfterARewind(t *testing.T) {
	p, l := playedHerd(t, Params{FirstSheep: 1, Births: 1, LastStep: 6})
	p.click("#play")
	p.awaitText("#status", "ended")
	last := p.text("#step")
	p.press(",")
	p.awaitText("#status", "paused")
	p.run(`const slider = document.getElementById("rewind"); slider.value = slider.max; slider.dispatchEvent(new Event("input"))`)
	p.awaitText("#status", "ended")
	p.awaitText("#step", last)

	before := l.Stats()
	p.press(".f ")
	assert.True(t, evaluate[bool](p, `document.getElementById("step-fixed").disabled`))
	assert.Equal(t, before, l.Stats())
	p.press("s")
	p.awaitText("#status", "paused")
	p.press(".")
	p.awaitText("#step", "1")
}

func TestANarrowWindowKeepsTheFaultAndTheControlsInSight(t *testing.T) {
	p, _ := playedHerd(t, Params{FirstSheep: 3, FaultyStep: 2})
	p.do(chromedp.EmulateViewport(400, 700))
	p.click("#entities button")
	p.awaitField("components.Position.X", "0")
	assert.True(t, p.inSight("#view") && p.inSight(field("components.Position.X")), "the fields are next to the view")
	p.press("e" + kb.Tab + kb.Tab)
	assert.True(t, evaluate[bool](p, `document.activeElement.matches("#entity input")`))
	p.edit("components.Position.X", "5")
	assert.Positive(t, evaluate[float64](p, "scrollY"))
	assert.True(t, p.inSight(field("components.Position.X")))
	assert.True(t, p.inSight("#step-fixed"))
	assert.True(t, p.inSight("#step"))

	p.click("#play")
	p.awaitMention("#fault", "the gate is open")
	assert.True(t, p.inSight("#fault"))
}
