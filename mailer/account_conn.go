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

// A watchedConn is a connection with a watchdog. Neither protocol library takes a context or bounds every wait, and
// both set the connection's deadlines themselves, so the only sure way to end a wait is to close the connection.
type watchedConn struct {
	net.Conn
	timeout time.Duration
	traffic atomic.Int64 // bytes read and written, so that a slow transfer is not mistaken for silence
}

func (c *watchedConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	c.traffic.Add(int64(n))
	return n, err
}

func (c *watchedConn) Write(p []byte) (int, error) {
	n, err := c.Conn.Write(p)
	c.traffic.Add(int64(n))
	return n, err
}

// guard runs an exchange with the server. It closes the connection if the context ends, or if a whole timeout passes
// with no traffic.
func (c *watchedConn) guard(ctx context.Context, exchange func() error) error {
	done := make(chan struct{})
	watchErr := make(chan error, 1)
	go func() {
		err := c.watch(ctx, done)
		if err != nil {
			c.Close()
		}
		watchErr <- err
	}()
	err := exchange()
	close(done)
	if cause := <-watchErr; err != nil && cause != nil {
		return cause
	}
	return err
}

func (c *watchedConn) watch(ctx context.Context, done <-chan struct{}) error {
	tick := time.NewTicker(c.timeout)
	defer tick.Stop()
	for {
		before := c.traffic.Load()
		select {
		case <-done:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		case <-tick.C:
			if c.traffic.Load() == before {
				return fmt.Errorf("%w for %s", errSilent, c.timeout)
			}
		}
	}
}
