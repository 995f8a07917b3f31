package netcode

import (
	"crypto/rand"
	"encoding/binary"
	"math"
	"slices"
	"sync"
	"time"
)

// match is the protocol: what the peers have said, and what to tell them. It knows
// neither the loop nor the socket. Its methods take its lock, unless they say not.
type match struct {
	local   int
	terms   terms
	layout  *layout
	timeout time.Duration
	nonce   uint64
	began   time.Time
	outbox  outbox

	mu      sync.Mutex
	peers   []*peer
	inputs  ring    // the local player's
	step    uint64  // where the local run is
	needed  uint64  // the first step whose inputs the session may still ask for
	checks  []check // the last few of the local run
	serial  uint64
	leaving bool
	opened  time.Duration // when the first packets were sent, or zero
	stats   Stats
	dropped error // why the last packet was dropped
	failed  error // the socket's last error
}

func newMatch(cfg Config, layout *layout, t terms) *match {
	newInputs := func() ring { return newRing(layout.size(), cfg.window(), uint64(cfg.InputDelay)) }
	var random [8]byte
	_, _ = rand.Read(random[:]) // never fails
	m := &match{
		local: cfg.local(), terms: t, layout: layout, timeout: cfg.Timeout, nonce: binary.LittleEndian.Uint64(random[:]) | 1,
		began: time.Now(), outbox: newOutbox(), inputs: newInputs(),
	}
	for player, addr := range cfg.Players {
		if addr != nil {
			m.peers = append(m.peers, &peer{player: player, addr: addr, inputs: newInputs(), acked: uint64(cfg.InputDelay)})
		}
	}
	return m
}

// now reads the match's clock, which is never zero.
func (m *match) now() time.Duration { return time.Since(m.began) + 1 }

// receive takes in a packet, or drops it. h is scratch.
func (m *match) receive(s *signer, packet []byte, h *header) {
	inputs, err := s.parse(packet, h)
	m.mu.Lock()
	defer m.mu.Unlock()
	if err == nil {
		err = m.accept(h, inputs)
	}
	if err != nil {
		m.stats.Dropped++
		m.dropped = err
	}
}

// accept is called with the lock held, for a packet that was signed with the key.
func (m *match) accept(h *header, inputs []byte) error {
	i := slices.IndexFunc(m.peers, func(p *peer) bool { return p.player == int(h.From) })
	if i < 0 || int(h.To) != m.local {
		return errMisrouted
	}
	p := m.peers[i]
	switch {
	case h.Nonce == 0:
		return errMalformed
	case h.Echo != 0 && h.Echo != m.nonce, p.nonce != 0 && h.Nonce != p.nonce:
		return errStale
	case h.Echo == 0:
		// It may be the replay of an old session's, so it is answered and not believed.
		m.post(p, h.Nonce)
		return nil
	case h.Terms != m.terms:
		p.nonce, p.fault = h.Nonce, m.terms.against(h.Terms, p.player)
		return nil
	case !m.layout.holds(inputs, int(h.Count)) || h.Ack > m.inputs.end || h.First > m.inputs.end+m.inputs.steps:
		return errMalformed
	}
	p.nonce, p.acked = h.Nonce, max(p.acked, h.Ack)
	p.take(h, inputs, m.needed+p.inputs.steps)
	if h.Check.Step > p.check.Step && p.check.Step <= m.latestCheck().Step {
		p.check = h.Check
		m.compare(p)
	}
	if h.Serial > p.serial {
		p.hear(h, m.now())
		if h.Leaving && !m.leaving {
			m.post(p, p.nonce) // it waits to hear that its last input has come
		}
	}
	return nil
}

// addInput appends the local input of the next step.
func (m *match) addInput(memory []byte) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.layout.encode(m.inputs.push(), memory)
}

// known returns the first step for which a peer's input is missing, and whether
// all have agreed to the terms.
func (m *match) known() (step uint64, agreed bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	step, agreed = math.MaxUint64, true
	for _, p := range m.peers {
		step, agreed = min(step, p.inputs.end), agreed && p.nonce != 0 && p.fault == nil
	}
	return step, agreed
}

// compose fills record with each player's input for a step, real or predicted.
func (m *match) compose(record []byte, step uint64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	copy(record[m.local*m.layout.size():], m.inputs.at(step))
	for _, p := range m.peers {
		copy(record[p.player*m.layout.size():], p.inputs.predict(step))
	}
}

// release lets the inputs before a step be overwritten.
func (m *match) release(step uint64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.needed = step
}

// send tells all peers of a local run that is at the given step.
func (m *match) send(step uint64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.opened == 0 {
		m.opened = m.now()
	}
	m.step = step
	for _, p := range m.peers {
		m.post(p, p.nonce)
	}
}

// leave tells all peers that no more input will come, and reports whether those
// who stay have all that there is.
func (m *match) leave() (delivered bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.leaving, delivered = true, true
	for _, p := range m.peers {
		m.post(p, p.nonce)
		delivered = delivered && (p.acked == m.inputs.end || p.left != 0 || m.now()-p.heard >= m.timeout)
	}
	return delivered
}

// post queues the packets that hold all input which p has not acknowledged. It is
// called with the lock held.
func (m *match) post(p *peer, echo uint64) {
	const mostPackets = 8
	room, now := uint64((maxPacketBytes-headerBytes-tagBytes)/max(m.layout.size(), 1)), m.now()
	h := header{
		Magic: magic, From: uint8(m.local), To: uint8(p.player), Leaving: m.leaving, Nonce: m.nonce, Echo: echo, Terms: m.terms,
		Clock: now, Step: m.step, Lead: int32(m.step - p.step), Check: m.latestCheck(), Ack: p.inputs.end, First: p.acked,
	}
	if p.heard != 0 {
		h.EchoedClock = p.clock + now - p.heard
	}
	for range mostPackets {
		m.serial++
		end := min(h.First+room, m.inputs.end)
		h.Serial, h.Count = m.serial, uint16(end-h.First)
		m.outbox.put(p.addr, func(packet []byte) []byte {
			packet = h.appendTo(packet)
			for step := h.First; step < end; step++ {
				packet = append(packet, m.inputs.at(step)...)
			}
			return packet
		})
		if end == m.inputs.end {
			return
		}
		h.First = end
	}
}
