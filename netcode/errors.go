package netcode

import (
	"errors"
	"fmt"
	"net"
)

// Desync is the error for a player whose run differed from the local one as Step
// began. At step 0, the two began with other scenes or seeds.
type Desync struct {
	Step   uint64
	Player int
}

func (d *Desync) Error() string {
	if d.Step == 0 {
		return fmt.Sprintf("netcode: player %d begins with another checksum; all need the same build, scene and seed", d.Player)
	}
	return fmt.Sprintf("netcode: player %d has another checksum at step %d; write the scene only in FixedUpdate, and test the game with replay.Check",
		d.Player, d.Step)
}

// Disconnect is the error for a player who has left, or has been silent for the Timeout.
type Disconnect struct {
	Player int
	how    string
}

func (d *Disconnect) Error() string { return fmt.Sprintf("netcode: player %d %s", d.Player, d.how) }

var (
	errClosed     = errors.New("netcode: the session is closed")
	errTicking    = errors.New("netcode: Tick is already at work; call it from one goroutine, and not from inside a system")
	errConnClosed = fmt.Errorf("netcode: the connection was closed before the session: %w", net.ErrClosed)
	errNilLoop    = errors.New("the loop is nil")
)

// The reasons for which a packet is dropped. They are made once, so that a bad
// packet costs no memory.
var (
	errOversized = errors.New("was too long")
	errForeign   = errors.New("was not of this version of the protocol")
	errForged    = errors.New("was damaged, or signed with another Key")
	errMisrouted = errors.New("numbered the players otherwise than Players does")
	errStale     = errors.New("was from another session")
	errMalformed = errors.New("was malformed")
)
