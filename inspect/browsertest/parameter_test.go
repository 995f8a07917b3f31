package browsertest

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/inspect"
)

func (p Params) Validate() error {
	if p.Births < 0 {
		return errors.New("births must be 0 or more")
	}
	return nil
}

func TestAParameterIsCheckedAndOfferedAgainAfterAStop(t *testing.T) {
	p, l := playedHerd(t, Params{FirstSheep: 2}, "status of 400")
	const births = "browsertest.Params.Births"
	p.press(".")
	p.awaitText("#step", "1")
	p.typeOver(births, "-5"+kb.Tab)
	p.awaitMention("#parameters .problem", "Births must be 0 or more.")
	assert.Zero(t, with(t, l, func(s *ecs.Scene) int { return ecs.Resource[Params](s).Births }))

	for _, answer := range []struct{ button, value string }{{"#forget-edits", "0"}, {"#apply-again", "3"}} {
		p.edit(births, "3")
		p.press(".s")
		p.awaitMention("#taken-back", "Births is 0 again, not 3")
		p.click(answer.button)
		p.awaitHidden("#taken-back")
		p.awaitField(births, answer.value)
		p.press(".")
		p.awaitText("#step", "1")
	}

	p.typeOver("browsertest.Params.FirstSheep", "9")
	p.click("#start-again")
	p.awaitText("#population", "9 entities")
}

func TestStartingAgainLeavesNoStaleWords(t *testing.T) {
	p, _ := playedHerd(t, Params{FirstSheep: 1, FaultyStep: 1, LastStep: 2}, "status of 409")
	p.press(".")
	p.awaitMention("#faults", "the gate is open")
	p.press(".")
	p.awaitText("#status", "ended")
	p.click("#entities button")
	p.awaitMention("#entity-note", "Rewind or stop to edit")

	p.edit("browsertest.Params.FirstSheep", "-1")
	p.press("r")
	p.awaitText("#refusal", "Cannot start again: need no fewer than no sheep (in the system populate).")
	p.edit("browsertest.Params.FirstSheep", "4")
	p.awaitHidden("#refusal")

	p.press("r")
	p.awaitHidden("#advice")
	p.awaitHidden("#faults-panel")
	p.run(`window.advised = ""; import("./connection.js").then(({ onState }) => onState((s) => {
		advised += document.getElementById("advice").textContent;
		window.jumps = s.jumps;
	}))`)
	p.await("window.jumps")
	before := evaluate[int](p, "jumps")
	p.press("rrrrrrrrrrrrrrrrrrrr")
	p.await("jumps === %d", before+20)
	assert.Empty(t, evaluate[string](p, "advised"))
}

func TestAnEditWhileOfflineIsSavedWhenTheProgramAnswers(t *testing.T) {
	var down atomic.Bool
	l := pausedLoop(t, 1)
	h := inspect.Handler(l)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if down.Load() {
			panic(http.ErrAbortHandler)
		}
		h.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	p := open(t, server.URL, "net::ERR_")
	p.typeOver("browsertest.score.Points", "7")
	down.Store(true)
	p.press(kb.Enter)
	p.awaitMention(".problem", "Not saved yet, because the program does not answer.")
	down.Store(false)
	p.await(`!document.querySelector(".problem:not([hidden])")`)
	assert.EqualValues(t, 7, with(t, l, func(s *ecs.Scene) uint64 { return ecs.Resource[score](s).Points }))
}
