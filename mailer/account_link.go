package mailer

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync/atomic"
	"time"
)

var errSilent = errors.New("no answer")

// A link is a connection with a watchdog. Neither protocol library takes a
// context or bounds every wait, and both set the connection's deadlines
// themselves, so the only sure way to end a wait is to close the connection.
type link struct {
	net.Conn
	patience time.Duration
	traffic  atomic.Int64 // bytes either way, so that a slow transfer is not taken for silence
}

func (l *link) Read(p []byte) (int, error) {
	n, err := l.Conn.Read(p)
	l.traffic.Add(int64(n))
	return n, err
}

func (l *link) Write(p []byte) (int, error) {
	n, err := l.Conn.Write(p)
	l.traffic.Add(int64(n))
	return n, err
}

// guard runs an exchange, and closes the link if the context ends or a whole
// spell of patience passes with no traffic.
func (l *link) guard(ctx context.Context, exchange func() error) error {
	done := make(chan struct{})
	verdict := make(chan error, 1)
	go func() {
		err := l.watch(ctx, done)
		if err != nil {
			l.Close()
		}
		verdict <- err
	}()
	err := exchange()
	close(done)
	if cause := <-verdict; err != nil && cause != nil {
		return cause
	}
	return err
}

func (l *link) watch(ctx context.Context, done <-chan struct{}) error {
	tick := time.NewTicker(l.patience)
	defer tick.Stop()
	for {
		before := l.traffic.Load()
		select {
		case <-done:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		case <-tick.C:
			if l.traffic.Load() == before {
				return fmt.Errorf("%w for %s", errSilent, l.patience)
			}
		}
	}
}
