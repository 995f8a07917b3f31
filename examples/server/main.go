// Command server is an authoritative 60 Hz game server. Clients join, post moves
// and stream the state over HTTP, while the loop runs on a goroutine of its own.
//
//	curl -X POST localhost:8080/join
//	curl -d '{"player":0,"x":1,"y":0}' localhost:8080/move
//	curl -d '{"player":0,"x":0,"y":1,"step":300}' localhost:8080/move   # up to a second late
//	curl -N localhost:8080/state     # every player, in every frame
//	curl -N localhost:8080/changes   # players and coins, but only what has changed
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/tactus/tactus/inspect"
)

var (
	inspecting  = flag.Bool("inspect", false, "show the game in the browser too, on a loopback port of its own")
	pageAddress = flag.String("inspect-addr", "", "show it in the browser at this `address`, such as :8081")
)

// serve runs the game and its API until ctx ends or either fails.
func serve(ctx context.Context, listener net.Listener, patience time.Duration) error {
	a, err := newAPI(patience)
	if err != nil {
		return err
	}

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if *inspecting || *pageAddress != "" {
		url, err := inspect.Serve(ctx, a.game, *pageAddress)
		if err != nil {
			return errors.Join(err, a.game.Stop())
		}
		log.Print("inspect: open ", url)
	}
	server := &http.Server{
		Handler: a.routes(), ReadTimeout: 3 * time.Second,
		BaseContext: func(net.Listener) context.Context { return ctx }, // ends the streams
	}
	served := make(chan error, 1)
	go func() {
		served <- server.Serve(listener)
		cancel()
	}()

	err = a.game.Run(ctx)
	if errors.Is(err, ctx.Err()) {
		err = nil
	}
	cancel()
	grace, done := context.WithTimeout(context.Background(), 10*time.Second)
	defer done()
	err = errors.Join(err, server.Shutdown(grace), a.game.Stop())
	if failed := <-served; !errors.Is(failed, http.ErrServerClosed) {
		err = errors.Join(err, failed)
	}
	log.Printf("stopped: %+v", a.game.Stats())
	return err
}

func run(addr string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return err
	}
	log.Printf("listening on http://%s", listener.Addr())
	return serve(ctx, listener, 2*time.Second)
}

func main() {
	addr := flag.String("addr", "127.0.0.1:8080", "where to listen")
	flag.Parse()
	if err := run(*addr); err != nil {
		log.Fatal("server: ", err)
	}
}
