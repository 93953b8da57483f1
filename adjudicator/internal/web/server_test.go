package web

import (
	"context"
	"io"
	"log/slog"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"adjutant/adjudicator/internal/games"
)

// pipes is a listener with no network under it, so that a test's clock can run on.
type pipes struct {
	net.Listener
	dialled chan net.Conn
}

func (p pipes) Close() error { close(p.dialled); return nil }

func (p pipes) Accept() (net.Conn, error) {
	if conn, open := <-p.dialled; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func TestServerHangsUpOnAClientThatDawdles(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		port := pipes{dialled: make(chan net.Conn)}
		go New(Config{Games: games.New(games.Config{Log: slog.New(slog.DiscardHandler)})}).Serve(ctx, port)
		const start = "POST / HTTP/1.1\r\nHost: club\r\n"
		for sent, want := range map[string]time.Duration{
			"": 10 * time.Second, start: 10 * time.Second, start + "Content-Length: 9\r\n\r\n": 30 * time.Second, start + "\r\n": time.Minute,
			start + "Cookie: " + strings.Repeat("x", 32<<10): 0,
		} {
			client, server := net.Pipe()
			port.dialled <- server
			began := time.Now()
			go func() { _, _ = io.WriteString(client, sent) }()
			_, _ = io.ReadAll(client)
			if took := time.Since(began).Truncate(time.Second); took != want {
				t.Errorf("after %.70q it waited %v, want %v", sent, took, want)
			}
		}
	})
}
