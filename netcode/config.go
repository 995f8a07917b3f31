package netcode

import (
	"cmp"
	"fmt"
	"net"
	"slices"
	"time"
)

// Config describes a match. All peers give the same number of players, Key,
// InputDelay and MaxRollback.
type Config struct {
	// Players has the address of each of the 2 to 8 players, by number, and nil for
	// the local one.
	Players []net.Addr
	// Key is a shared secret of 16 bytes or more. Packets are authenticated with it.
	Key []byte
	// InputDelay is how many steps early the local input is asked for, up to 1,000.
	// It hides that much of the latency. The first so many steps have zero input.
	InputDelay int
	// MaxRollback is how many steps may run on predicted input, up to 1,000. Past
	// that the session stalls. Zero means 8.
	MaxRollback int
	// Timeout is how long a peer may be silent, from the first Tick on. Zero means 5 s.
	Timeout time.Duration
}

const (
	maxPlayers  = 8
	minKeyBytes = 16
	maxSteps    = 1000 // of InputDelay and of MaxRollback
)

// completed checks c, and fills in its defaults.
func (c Config) completed() (Config, error) {
	local := c.local()
	switch {
	case len(c.Players) < 2 || len(c.Players) > maxPlayers:
		return c, fmt.Errorf("a match takes 2 to %d players, and Players has %d", maxPlayers, len(c.Players))
	case local < 0 || slices.Contains(c.Players[local+1:], nil):
		return c, fmt.Errorf("exactly one of Players must be nil, for the local player, and they are %v", c.Players)
	case len(c.Key) < minKeyBytes:
		return c, fmt.Errorf("the Key has %d bytes, and needs %d or more", len(c.Key), minKeyBytes)
	case c.InputDelay < 0 || c.InputDelay > maxSteps:
		return c, fmt.Errorf("InputDelay is %d; give 0 to %d steps", c.InputDelay, maxSteps)
	case c.MaxRollback < 0 || c.MaxRollback > maxSteps:
		return c, fmt.Errorf("MaxRollback is %d; give 1 to %d steps, or 0 for the default", c.MaxRollback, maxSteps)
	case c.Timeout < 0:
		return c, fmt.Errorf("the Timeout is %v; give a positive time, or 0 for the default", c.Timeout)
	}
	c.MaxRollback, c.Timeout = cmp.Or(c.MaxRollback, 8), cmp.Or(c.Timeout, 5*time.Second)
	return c, nil
}

// local returns the number of the local player, or -1.
func (c Config) local() int { return slices.Index(c.Players, nil) }

// window is how many steps of each player's input are kept. A peer gives input up
// to MaxRollback+InputDelay steps past what it has from us, and so do we; the third
// share is for what one long frame adds.
func (c Config) window() uint64 { return uint64(3*(c.MaxRollback+c.InputDelay) + 2) }
