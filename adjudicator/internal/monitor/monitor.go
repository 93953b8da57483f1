// Package monitor keeps the daemon's statistics, and serves them over HTTP:
// /healthz for a probe and /metrics for Prometheus. Neither names a game or a person.
package monitor

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"time"
)

// Stats are what the daemon's parts report as they work.
type Stats struct {
	Received, Sent, Undelivered, SetAside atomic.Int64 // mails, since the start
	// Read is when all the mail in the mailbox had last been handled, in Unix seconds.
	Read atomic.Int64
	// Whether the latest try to send, to write to the database, and to make the daily backup failed.
	CannotSend, CannotWrite, CannotBackUp atomic.Bool
}

// A Monitor serves the statistics.
type Monitor struct {
	*Stats
	// Patience is how long the mailbox may go unread before that is a problem.
	Patience time.Duration
	// Waiting returns the length of the outbox.
	Waiting func() (int, error)
}

// Serve answers on the listener until the context ends.
func (m Monitor) Serve(ctx context.Context, l net.Listener) {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /healthz", m.health)
	routes.HandleFunc("GET /metrics", m.metrics)
	server := &http.Server{Handler: routes, ReadTimeout: 10 * time.Second, WriteTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	_ = server.Serve(l) // It ends only when it is closed.
}

func (m Monitor) problems() (found []string) {
	if time.Since(time.Unix(m.Read.Load(), 0)) > m.Patience {
		found = append(found, "the mailbox has not been read to its end lately")
	}
	if m.CannotSend.Load() {
		found = append(found, "mail cannot be sent")
	}
	if m.CannotWrite.Load() {
		found = append(found, "the database cannot be written")
	}
	if m.CannotBackUp.Load() {
		found = append(found, "the daily backup has failed")
	}
	return found
}

func (m Monitor) health(w http.ResponseWriter, _ *http.Request) {
	if found := m.problems(); found != nil {
		http.Error(w, strings.Join(found, "\n"), http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, "ok")
}

func (m Monitor) metrics(w http.ResponseWriter, _ *http.Request) {
	waiting, err := m.Waiting()
	if err != nil {
		http.Error(w, "the database cannot be read", http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	for _, metric := range []struct {
		name, kind, help string
		value            int64
	}{
		{"mails_received_total", "counter", "Mails fetched from the mailbox.", m.Received.Load()},
		{"mails_sent_total", "counter", "Mails that the SMTP server has taken.", m.Sent.Load()},
		{"mails_undelivered_total", "counter", "Mails refused for good, or bounced.", m.Undelivered.Load()},
		{"mails_set_aside_total", "counter", "Mails that could not be handled.", m.SetAside.Load()},
		{"outbox_mails", "gauge", "Mails waiting to be sent.", int64(waiting)},
		{"mailbox_read_timestamp_seconds", "gauge", "When the mailbox was last read to its end.", m.Read.Load()},
		{"ailments", "gauge", "Faults that /healthz lists.", int64(len(m.problems()))},
	} {
		fmt.Fprintf(w, "# HELP adjutant_%[1]s %[2]s\n# TYPE adjutant_%[1]s %[3]s\nadjutant_%[1]s %[4]d\n", metric.name, metric.help, metric.kind, metric.value)
	}
}
