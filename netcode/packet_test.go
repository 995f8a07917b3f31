package netcode

import (
	"bytes"
	"net"
	"reflect"
	"testing"

	"github.com/stretchr/testify/require"
)

type button struct {
	Down  bool
	Force uint16
}

// listener returns player 0's side of a match, a signer, and a packet for it that is not yet signed.
func listener(t testing.TB) (*match, *signer, []byte) {
	cfg, err := Config{Players: []net.Addr{nil, &net.UDPAddr{}}, Key: make([]byte, minKeyBytes)}.completed()
	require.NoError(t, err)
	layout, err := layoutOf(reflect.TypeFor[button]())
	require.NoError(t, err)
	m := newMatch(cfg, layout, terms{Players: 2})
	m.nonce = 7
	h := header{Magic: magic, From: 1, Nonce: 9, Echo: 7, Terms: m.terms, Serial: 1, Count: 2}
	return m, newSigner(cfg.Key), append(h.appendTo(nil), 1, 5, 0, 0, 6, 0)
}

func TestNoBitOfAPacketCanBeChanged(t *testing.T) {
	m, s, body := listener(t)
	packet, h := s.sign(body), new(header)
	for bit := range 8 * len(packet) {
		changed := bytes.Clone(packet)
		changed[bit/8] ^= 1 << (bit % 8)
		m.receive(s, changed, h)
	}
	require.EqualValues(t, 8*len(packet), m.stats.Dropped)
	require.Zero(t, m.peers[0].inputs.end)
	m.receive(s, packet, h)
	require.Equal(t, []byte{0, 6, 0}, m.peers[0].inputs.predict(99))
}

func TestABadPacketCostsNoMemory(t *testing.T) {
	m, s, body := listener(t)
	notABool := bytes.Clone(body)
	notABool[headerBytes] = 2
	h := new(header)
	bad := [][]byte{nil, append(bytes.Clone(body), make([]byte, tagBytes)...), make([]byte, maxPacketBytes+1), s.sign(notABool), s.sign(append(body, 0))}
	require.Zero(t, testing.AllocsPerRun(9, func() {
		for _, packet := range bad {
			m.receive(s, packet, h)
		}
	}))
	require.EqualValues(t, 10*len(bad), m.stats.Dropped)
}

// FuzzPackets signs what it is given too, to get past the tag.
func FuzzPackets(f *testing.F) {
	_, _, body := listener(f)
	f.Add(body, body[:headerBytes])
	f.Fuzz(func(t *testing.T, first, second []byte) {
		m, s, _ := listener(t)
		h := new(header)
		m.receive(s, first, h)
		require.EqualValues(t, 1, m.stats.Dropped)
		for _, body := range [][]byte{first, second} {
			m.receive(s, s.sign(bytes.Clone(body)), h)
			m.send(0)
			m.pace(0)
		}
		p := m.peers[0]
		require.LessOrEqual(t, p.inputs.end, p.inputs.steps)
		require.LessOrEqual(t, p.acked, m.inputs.end)
		require.True(t, m.layout.holds(p.inputs.records, int(p.inputs.steps)))
	})
}
