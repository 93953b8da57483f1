//go:build postoffice

package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"adjutant/adjudicator"
	"adjutant/cmd/adjutant/internal/player"
	"adjutant/mailer"
)

// BenchmarkNoticeToReport times each mail of two games from the moment that
// Dovecot announces it until Postfix has accepted the reports to both sides.
// Players write hours apart, so the SMTP connection is cut before each mail.
// It needs a fresh post office: see .ci/bench.
func BenchmarkNoticeToReport(b *testing.B) {
	ctx, cancel := context.WithTimeout(b.Context(), 4*time.Minute)
	notices, accepted := &stopwatch{words: " EXISTS"}, &stopwatch{words: "mail sent"}
	imap, smtp := newRelay(b, "PO_IMAP_PORT", notices), newRelay(b, "PO_SMTP_PORT", io.Discard)
	host := adjudicator.Host{Address: "referee@example.test", Data: b.TempDir(), Log: slog.New(slog.NewTextHandler(accepted, nil))}
	host.IMAP, host.SMTP = imap.account("none"), smtp.account("starttls")
	var daemon sync.WaitGroup
	defer daemon.Wait()
	defer cancel()
	must := func(err error) {
		if b.Helper(); err != nil {
			b.Fatal(err)
		}
	}
	daemon.Go(func() {
		if err := host.Serve(ctx); err != nil {
			b.Error(err)
		}
	})
	table := &player.Table{Seats: []*player.Seat{realSeat(b, "union", "union@example.test"), realSeat(b, "confederate", "rebel@example.test")}}
	var taken []float64
	for i := range 2 {
		_, err := host.NewGame(adjudicator.Settings{
			Game: fmt.Sprint("ridge-", i), Scenario: "mcphersons-ridge", Seed: fmt.Sprint(i), Deadline: "3d",
			Union: "union@example.test", Confederate: "rebel@example.test",
		})
		must(err)
		must(table.AwaitOpening(ctx))
		for table.Seats[0].Latest.Kind != "final" {
			seat := table.Seats[slices.IndexFunc(table.Seats, func(s *player.Seat) bool { return s.Latest.Kind != "result" })]
			smtp.cut()
			notices.take()
			accepted.take()
			must(table.Reply(ctx, seat, "auto"))
			began, ended := notices.take(), accepted.take()
			if len(began) == 0 || len(ended) != 2 {
				b.Fatalf("%d notices were followed by %d reports", len(began), len(ended))
			}
			if seat.Latest.Kind != "final" {
				taken = append(taken, ended[1].Sub(began[0]).Seconds()*1000)
			}
		}
	}
	slices.Sort(taken)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(taken[len(taken)/2], "median-ms")
	b.ReportMetric(taken[len(taken)-1], "slowest-ms")
}

// A stopwatch notes each time that some words are written to it.
type stopwatch struct {
	words string
	mu    sync.Mutex
	times []time.Time
}

func (s *stopwatch) Write(p []byte) (int, error) {
	if bytes.Contains(p, []byte(s.words)) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.times = append(s.times, time.Now())
	}
	return len(p), nil
}

func (s *stopwatch) take() (times []time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	times, s.times = s.times, nil
	return times
}

// A relay is a proxy between the daemon and a mail server. It copies what the server sends to a writer.
type relay struct {
	net.Listener
	links chan net.Conn
}

func newRelay(b *testing.B, port string, tap io.Writer) relay {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil || os.Getenv(port) == "" {
		b.Fatal("start a post office with `.ci/post-office start DIR`, and read DIR/env into the shell: ", err)
	}
	b.Cleanup(func() { l.Close() })
	r := relay{l, make(chan net.Conn, 100)}
	go func() {
		for client, err := l.Accept(); err == nil; client, err = l.Accept() {
			server, err := net.Dial("tcp", "127.0.0.1:"+os.Getenv(port))
			if err != nil {
				client.Close()
				continue
			}
			r.links <- client
			go func() { _, _ = io.Copy(server, client); server.Close() }()
			go func() { _, _ = io.Copy(io.MultiWriter(tap, client), server); client.Close() }()
		}
	}()
	return r
}

func (r relay) cut() {
	for len(r.links) > 0 {
		(<-r.links).Close()
	}
}

func (r relay) account(security string) mailer.Account {
	return mailer.Account{
		Server: r.Addr().String(), Security: security, CAFile: os.Getenv("PO_CA"), User: "referee@example.test",
		Password: func(context.Context) (string, error) { return os.Getenv("PO_PASSWORD"), nil },
	}
}
