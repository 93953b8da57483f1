package webmail

import (
	"cmp"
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

	mu       sync.Mutex
	messages []*message
	arrived  chan struct{} // closed, and replaced, at each arrival
}

func openInbox(imap, smtp mailer.Account) *inbox {
	ctx, stop := context.WithCancel(context.Background())
	in := &inbox{client: player.Open(Address, imap, smtp), stop: stop, arrived: make(chan struct{})}
	go func() {
		for ctx.Err() == nil {
			if mail, err := in.client.Next(ctx); err == nil { // A mail that cannot be parsed is skipped.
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
	msg := &message{Mail: mail, Number: len(in.messages) + 1, Game: mail.Header("Adjutant-Game"), Sent: isOwnAddress(mail.From)}
	for _, other := range in.messages {
		if slices.Contains(msg.References, other.ID) {
			msg.Game, msg.answers = cmp.Or(msg.Game, other.Game), other
		}
	}
	in.messages = append(in.messages, msg)
	close(in.arrived)
	in.arrived = make(chan struct{})
}

// all returns the messages, and a channel that is closed when another arrives.
func (in *inbox) all() ([]*message, <-chan struct{}) {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.messages, in.arrived
}

// await returns the first wanted message with a number above after, or nil if the context ends first.
func (in *inbox) await(ctx context.Context, after int, wanted func(*message) bool) *message {
	for {
		messages, more := in.all()
		for _, msg := range messages[min(max(after, 0), len(messages)):] {
			if wanted(msg) {
				return msg
			}
		}
		select {
		case <-more:
		case <-ctx.Done():
			return nil
		}
	}
}
