//go:build linux

package adjudicator

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"time"

	"adjutant/mailer/sandbox"
)

// serve runs a daemon, and returns once it has logged something so often.
func (n *bench) serve(h Host, post *sandbox.PostOffice, awaited string, times int) (stop func()) {
	log := &logWatch{awaited: awaited, times: times, reached: make(chan struct{})}
	h.Log = slog.New(slog.NewTextHandler(log, nil))
	h.IMAP, h.SMTP, h.Backups = post.IMAP(office), post.SMTP(office), "off"
	ctx, cancel := context.WithTimeout(n.Context(), 10*time.Minute)
	var daemon sync.WaitGroup
	daemon.Go(func() {
		defer cancel()
		if err := h.Serve(ctx); err != nil {
			n.Error(err)
		}
	})
	stop = func() { cancel(); daemon.Wait() }
	select {
	case <-log.reached:
	case <-ctx.Done():
		stop()
		n.Fatalf("the daemon logged %q %d times too few", awaited, log.times)
	}
	return stop
}

type logWatch struct {
	awaited string
	times   int
	reached chan struct{}
}

func (w *logWatch) Write(line []byte) (int, error) {
	if strings.Contains(string(line), w.awaited) {
		if w.times--; w.times == 0 {
			close(w.reached)
		}
	}
	return len(line), nil
}
