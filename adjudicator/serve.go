package adjudicator

import (
	"context"
	"fmt"
	"net"
	"sync"
	"time"

	"adjutant/adjudicator/internal/control"
	"adjutant/adjudicator/internal/monitor"
	"adjutant/mailer"
)

// unreadPolls is how many polls a healthy daemon may go without reading the mailbox.
const unreadPolls = 5

// Serve referees every game until the context ends, and then returns nil. It keeps running when either mail server fails.
func (h Host) Serve(ctx context.Context) error {
	s, daemon, err := h.openOrDial()
	if daemon != nil {
		daemon.Close()
		return fmt.Errorf("another Adjutant is serving %s already", h.Data)
	}
	if err != nil {
		return err
	}
	defer s.store.Close()
	ctx, stop := context.WithCancel(ctx)
	var parts sync.WaitGroup
	defer parts.Wait()
	defer stop()
	if h.Monitor != "" {
		port, err := net.Listen("tcp", h.Monitor)
		if err != nil {
			return fmt.Errorf("cannot open the monitor's port: %w", err)
		}
		s.host.Log.Info("monitor listening", "address", port.Addr())
		health := monitor.Monitor{Stats: &s.games.Stats, Patience: unreadPolls * max(h.Poll, time.Minute), Waiting: s.store.Waiting}
		parts.Go(func() { health.Serve(ctx, port) })
	}
	socket, err := h.control().Listen()
	if err != nil {
		return err
	}
	parts.Go(func() { control.Serve(ctx, socket, s.host.Log, s.serveCommand) })
	s.host.Log.Info("serving", "address", h.Address, "data", h.Data)
	reader := s.newReader()
	parts.Go(func() { s.games.KeepTime(ctx, reader.CatchUp) })
	parts.Go(func() {
		sender := mailer.NewSender(h.SMTP, h.Address)
		defer sender.Close()
		s.newWorker(sender).Run(ctx, s.games.MailQueued)
	})
	reader.Run(ctx)
	return nil
}
