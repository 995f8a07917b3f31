package netcode

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash"
	"time"
)

// A packet is a header, the inputs that it counts, and the first tagBytes of the
// HMAC-SHA256 of both. Numbers are little-endian. Each packet says all that its
// sender knows, so that any may be lost, repeated or overtaken.
const (
	maxPacketBytes = 1200 // within the smallest MTU of IPv6
	tagBytes       = 16
	maxInputBytes  = 1024
)

var (
	magic       = [4]byte{'T', 'N', 'C', 1} // the last byte is the protocol's version
	headerBytes = binary.Size(header{})
)

type header struct {
	Magic    [4]byte
	From, To uint8
	Leaving  bool // the sender will give no more input
	// Nonce is the sender's random number for this session, and Echo the receiver's,
	// which proves that the packet is no replay. With an Echo of 0, it asks for one.
	Nonce, Echo uint64
	Terms       terms

	Serial uint64 // counts the sender's packets
	// Clock is the sender's. EchoedClock is the last that it has from the receiver,
	// plus the time since that came, or 0.
	Clock, EchoedClock time.Duration
	Step               uint64 // where the sender's run is
	Lead               int32  // how far that is past the last Step that it has from the receiver
	Check              check  // its latest

	Ack   uint64 // the first step for which it lacks the receiver's input
	First uint64 // the step of the first input that follows
	Count uint16
}

// check is the checksum of a confirmed step.
type check struct{ Step, Sum uint64 }

// terms is what all peers must have in common.
type terms struct {
	Players                 uint8
	InputDelay, MaxRollback uint16
	Fixed                   time.Duration
	Dt                      uint64 // the bits of the step of WithDt, or zero
	Layout                  uint64 // the digest of the input's layout
	Checksum                uint64 // of step 0
}

// against returns an error that says how another player's terms differ, if they do.
func (t terms) against(theirs terms, player int) error {
	differs := func(setting string, there, here any) error {
		return fmt.Errorf("netcode: player %d has other settings: %s is %v there, and %v here", player, setting, there, here)
	}
	switch {
	case theirs.Players != t.Players:
		return differs("the number of Players", theirs.Players, t.Players)
	case theirs.InputDelay != t.InputDelay:
		return differs("InputDelay", theirs.InputDelay, t.InputDelay)
	case theirs.MaxRollback != t.MaxRollback:
		return differs("MaxRollback", theirs.MaxRollback, t.MaxRollback)
	case theirs.Fixed != t.Fixed:
		return differs("FixedDeltaTime", theirs.Fixed, t.Fixed)
	case theirs.Dt != t.Dt:
		return fmt.Errorf("netcode: player %d has other settings: phases.WithDt differs", player)
	case theirs.Layout != t.Layout:
		return fmt.Errorf("netcode: player %d has another type of input; all need the same build", player)
	case theirs.Checksum != t.Checksum:
		return &Desync{Player: player}
	}
	return nil
}

// appendTo begins a packet.
func (h *header) appendTo(packet []byte) []byte {
	packet, _ = binary.Append(packet, binary.LittleEndian, h) // a header has a fixed size
	return packet
}

// signer signs and checks packets, for one goroutine.
type signer struct {
	mac hash.Hash
	sum [sha256.Size]byte
}

func newSigner(key []byte) *signer { return &signer{mac: hmac.New(sha256.New, key)} }

func (s *signer) tag(body []byte) []byte {
	s.mac.Reset()
	s.mac.Write(body)
	return s.mac.Sum(s.sum[:0])[:tagBytes]
}

// sign completes a packet.
func (s *signer) sign(body []byte) []byte { return append(body, s.tag(body)...) }

// parse fills in h, and returns the part of packet that holds the inputs.
func (s *signer) parse(packet []byte, h *header) (inputs []byte, err error) {
	end := len(packet) - tagBytes
	switch {
	case len(packet) > maxPacketBytes:
		return nil, errOversized
	case end < headerBytes || [4]byte(packet) != magic:
		return nil, errForeign
	case !hmac.Equal(packet[end:], s.tag(packet[:end])):
		return nil, errForged
	}
	_, err = binary.Decode(packet, binary.LittleEndian, h)
	return packet[headerBytes:end], err
}
