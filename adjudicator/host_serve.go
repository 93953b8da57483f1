package adjudicator

import (
	"context"
	"fmt"
	"net"
	"sync"
	"time"

	"adjutant/adjudicator/internal/control"
	"adjutant/adjudicator/internal/inbox"
	"adjutant/adjudicator/internal/monitor"
	"adjutant/adjudicator/internal/outbox"
	"adjutant/mailer"
)

// unreadPolls is how many polls a healthy daemon may go without reading the mailbox.
const unreadPolls = 5

// Serve referees every game until the context ends, and then returns nil. It
// outlasts the failures of both mail servers.
func (h Host) Serve(ctx context.Context) error {
	d, daemon, err := h.openOrDial()
	if daemon != nil {
		daemon.Close()
		return fmt.Errorf("another Adjutant is serving %s already", h.Data)
	}
	if err != nil {
		return err
	}
	defer d.store.Close()
	ctx, stop := context.WithCancel(ctx)
	var parts sync.WaitGroup
	defer parts.Wait()
	defer stop()
	if h.Monitor != "" {
		port, err := net.Listen("tcp", h.Monitor)
		if err != nil {
			return fmt.Errorf("cannot open the monitor's port: %w", err)
		}
		d.Log.Info("monitor listening", "address", port.Addr())
		signs := monitor.Monitor{Stats: &d.signs, Patience: unreadPolls * max(h.Poll, time.Minute), Waiting: d.store.Waiting}
		parts.Go(func() { signs.Serve(ctx, port) })
	}
	socket, err := h.control().Listen()
	if err != nil {
		return err
	}
	parts.Go(func() { control.Serve(ctx, socket, d.Log, d.serveCommand) })
	d.Log.Info("serving", "address", h.Address, "data", h.Data)
	reader := d.newReader()
	parts.Go(func() { d.keepTime(ctx, reader.CatchUp) })
	parts.Go(func() {
		sender := mailer.NewSender(h.SMTP, h.Address)
		defer sender.Close()
		d.newCourier(sender).Run(ctx, d.posted)
	})
	reader.Run(ctx)
	return nil
}

func (d *desk) newReader() *inbox.Reader {
	return inbox.New(inbox.Settings{
		Address: d.Address, Account: d.IMAP, Poll: d.Poll, Junk: d.Junk,
		Store: d.store, Write: d.write, Log: d.Log, Stats: &d.signs,
		Admit: d.admit, CaughtUp: d.announceRestored,
	})
}

func (d *desk) newCourier(sender *mailer.Sender) *outbox.Worker {
	return &outbox.Worker{
		Caps: outbox.Caps{PerMinute: d.PerMinute, PerDay: d.PerDay}, Now: d.clock.now, Until: d.clock.until,
		Store: d.store, Write: d.write, Log: d.Log, Stats: &d.signs,
		Taken: d.dispatched, Refused: d.undeliverable, Delayed: d.delayed,
		Send: func(ctx context.Context, to string, raw []byte) error {
			err := d.reaching("send")
			if err == nil {
				err = sender.Send(ctx, to, raw)
			}
			return withoutTickets(err)
		},
	}
}
