package adjudicator

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"adjutant/adjudicator/internal/control"
	"adjutant/mailer"
	"adjutant/store"
)

// commandWait is how long a starting daemon waits for a command to let go of the database.
const commandWait = 3 * time.Second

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
	socket, err := h.control().Listen()
	if err != nil {
		return err
	}
	d.Log.Info("serving", "address", h.Address, "data", h.Data)

	ctx, stop := context.WithCancel(ctx)
	var parts sync.WaitGroup
	parts.Go(func() { control.Serve(ctx, socket, d.Log, d.serveCommand) })
	parts.Go(func() { d.keepTime(ctx) })
	parts.Go(func() { d.send(ctx, mailer.NewSender(smtp, h.Address)) })
	err = d.watch(ctx, inbox)
	asked := ctx.Err() != nil
	stop()
	parts.Wait()
	if asked {
		return nil
	}
	return err
}
