package inspect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/tactus/tactus/loop"
)

// Serve serves [Handler] in the background until ctx ends, and returns the
// page's URL, token included, as soon as it can be opened.
//
// An addr without a host, such as ":8080", means loopback, and an empty one
// picks a free port there too. Any other interface is refused without [WithToken].
func Serve(ctx context.Context, l *loop.RuntimeLoop, addr string, opts ...Option) (url string, err error) {
	h := newHandler(l, opts)
	listener, err := h.listen(addr)
	if err != nil {
		return "", err
	}
	return h.serve(ctx, listener), nil
}

// Run is [Serve] and a driver in one, for a started loop that would otherwise
// be run as a batch. It pauses the loop, prints the URL with package log, and runs
// the loop by the wall clock as the page directs.
//
// A fault is logged and pauses the loop. When a system ends the run the page
// stays up, and there stop and rewind start the loop again, so the Startup and
// Shutdown systems may run more than once. The kept scene overwrites what Startup
// does then. Startup is left out if the scene has a grid or a field and cannot
// start again, since it could not add those twice.
//
// Pause cannot part steps that are fused, so while the page is open a frame takes
// only as many steps as fit in half a second.
//
// Run returns nil when ctx ends, and leaves the loop for the caller to stop.
func Run(ctx context.Context, l *loop.RuntimeLoop, addr string, opts ...Option) error {
	h := newHandler(l, opts)
	if !l.IsRunning() {
		return loop.ErrNotRunning
	}
	drive := h.session.Own(func(fault error) { slog.Error("inspect: paused by a fault", "fault", fault) })
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	listener, err := h.listen(addr)
	if err != nil {
		return err
	}
	l.Pause()
	log.Print("inspect: paused; open ", h.serve(ctx, listener))
	if err := drive(ctx); !errors.Is(err, ctx.Err()) {
		return err
	}
	return nil
}

func (h *handler) listen(addr string) (*net.TCPListener, error) {
	at, err := net.ResolveTCPAddr("tcp", cmp.Or(addr, ":0"))
	if err != nil {
		return nil, fmt.Errorf(`inspect: cannot serve on %q; give an address such as "localhost:8080": %w`, addr, err)
	}
	if at.IP == nil {
		at.IP = loopback
	}
	if !at.IP.IsLoopback() && h.guard.token == "" {
		return nil, fmt.Errorf("inspect: other machines could reach %q, and change the scene; serve on loopback, or add inspect.WithToken", addr)
	}
	listener, err := net.ListenTCP("tcp", at)
	if err != nil {
		return nil, fmt.Errorf("inspect: %w", err)
	}
	return listener, nil
}

var loopback = net.IPv4(127, 0, 0, 1)

// serve returns the page's URL.
func (h *handler) serve(ctx context.Context, listener *net.TCPListener) string {
	server := &http.Server{
		Handler: h, ReadTimeout: clientPatience, IdleTimeout: time.Minute,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			slog.Error("inspect: the page is no longer served", "error", err)
		}
	}()
	context.AfterFunc(ctx, func() {
		// Nobody is left to hear of an error.
		_ = server.Close()
		_ = h.session.Close()
	})

	at := *listener.Addr().(*net.TCPAddr)
	if at.IP.IsUnspecified() {
		at.IP = loopback
	}
	page := (&url.URL{Scheme: "http", Host: at.String(), Path: "/"}).String()
	if h.guard.token != "" {
		page += "#token=" + url.QueryEscape(h.guard.token)
	}
	return page
}
