package netcode_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"sync"
	"time"
)

// weather is what a network does to packets.
type weather struct {
	delay, jitter    time.Duration // one way; the jitter reorders
	loss, duplicates float64
}

// network is a seeded network in memory, for a synctest bubble.
type network struct {
	mu sync.Mutex
	weather
	conns  []*conn
	paused bool                                  // it loses everything
	tap    func(from, to address, packet []byte) // sees what is sent
}

type address int

func (address) Network() string  { return "memory" }
func (a address) String() string { return fmt.Sprintf("host%d", int(a)) }

func newNetwork(hosts int, seed uint64, w weather) *network {
	n := &network{weather: w}
	for i := range hosts {
		n.conns = append(n.conns, &conn{
			network: n, addr: address(i), rng: rand.New(rand.NewPCG(seed, uint64(i))),
			inbox: make(chan []byte, 4096), expired: make(chan struct{}),
		})
	}
	return n
}

func (n *network) change(fn func()) {
	n.mu.Lock()
	defer n.mu.Unlock()
	fn()
}

// conn is a net.PacketConn whose read deadline is either none or past.
type conn struct {
	net.PacketConn
	*network
	addr    address
	rng     *rand.Rand
	inbox   chan []byte
	expired chan struct{}
}

func (c *conn) deliver(packet []byte) {
	select {
	case c.inbox <- packet:
	default:
	}
}

func (c *conn) WriteTo(packet []byte, to net.Addr) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	packet = bytes.Clone(packet)
	if c.tap != nil {
		c.tap(c.addr, to.(address), packet)
	}
	for again := true; again; again = c.rng.Float64() < c.duplicates {
		if !c.paused && c.rng.Float64() >= c.loss {
			time.AfterFunc(c.delay+time.Duration(c.rng.Float64()*float64(c.jitter)), func() { c.conns[to.(address)].deliver(packet) })
		}
	}
	return len(packet), nil
}

func (c *conn) ReadFrom(buffer []byte) (int, net.Addr, error) {
	c.mu.Lock()
	expired := c.expired
	c.mu.Unlock()
	select {
	case packet := <-c.inbox:
		return copy(buffer, packet), nil, nil
	case <-expired:
		return 0, nil, os.ErrDeadlineExceeded
	}
}

func (c *conn) SetReadDeadline(t time.Time) error {
	c.change(func() {
		if t.IsZero() {
			c.expired = make(chan struct{})
		} else {
			close(c.expired)
		}
	})
	return nil
}

func (c *conn) SetWriteDeadline(time.Time) error { return nil }
