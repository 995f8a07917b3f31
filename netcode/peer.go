package netcode

import (
	"net"
	"time"
)

// peer is what is known of a remote player. Times are by the match's clock.
type peer struct {
	player int
	addr   net.Addr

	nonce  uint64        // zero until the peer has echoed ours
	fault  error         // its terms or its checksum differ
	serial uint64        // of its newest packet
	heard  time.Duration // when that came
	clock  time.Duration // its own clock in that packet
	left   time.Duration // when it first said that it is leaving, or zero

	inputs ring
	acked  uint64 // the first step for which it lacks our input
	check  check  // its first that we have not compared, or the last that we have

	ping  time.Duration
	step  uint64  // where its run was last known to be
	lead  int32   // how far it then seemed to itself to be ahead of us
	fresh bool    // those two are new since the last Tick
	ahead float64 // how many steps we are ahead of it, smoothed
}

// hear takes in the newest packet's header.
func (p *peer) hear(h *header, now time.Duration) {
	p.serial, p.heard, p.clock = h.Serial, now, h.Clock
	p.step, p.lead, p.fresh = h.Step, h.Lead, true
	if h.Leaving && p.left == 0 {
		p.left = now
	}
	switch trip := now - h.EchoedClock; {
	case h.EchoedClock <= 0 || trip < 0:
	case p.ping == 0:
		p.ping = trip
	default:
		p.ping += (trip - p.ping) / 8
	}
}

// take keeps the inputs that follow those that it has, up to a step.
func (p *peer) take(h *header, inputs []byte, until uint64) {
	until = min(until, h.First+uint64(h.Count))
	for h.First <= p.inputs.end && p.inputs.end < until {
		next := inputs[(p.inputs.end-h.First)*p.inputs.size:]
		copy(p.inputs.push(), next)
	}
}

// measure updates ahead, for a local run at the given step. Each side sees the other
// as it was one trip ago, so half the difference of their leads has no latency in it.
func (p *peer) measure(step uint64) {
	if p.fresh {
		p.fresh = false
		p.ahead += ((float64(step)-float64(p.step)-float64(p.lead))/2 - p.ahead) / 8
	}
}
