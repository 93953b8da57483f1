package webmail

import (
	"context"
	"slices"
	"sync"

	"adjutant/cmd/adjutant/internal/player"
	"adjutant/mailer"
)

// An inbox holds all the mail that has come so far.
type inbox struct {
	client *player.Client
	stop   context.CancelFunc

	mu      sync.Mutex
	letters []*letter
	bell    chan struct{} // closed, and replaced, at each arrival
}

func openInbox(imap, smtp mailer.Account) *inbox {
	ctx, stop := context.WithCancel(context.Background())
	in := &inbox{client: player.Open(Address, imap, smtp), stop: stop, bell: make(chan struct{})}
	go func() {
		for ctx.Err() == nil {
			if mail, err := in.client.Next(ctx); err == nil { // What cannot be read cannot be shown.
				in.add(mail)
			}
		}
	}()
	return in
}

// Close ends the connections to the post office.
func (in *inbox) Close() {
	in.stop()
	in.client.Close()
}

func (in *inbox) add(mail *player.Mail) {
	in.mu.Lock()
	defer in.mu.Unlock()
	l := &letter{Mail: mail, Number: len(in.letters) + 1, Game: mail.Header("Adjutant-Game"), Sent: own(mail.From)}
	if i := slices.IndexFunc(in.letters, func(o *letter) bool { return slices.Contains(l.References, o.ID) }); i >= 0 && l.Game == "" {
		l.Game = in.letters[i].Game
	}
	in.letters = append(in.letters, l)
	close(in.bell)
	in.bell = make(chan struct{})
}

// all returns the letters, and a channel that is closed when there are more.
func (in *inbox) all() ([]*letter, <-chan struct{}) {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.letters, in.bell
}

// await returns the first wanted letter after some number, or nil if none comes in time.
func (in *inbox) await(ctx context.Context, after int, wanted func(*letter) bool) *letter {
	for {
		letters, more := in.all()
		for _, l := range letters[min(max(after, 0), len(letters)):] {
			if wanted(l) {
				return l
			}
		}
		select {
		case <-more:
		case <-ctx.Done():
			return nil
		}
	}
}

// prompts returns the mails that ask for an answer and have had none: those
// that put a prompt under the ticket that their seat still holds.
func prompts(letters []*letter) []*letter {
	var open []*letter
	for _, l := range letters {
		if l.Sent {
			continue
		}
		open = slices.DeleteFunc(open, func(o *letter) bool {
			return o.Game == l.Game && o.to() == l.to() && (l.asks() || o.Ticket != l.Ticket)
		})
		if l.asks() {
			open = append(open, l)
		}
	}
	return open
}
