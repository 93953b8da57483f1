package adjudicator

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"adjutant/adjudicator/internal/control"
	"adjutant/adjudicator/internal/monitor"
	"adjutant/mailer"
	"adjutant/store"
)

// commandWait is how long a starting daemon waits for a command to let go of the database.
const commandWait = 3 * time.Second

// unreadPolls is how many polls a healthy daemon may go without reading the mailbox.
const unreadPolls = 5

// Serve referees every game until the context ends, and then returns nil. It
// reads the mailbox of inbox, whose Account and Poll must be set, and sends
// through smtp. It outlasts the failures of both servers.
func (h Host) Serve(ctx context.Context, inbox mailer.Inbox, smtp mailer.Account) error {
	d, err := h.open(commandWait)
	if errors.Is(err, store.ErrBusy) {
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
		signs := monitor.Monitor{Signs: &d.signs, Patience: unreadPolls * max(inbox.Poll, time.Minute), Waiting: d.store.Waiting}
		parts.Go(func() { signs.Serve(ctx, port) })
	}
	socket, err := h.control().Listen()
	if err != nil {
		return err
	}
	parts.Go(func() { control.Serve(ctx, socket, d.Log, d.serveCommand) })
	d.Log.Info("serving", "address", h.Address, "data", h.Data)
	parts.Go(func() { d.keepTime(ctx) })
	parts.Go(func() { d.send(ctx, mailer.NewSender(smtp, h.Address)) })
	d.watch(ctx, inbox)
	return nil
}
