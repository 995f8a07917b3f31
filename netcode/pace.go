package netcode

import (
	"math"
	"time"
)

// Stats describes a session so far.
type Stats struct {
	// Ping is the time of a round trip to the farthest peer, smoothed.
	Ping time.Duration
	// Ahead is how many steps the local run is ahead of the peer that is furthest
	// back, smoothed. It is negative behind all others.
	Ahead int
	// Rollbacks counts the Ticks that found a prediction wrong.
	Rollbacks uint64
	// Stalls counts the Ticks that held a step back at MaxRollback.
	Stalls uint64
	// Dropped counts the packets that were malformed, oversized, from another
	// session or without the key. Packets that the network loses are not counted.
	Dropped uint64
}

// pace returns the share of a frame's time that a run at the given step should give
// up. A peer that stayed ahead would do all the rolling back.
func (m *match) pace(step uint64) (share float64) {
	const (
		tolerance    = 1    // in steps; whole steps cannot be matched more closely
		sharePerStep = 0.05 // of each step past that
		mostShare    = 0.25
	)
	m.mu.Lock()
	defer m.mu.Unlock()
	ahead := math.Inf(-1)
	m.stats.Ping = 0
	for _, p := range m.peers {
		p.measure(step)
		ahead, m.stats.Ping = max(ahead, p.ahead), max(m.stats.Ping, p.ping)
	}
	m.stats.Ahead = int(math.Round(ahead))
	return min(max(ahead-tolerance, 0)*sharePerStep, mostShare)
}

// count notes what a Tick has had to do.
func (m *match) count(rolledBack, stalled bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if rolledBack {
		m.stats.Rollbacks++
	}
	if stalled {
		m.stats.Stalls++
	}
}

// Stats is safe from any goroutine and from inside a system.
func (s *Session[I]) Stats() Stats {
	s.match.mu.Lock()
	defer s.match.mu.Unlock()
	return s.match.stats
}
