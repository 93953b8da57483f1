// Package player is a player's mail client, for the demo, the sandbox and tests.
// It knows a game only as a person does: by reading mail and replying to it.
package player

import (
	"context"
	"crypto/rand"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"adjutant/mailer"
)

var printedHead = regexp.MustCompile(`head\s+([0-9a-f]{64})`)

// A Client reads and writes one person's mail.
type Client struct {
	Address string
	// Sign, if set, clear-signs the ticket and what is typed in each reply.
	Sign func(text string) (string, error)

	sender   *mailer.Sender
	arrivals chan []byte
	stop     context.CancelFunc
	stopped  chan struct{}
	read     map[string]bool // by Message-ID
}

// A Mail is one that Adjutant sent.
type Mail struct {
	*mailer.Message
	Raw          []byte
	Kind, Ticket string // from the Adjutant- headers
	Plain        string // the text part
	Head         string // the journal's head hash, as printed at the foot of the mail
}

// Open starts reading the mailbox from its first mail, and keeps watching it until Close.
func Open(address string, imap, smtp mailer.Account) *Client {
	ctx, stop := context.WithCancel(context.Background())
	c := &Client{
		Address:  address,
		sender:   mailer.NewSender(smtp, address),
		arrivals: make(chan []byte),
		stop:     stop,
		stopped:  make(chan struct{}),
		read:     map[string]bool{},
	}
	fetched := map[uint32]uint32{}
	inbox := mailer.Inbox{
		Account: imap,
		Resume:  func(validity uint32) (uint32, error) { return fetched[validity], nil },
		Handle: func(a mailer.Arrival) error {
			select {
			case c.arrivals <- a.Raw:
				fetched[a.Validity] = a.UID
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		},
	}
	go func() {
		defer close(c.stopped)
		_ = inbox.Watch(ctx) // It ends only when the client is closed.
	}()
	return c
}

// Close ends both connections.
func (c *Client) Close() {
	c.stop()
	<-c.stopped
	c.sender.Close()
}

// Next waits for the oldest unread mail. It skips duplicates, which a daemon may send after being stopped in the middle
// of sending.
func (c *Client) Next(ctx context.Context) (*Mail, error) {
	select {
	case <-ctx.Done():
		return nil, fmt.Errorf("no mail came for %s: %w", c.Address, ctx.Err())
	case raw := <-c.arrivals:
		m, err := mailer.Parse(raw)
		if err != nil {
			return nil, fmt.Errorf("reading the mail of %s: %w", c.Address, err)
		}
		if c.read[m.ID] {
			return c.Next(ctx)
		}
		c.read[m.ID] = true
		plain, _ := m.Body()
		mail := &Mail{Message: m, Raw: raw, Kind: m.Header("Adjutant-Kind"), Ticket: m.Header("Adjutant-Ticket"), Plain: plain}
		if heads := printedHead.FindAllStringSubmatch(plain, -1); heads != nil {
			mail.Head = heads[len(heads)-1][1]
		}
		return mail, nil
	}
}

// Reply composes what pressing Reply and typing above the quote would send.
func (c *Client) Reply(to *Mail, typed string) ([]byte, error) {
	return c.ReplyAs(c.Address, to, typed)
}

// ReplyAs is Reply from another of the person's addresses.
func (c *Client) ReplyAs(from string, to *Mail, typed string) ([]byte, error) {
	if c.Sign != nil {
		var err error
		if typed, err = c.Sign("ticket " + to.Ticket + "\n" + typed + "\n"); err != nil {
			return nil, fmt.Errorf("signing for %s: %w", c.Address, err)
		}
	}
	quote := "> " + strings.ReplaceAll(strings.TrimSpace(to.Plain), "\n", "\n> ")
	_, domain, _ := strings.Cut(c.Address, "@")
	return mailer.Outgoing{
		From:       from,
		To:         to.From,
		Subject:    "Re: " + to.Subject,
		ID:         rand.Text() + "@" + domain,
		References: append(slices.Clone(to.References), to.ID),
		Text:       fmt.Sprintf("%s\n\nOn %s, <%s> wrote:\n%s\n", typed, time.Now().Format("2 Jan 2006 at 15:04"), to.From, quote),
	}.Bytes()
}

// Send submits a raw mail.
func (c *Client) Send(ctx context.Context, to string, raw []byte) error {
	return c.sender.Send(ctx, to, raw)
}
