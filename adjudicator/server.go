package adjudicator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"sync"
	"time"

	"adjutant/adjudicator/internal/control"
	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/inbox"
	"adjutant/adjudicator/internal/lobby"
	"adjutant/adjudicator/internal/lost"
	"adjutant/adjudicator/internal/mailin"
	"adjutant/adjudicator/internal/mailout"
	"adjutant/adjudicator/internal/monitor"
	"adjutant/adjudicator/internal/outbox"
	"adjutant/adjudicator/internal/play"
	"adjutant/adjudicator/internal/undelivered"
	"adjutant/mailer"
	"adjutant/store"
)

// A server is a host with its database open and its parts wired together.
type server struct {
	host  Host
	store *store.Store
	games *games.Service
	in    *mailin.Receiver
	out   *mailout.Renderer
	lost  *lost.Teller

	straysMu sync.Mutex
}

// open opens the database. If another process has it for longer than wait, the error is store.ErrBusy.
func (h Host) open(wait time.Duration) (*server, error) {
	if err := cmp.Or(h.makeDataFolder(), h.refuseIfVanished()); err != nil {
		return nil, err
	}
	db, err := store.Open(h.database(), wait)
	if err != nil {
		return nil, err
	}
	s := h.withDefaults().wire(db)
	if err := s.games.PauseRestored(); err != nil {
		db.Close()
		return nil, err
	}
	return s, nil
}

func (h Host) makeDataFolder() error {
	if h.Data == "" {
		return errors.New("no data folder is set")
	}
	if err := os.MkdirAll(h.Data, 0o700); err != nil {
		return fmt.Errorf("cannot make the data folder: %w", err)
	}
	return nil
}

func (h Host) withDefaults() Host {
	h.Log = cmp.Or(h.Log, slog.New(slog.DiscardHandler))
	h.clock = cmp.Or(h.clock, clock(wallClock{}))
	if h.draw == nil {
		h.draw = mailout.DrawMaps
	}
	if h.resolve == nil {
		h.resolve = net.DefaultResolver.LookupTXT
	}
	if h.fault == nil {
		h.fault = func(string) error { return nil }
	}
	return h
}

func (h Host) wire(db *store.Store) *server {
	out := &mailout.Renderer{Address: h.Address, IMAPServer: h.IMAP.Server, Key: h.Key, Now: h.clock.now, Log: h.Log, Draw: h.draw, Replay: mailout.DrawReplay, Overview: mailout.DrawOverview}
	service := games.New(games.Config{
		Store: db, Log: h.Log, Now: h.clock.now, Until: h.clock.until, Render: out.Render, Fault: h.fault,
		Env: play.Env{
			Address: h.Address, Referee: cmp.Or(h.Hosts[:min(1, len(h.Hosts))]...), HasKey: h.Key != nil, PagesURL: h.Web.URL,
			ReadKey: func(data []byte) (play.Key, error) { return mailer.ReadKey(data) },
		},
	})
	hall := &lobby.Lobby{Games: service, Renderer: out, Hosts: h.Hosts}
	bounces := undelivered.Reporter{Games: service}
	in := &mailin.Receiver{
		Games: service, Address: h.Address, Key: h.Key, Resolve: h.resolve,
		ForLobby: hall.Wants, Lobby: hall.Receive, Bounced: bounces.Bounced, BouncedGame: bounces.BouncedGame,
	}
	s := &server{host: h, store: db, games: service, in: in, out: out, lost: &lost.Teller{Games: service, Renderer: out}}
	s.holdStrays()
	return s
}

func (s *server) newReader() *inbox.Reader {
	return inbox.New(inbox.Settings{
		Address: s.host.Address, Account: s.host.IMAP, Poll: s.host.Poll, Junk: s.host.Junk, Spool: s.host.Data,
		Store: s.store, Write: s.games.Write, Log: s.host.Log, Stats: &s.games.Stats,
		Admit: s.in.Admit, CaughtUp: s.announceRestored,
	})
}

func (s *server) newWorker(sender *mailer.Sender) *outbox.Worker {
	return &outbox.Worker{
		Caps: outbox.Caps{PerMinute: s.host.PerMinute, PerDay: s.host.PerDay}, Now: s.games.Now, Until: s.games.Until,
		Store: s.store, Write: s.games.Write, Log: s.host.Log, Stats: &s.games.Stats,
		Taken: s.mailSent, Refused: s.mailRefused, Delayed: undelivered.Reporter{Games: s.games}.Delayed, Resumed: s.tellOfHold,
		Send: func(ctx context.Context, to string, raw []byte) error {
			err := s.host.fault("send")
			if err == nil {
				err = sender.Send(ctx, to, raw)
			}
			return undelivered.WithoutTickets(err)
		},
	}
}

func (s *server) mailSent(m store.Mail) error {
	if lost.IsNotice(m) {
		return s.lost.Sent(m)
	}
	return s.games.MailSent(m)
}

func (s *server) mailRefused(m store.Mail, why error) error {
	if lost.IsNotice(m) {
		return s.lost.Sent(m)
	}
	return undelivered.Reporter{Games: s.games}.Refused(m, why)
}

// A clock tells the time. Tests have their own.
type clock interface {
	now() time.Time
	// until delivers once that time has come.
	until(time.Time) <-chan time.Time
}

type wallClock struct{}

func (wallClock) now() time.Time                     { return time.Now().UTC().Truncate(time.Second) }
func (wallClock) until(t time.Time) <-chan time.Time { return time.After(time.Until(t)) }

// unreadPolls is how many polls a healthy daemon may go without reading the mailbox.
const unreadPolls = 5

// Serve referees every game until the context ends, and then returns nil. It keeps running when either mail server fails, or the disk is full.
// It stops, and tells the hosts, if the database is damaged or another copy of it has used the mailbox.
func (h Host) Serve(ctx context.Context) error {
	err := withAdvice(h.serve(ctx))
	h.alertIfFatal(ctx, err)
	return err
}

func (h Host) serve(outer context.Context) error {
	s, daemon, err := h.openOrDial()
	if daemon != nil {
		daemon.Close()
		return fmt.Errorf("another Adjutant is serving %s already", h.Data)
	}
	if err != nil {
		return err
	}
	defer s.store.Close()
	ctx, stop := context.WithCancelCause(outer)
	var parts sync.WaitGroup
	defer parts.Wait()
	defer stop(nil)
	s.store.OnDamage(stop)
	if h.Monitor != "" {
		port, err := net.Listen("tcp", h.Monitor)
		if err != nil {
			return fmt.Errorf("cannot open the monitor's port: %w", err)
		}
		s.host.Log.Info("monitor listening", "address", port.Addr())
		health := monitor.Monitor{Stats: &s.games.Stats, Patience: unreadPolls * max(h.Poll, time.Minute), Waiting: s.store.Waiting}
		parts.Go(func() { health.Serve(ctx, port) })
	}
	pages, err := h.Web.listen()
	if err != nil {
		return err
	}
	if pages != nil {
		defer pages.Close()
	}
	socket, err := h.control().Listen()
	if err != nil {
		return err
	}
	parts.Go(func() { control.Serve(ctx, socket, s.host.Log, s.serveCommand) })
	s.host.Log.Info("serving", "address", h.Address, "data", h.Data)
	held := s.takeLease(ctx, stop)
	parts.Go(func() { s.watchLease(ctx, held) })
	if pages != nil {
		parts.Go(func() { s.servePages(ctx, pages, held) })
	}
	parts.Go(func() { s.keepUp(ctx) })
	reader := s.newReader()
	parts.Go(func() { s.games.KeepTime(ctx, reader.CatchUp) })
	parts.Go(func() {
		sender := mailer.NewSender(h.SMTP, h.Address)
		defer sender.Close()
		worker := s.newWorker(sender)
		worker.Ready = held.Cover
		worker.Run(ctx, s.games.MailQueued)
	})
	reader.Run(ctx)
	if outer.Err() != nil {
		return nil
	}
	return context.Cause(ctx)
}
