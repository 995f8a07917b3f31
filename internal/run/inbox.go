package run

const inboxSize = 1 << 16

// inbox is the events that have been sent and that no reader has yet.
type inbox struct {
	events     []any
	spare      []any
	delivering int // how many were taken out of events and may come back
}

// Send is the loop's Send, for an event that is not nil.
func (l *Loop) Send(event any) error {
	r := l.Runtime
	unreadable := r.CheckReader(event)
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case !r.Running.Load() || r.stop.Load() != goOn:
		return ErrNotRunning
	case unreadable != nil:
		return unreadable
	case r.playing:
		return nil
	case len(r.inbox.events)+r.inbox.delivering >= inboxSize:
		return ErrInboxFull
	}
	r.inbox.events = append(r.inbox.events, event)
	if len(r.inbox.events) == 1 {
		r.mail.Store(true)
	}
	return nil
}

// deliverInbox hands the inbox to the readers. From the first event that a full
// reader cannot take, the rest stay, so that senders hear of it and none is lost.
func (r *Runtime) deliverInbox() (err error) {
	if !r.mail.Load() && r.Running.Load() { // after a stop, a Send may still hold the lock
		return nil
	}
	in := &r.inbox
	r.mu.Lock()
	events := in.events
	r.mail.Store(false)
	in.events, in.spare, in.delivering = in.spare, nil, len(events)
	r.mu.Unlock()

	r.ListReaders()
	taken := 0
	for ; taken < len(events); taken++ {
		err = r.Deliver(events[taken])
		if err != nil {
			break
		}
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	in.delivering = 0
	clear(events[:taken])
	if taken < len(events) {
		in.events = append(events[taken:], in.events...)
		r.mail.Store(true)
	} else {
		in.spare = events[:0]
	}
	return err
}

func (r *Runtime) changeInbox(change func(in *inbox)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change(&r.inbox)
	r.mail.Store(len(r.inbox.events) > 0)
}
