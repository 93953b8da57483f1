package mailer

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync/atomic"
	"time"

	"github.com/emersion/go-sasl"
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

const xoauth2 = "XOAUTH2"

// secret returns the account's access token or its password.
func (a Account) secret(ctx context.Context) (string, error) {
	switch {
	case a.Token != nil:
		return a.Token(ctx)
	case a.Password != nil:
		return a.Password(ctx)
	}
	return "", fmt.Errorf("no password is set for %s", a.User)
}

// mechanism picks a SASL mechanism from those that the server offers.
func (a Account) mechanism(secret string, offers func(string) bool) (sasl.Client, error) {
	switch {
	case a.Token == nil && !offers(sasl.Plain) && offers(sasl.Login):
		return sasl.NewLoginClient(a.User, secret), nil
	case a.Token == nil:
		return sasl.NewPlainClient("", a.User, secret), nil
	case offers(sasl.OAuthBearer):
		return sasl.NewOAuthBearerClient(&sasl.OAuthBearerOptions{Username: a.User, Token: secret}), nil
	case offers(xoauth2):
		return xoauth2Client{a.User, secret}, nil
	}
	return nil, errors.New("it offers neither OAUTHBEARER nor XOAUTH2; give a password in place of OAuth")
}

// loginError adds advice on what to check to the error of a failed login. It returns nil for nil.
func (a Account) loginError(err error) error {
	switch {
	case err == nil:
		return nil
	case a.Token != nil:
		return fmt.Errorf("logging in as %s (check the user and the scopes, and give consent anew): %w", a.User, err)
	}
	return fmt.Errorf("logging in as %s (check the user and password; many providers want an app password): %w", a.User, err)
}

// An xoauth2Client implements XOAUTH2, the forerunner of OAUTHBEARER. Microsoft offers only this one.
type xoauth2Client struct{ user, token string }

func (c xoauth2Client) Start() (string, []byte, error) {
	return xoauth2, []byte("user=" + c.user + "\x01auth=Bearer " + c.token + "\x01\x01"), nil
}

// Next acknowledges a challenge. In XOAUTH2 the server sends one only to describe a failure.
func (xoauth2Client) Next([]byte) ([]byte, error) { return []byte{}, nil }
