package mailer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
)

var errHungUp = errors.New("the server closed the connection")

// A mailbox is one IMAP connection with INBOX open for reading.
type mailbox struct {
	link     *link
	client   *imapclient.Client
	validity uint32
	canIdle  bool
	// news remembers an announcement of mail, whenever it comes. The client
	// stalls while a handler runs, so the handler does no more than fill it.
	news chan struct{}
}

func openMailbox(ctx context.Context, a Account) (*mailbox, error) {
	password, err := a.password(ctx)
	if err != nil {
		return nil, err
	}
	l, conn, tlsConfig, err := a.dial(ctx)
	if err != nil {
		return nil, err
	}
	box := &mailbox{link: l, news: make(chan struct{}, 1)}
	options := &imapclient.Options{
		TLSConfig:             tlsConfig,
		UnilateralDataHandler: &imapclient.UnilateralDataHandler{Mailbox: box.notice},
	}
	err = l.guard(ctx, func() (err error) {
		if a.Security != "starttls" {
			box.client = imapclient.New(conn, options)
		} else if box.client, err = imapclient.NewStartTLS(conn, options); err != nil {
			return fmt.Errorf("STARTTLS: %w", err)
		}
		return box.login(a.User, password)
	})
	if err != nil {
		box.close()
		return nil, err
	}
	return box, nil
}

func (b *mailbox) login(user, password string) error {
	if err := b.client.WaitGreeting(); err != nil {
		return err
	}
	if err := b.client.Login(user, password).Wait(); err != nil {
		return fmt.Errorf("logging in as %s (check the user and password): %w", user, err)
	}
	selected, err := b.client.Select("INBOX", &imap.SelectOptions{ReadOnly: true}).Wait()
	if err != nil {
		return err
	}
	b.validity, b.canIdle = selected.UIDValidity, b.client.Caps().Has(imap.CapIdle)
	return nil
}

func (b *mailbox) notice(data *imapclient.UnilateralDataMailbox) {
	if data.NumMessages != nil {
		select {
		case b.news <- struct{}{}:
		default:
		}
	}
}

func (b *mailbox) close() {
	b.link.Close()
	if b.client != nil {
		b.client.Close()
	}
}

// list returns the UID, size and date of each mail above a UID. It asks for no
// structure or envelope: one that fails to parse would close the connection.
func (b *mailbox) list(ctx context.Context, after uint32) (entries []*imapclient.FetchMessageBuffer, err error) {
	err = b.link.guard(ctx, func() error {
		// Some servers show new mail only once they have had the chance to announce it.
		if err := b.client.Noop().Wait(); err != nil {
			return err
		}
		select {
		case <-b.news:
		default:
		}
		later := imap.UIDSet{{Start: imap.UID(after + 1)}}
		entries, err = b.client.Fetch(later, &imap.FetchOptions{UID: true, RFC822Size: true, InternalDate: true}).Collect()
		return err
	})
	// The range n:* takes in the newest mail even when its UID is below n.
	entries = slices.DeleteFunc(entries, func(e *imapclient.FetchMessageBuffer) bool { return uint32(e.UID) <= after })
	slices.SortFunc(entries, func(a, b *imapclient.FetchMessageBuffer) int { return cmp.Compare(a.UID, b.UID) })
	return entries, err
}

// fetch reads a listed mail. It is not found if someone has deleted it meanwhile.
func (b *mailbox) fetch(ctx context.Context, entry *imapclient.FetchMessageBuffer) (Arrival, bool, error) {
	arrival := Arrival{Validity: b.validity, UID: uint32(entry.UID), Received: entry.InternalDate}
	section := &imap.FetchItemBodySection{Peek: true}
	if entry.RFC822Size > maxSize {
		section.Specifier, arrival.Refused = imap.PartSpecifierHeader, errTooLarge
	}
	options := &imap.FetchOptions{UID: true, BodySection: []*imap.FetchItemBodySection{section}}
	err := b.link.guard(ctx, func() error {
		found, err := b.client.Fetch(imap.UIDSetNum(entry.UID), options).Collect()
		for _, m := range found {
			if raw := m.FindBodySection(section); raw != nil {
				arrival.Raw = raw
			}
		}
		if err == nil && len(found) > 0 && arrival.Raw == nil && entry.RFC822Size > 0 {
			return fmt.Errorf("mail %d came without its text", entry.UID)
		}
		return err
	})
	return arrival, arrival.Raw != nil, err
}

// wait returns when there may be new mail, or with a look that is asked for. It
// leaves IDLE after each spell, because only an answered command shows that the link is still alive.
func (b *mailbox) wait(ctx context.Context, spell time.Duration, looks <-chan chan struct{}) (asked chan struct{}, _ error) {
	var idle *imapclient.IdleCommand
	if b.canIdle {
		err := b.link.guard(ctx, func() (err error) {
			idle, err = b.client.Idle()
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	var ended error
	select {
	case <-b.news:
	case asked = <-looks:
	case <-time.After(spell):
	case <-b.client.Closed():
		ended = errHungUp
	case <-ctx.Done():
		ended = ctx.Err()
	}
	if idle == nil {
		return asked, ended
	}
	return asked, cmp.Or(ended, b.link.guard(ctx, func() error { return cmp.Or(idle.Close(), idle.Wait()) }))
}
