package adjudicator

import (
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"adjutant/adjudicator/internal/lease"
	"adjutant/adjudicator/internal/web"
	"adjutant/rules"
)

// Web says where the daemon serves each seat's page. With its zero value there are no pages.
type Web struct {
	Listen   string       // a host and a port
	Listener net.Listener // if set, it is used in place of Listen
	URL      string       // what the links in mail begin with
}

// listen returns nil if there are no pages to serve.
func (w Web) listen() (net.Listener, error) {
	if w.Listener != nil || w.Listen == "" {
		return w.Listener, nil
	}
	port, err := net.Listen("tcp", w.Listen)
	if err != nil {
		return nil, fmt.Errorf("cannot open the port for the seats' pages: %w", err)
	}
	return port, nil
}

func (s *server) newPages(sole func(context.Context) error) *web.Server {
	return web.New(web.Config{
		Games: s.games, Renderer: s.out, Sole: sole, FollowUp: s.in.FollowUp,
		Units: func(view rules.View) any { return append([]Unit{}, units(view)...) },
	})
}

// leasePatience is how long a send waits for the IMAP server. After that it goes ahead unguarded, as mail does.
const leasePatience = 3 * time.Second

// servePages serves the pages until the context ends.
func (s *server) servePages(ctx context.Context, port net.Listener, held *lease.Lease) {
	s.host.Log.Info("pages listening", "address", port.Addr(), "url", s.host.Web.URL)
	s.newPages(func(request context.Context) error {
		limited, cancel := context.WithTimeout(request, leasePatience)
		defer cancel()
		if err := held.Confirm(limited); errors.Is(err, lease.ErrLost) {
			return err
		}
		return ctx.Err()
	}).Serve(ctx, port)
}
