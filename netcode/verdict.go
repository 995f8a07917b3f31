package netcode

import (
	"fmt"
	"net"
	"slices"
)

// A match ends for a checksum that differs, a silence or a departure.

// latestCheck is called with the lock held.
func (m *match) latestCheck() check {
	if len(m.checks) == 0 {
		return check{}
	}
	return m.checks[len(m.checks)-1]
}

// compare is called with the lock held.
func (m *match) compare(p *peer) {
	for _, own := range m.checks {
		if own.Step == p.check.Step && own.Sum != p.check.Sum && p.fault == nil {
			p.fault = &Desync{Step: own.Step, Player: p.player}
		}
	}
}

// addCheck notes the local checksum of a step.
func (m *match) addCheck(c check) {
	m.mu.Lock()
	defer m.mu.Unlock()
	previous := m.latestCheck().Step
	m.checks = slices.DeleteFunc(m.checks, func(old check) bool { return old.Step+m.inputs.steps < previous })
	m.checks = append(m.checks, c)
	for _, p := range m.peers {
		m.compare(p)
	}
}

// noteFailure notes an error of the socket. Most pass, as when a peer's port is not yet open.
func (m *match) noteFailure(err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.failed = err
}

// verdict returns why the match cannot go on, if so. The local run has heard all
// that happened before the given step.
func (m *match) verdict(confirmed uint64) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	now := m.now()
	var first *peer // of those who have left; the others may have left because of it
	for _, p := range m.peers {
		if p.fault != nil {
			return p.fault
		}
		if p.left != 0 && (first == nil || p.inputs.end < first.inputs.end || p.inputs.end == first.inputs.end && p.left < first.left) {
			first = p
		}
	}
	for _, p := range m.peers {
		if p.left == 0 && now-max(p.heard, m.opened) >= m.timeout {
			return &Disconnect{p.player, m.describeSilence(p.addr)}
		}
	}
	// The steps that it gave input for are played first, as the game may end in them.
	if first != nil && (confirmed >= first.inputs.end || first.inputs.end == uint64(m.terms.InputDelay) || now-first.left >= m.timeout) {
		return &Disconnect{first.player, fmt.Sprintf("at %v has left", first.addr)}
	}
	return nil
}

// describeSilence is called with the lock held.
func (m *match) describeSilence(addr net.Addr) string {
	text := fmt.Sprintf("at %v has been silent for %v", addr, m.timeout)
	if m.dropped != nil {
		text += fmt.Sprintf("; %d packets were dropped, of which the last %v", m.stats.Dropped, m.dropped)
	}
	if m.failed != nil {
		text += fmt.Sprintf("; the connection's last error was: %v", m.failed)
	}
	return text
}
