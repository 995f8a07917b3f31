package netcode

import (
	"errors"
	"net"
	"time"
)

// outbox is the packets that wait to be sent, in a fixed number of buffers.
type outbox struct{ free, full chan outgoing }

type outgoing struct {
	to     net.Addr
	packet []byte // not yet signed
}

func newOutbox() outbox {
	const buffers = 64
	o := outbox{make(chan outgoing, buffers), make(chan outgoing, buffers)}
	for range buffers {
		o.free <- outgoing{packet: make([]byte, 0, maxPacketBytes)}
	}
	return o
}

// put queues the packet that fill appends. With no buffer free it is lost, as it
// might be on the way.
func (o outbox) put(to net.Addr, fill func(packet []byte) []byte) {
	select {
	case out := <-o.free:
		o.full <- outgoing{to, fill(out.packet[:0])}
	default:
	}
}

// socket moves a match's packets on two goroutines, since a net.PacketConn can
// block both ways.
type socket struct {
	conn             net.PacketConn
	match            *match
	stop             chan struct{}
	reading, writing chan struct{} // closed as each goroutine ends
}

func openSocket(conn net.PacketConn, m *match, key []byte) *socket {
	s := &socket{conn, m, make(chan struct{}), make(chan struct{}), make(chan struct{})}
	s.setDeadlines(time.Time{})
	go s.read(newSigner(key))
	go s.write(newSigner(key))
	return s
}

// setDeadlines ignores errors: a connection that is closed, or has no deadlines, needs none.
func (s *socket) setDeadlines(t time.Time) {
	_ = s.conn.SetReadDeadline(t)
	_ = s.conn.SetWriteDeadline(t)
}

func (s *socket) read(signer *signer) {
	defer close(s.reading)
	buffer, h := make([]byte, maxPacketBytes+1), new(header) // the byte shows a packet that is too long
	for !isClosed(s.stop) {
		n, _, err := s.conn.ReadFrom(buffer)
		if err == nil || n > 0 { // Windows gives an error with a packet that it has cut short
			s.match.receive(signer, buffer[:min(n, len(buffer))], h)
			continue
		}
		s.match.noteFailure(err)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		await(s.stop, time.Millisecond) // an error that lasts must not take a whole core
	}
}

func (s *socket) write(signer *signer) {
	defer close(s.writing)
	outbox := s.match.outbox
	send := func(out outgoing) {
		if _, err := s.conn.WriteTo(signer.sign(out.packet), out.to); err != nil {
			s.match.noteFailure(err)
		}
		outbox.free <- out
	}
	for {
		select {
		case out := <-outbox.full:
			send(out)
		case <-s.stop:
			for range len(outbox.full) {
				send(<-outbox.full)
			}
			return
		}
	}
}

// check returns an error if the connection has been closed.
func (s *socket) check() error {
	if isClosed(s.reading) {
		return errConnClosed
	}
	return nil
}

// close sends what waits, ends the goroutines, and leaves the connection with no
// deadline. On one that ignores deadlines, the reader ends with its next packet.
func (s *socket) close() {
	const patience = 100 * time.Millisecond
	close(s.stop)
	await(s.writing, patience)
	s.setDeadlines(time.Unix(1, 0))
	await(s.writing, patience)
	await(s.reading, 10*patience)
	s.setDeadlines(time.Time{})
}

func isClosed(ch chan struct{}) bool {
	select {
	case <-ch:
		return true
	default:
		return false
	}
}

// await waits until ch is closed, or for so long.
func await(ch chan struct{}, limit time.Duration) {
	select {
	case <-ch:
	case <-time.After(limit):
	}
}
