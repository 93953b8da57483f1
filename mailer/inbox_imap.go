package mailer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
)

var errHungUp = errors.New("the server closed the connection")

// A mailbox is one IMAP connection with at most one folder open, for reading.
type mailbox struct {
	conn     *watchedConn
	client   *imapclient.Client
	folder   string // empty until a folder is open
	validity uint32
	canIdle  bool
	after    uint32    // the highest UID that has been dealt with
	since    time.Time // mail that arrived before this time is skipped
	// newMail records that the server has announced mail, whenever that happens. The IMAP client blocks while its
	// handler runs, so onUpdate does nothing but send to this channel.
	newMail chan struct{}
}

func openMailbox(ctx context.Context, a Account) (*mailbox, error) {
	secret, err := a.secret(ctx)
	if err != nil {
		return nil, err
	}
	l, conn, tlsConfig, err := a.dial(ctx)
	if err != nil {
		return nil, err
	}
	box := &mailbox{conn: l, newMail: make(chan struct{}, 1)}
	options := &imapclient.Options{
		TLSConfig:             tlsConfig,
		UnilateralDataHandler: &imapclient.UnilateralDataHandler{Mailbox: box.onUpdate},
	}
	err = l.guard(ctx, func() (err error) {
		if a.Security != "starttls" {
			box.client = imapclient.New(conn, options)
		} else if box.client, err = imapclient.NewStartTLS(conn, options); err != nil {
			return fmt.Errorf("STARTTLS: %w", err)
		}
		return box.login(a, secret)
	})
	if err != nil {
		box.close()
		return nil, err
	}
	return box, nil
}

func (b *mailbox) login(a Account, secret string) error {
	if err := b.client.WaitGreeting(); err != nil {
		return err
	}
	if a.Token == nil {
		return a.loginError(b.client.Login(a.User, secret).Wait())
	}
	offers := func(mechanism string) bool { return b.client.Caps().Has(imap.AuthCap(mechanism)) }
	mechanism, err := a.mechanism(secret, offers)
	if err != nil {
		return err
	}
	return a.loginError(b.client.Authenticate(mechanism))
}

func (b *mailbox) onUpdate(data *imapclient.UnilateralDataMailbox) {
	if data.NumMessages != nil {
		select {
		case b.newMail <- struct{}{}:
		default:
		}
	}
}

func (b *mailbox) close() {
	b.conn.Close()
	if b.client != nil {
		b.client.Close()
	}
}

// A listing is what is known of a mail before it is fetched.
type listing struct {
	Arrival
	size int64
}

// list returns the UID, size and date of each mail above a UID. It does not ask for the structure or the envelope,
// because one that failed to parse would close the connection.
func (b *mailbox) list(ctx context.Context, after uint32) (listed []listing, err error) {
	err = b.conn.guard(ctx, func() error {
		// Some servers show new mail only once they have had the chance to announce it.
		if err := b.client.Noop().Wait(); err != nil {
			return err
		}
		select {
		case <-b.newMail:
		default:
		}
		if open := b.client.Mailbox(); open != nil && open.NumMessages == 0 {
			return nil // Some servers treat "*" in an empty folder as an error.
		}
		later := imap.UIDSet{{Start: imap.UID(after + 1)}}
		entries, err := b.client.Fetch(later, &imap.FetchOptions{UID: true, RFC822Size: true, InternalDate: true}).Collect()
		for _, e := range entries {
			// The range n:* includes the newest mail even when its UID is below n. Also, if another client sets a flag
			// meanwhile, the server reports that as an entry with no date.
			if uint32(e.UID) > after && !e.InternalDate.IsZero() {
				listed = append(listed, listing{Arrival{Validity: b.validity, UID: uint32(e.UID), Received: e.InternalDate}, e.RFC822Size})
			}
		}
		return err
	})
	slices.SortFunc(listed, func(a, b listing) int { return cmp.Compare(a.UID, b.UID) })
	return listed, err
}

// fetch reads a mail, or only its header. It returns nil if someone has deleted the mail since it was listed.
func (b *mailbox) fetch(ctx context.Context, uid uint32, headerOnly bool) (raw []byte, err error) {
	section := &imap.FetchItemBodySection{Peek: true}
	if headerOnly {
		section.Specifier = imap.PartSpecifierHeader
	}
	options := &imap.FetchOptions{UID: true, BodySection: []*imap.FetchItemBodySection{section}}
	err = b.conn.guard(ctx, func() error {
		command := b.client.Fetch(imap.UIDSetNum(imap.UID(uid)), options)
		var err error
		for m := command.Next(); m != nil; m = command.Next() {
			for item := m.Next(); item != nil; item = m.Next() {
				if body, ok := item.(imapclient.FetchItemDataBodySection); ok && body.Literal != nil {
					// The library would grow a buffer to several times the size, and trust any size.
					raw = make([]byte, min(body.Literal.Size(), maxSize+1))
					_, err = io.ReadFull(body.Literal, raw)
				}
			}
		}
		return cmp.Or(command.Close(), err)
	})
	if err != nil {
		return nil, err
	}
	return raw, nil
}

// wait returns when there may be new mail, or when a function arrives on looks, which it then returns. It leaves IDLE
// after each interval, because only an answered command shows that the connection is still alive.
func (b *mailbox) wait(ctx context.Context, interval time.Duration, looks <-chan func()) (look func(), _ error) {
	var idle *imapclient.IdleCommand
	if b.canIdle {
		err := b.conn.guard(ctx, func() (err error) {
			idle, err = b.client.Idle()
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	var ended error
	select {
	case <-b.newMail:
	case look = <-looks:
	case <-time.After(interval):
	case <-b.client.Closed():
		ended = errHungUp
	case <-ctx.Done():
		ended = ctx.Err()
	}
	if idle == nil {
		return look, ended
	}
	return look, cmp.Or(ended, b.conn.guard(ctx, func() error { return cmp.Or(idle.Close(), idle.Wait()) }))
}

const inboxName = "INBOX"

// junkNames are the usual names of the spam folder on servers that do not mark it as RFC 6154 describes.
var junkNames = []string{"junk", "spam", "junk email", "junk e-mail", "bulk", "bulk mail"}

// open selects a folder. If the folder does not exist, that is no error, and b.folder stays empty.
func (b *mailbox) open(ctx context.Context, name string) error {
	return b.conn.guard(ctx, func() error {
		if name != inboxName {
			folders, err := b.client.List("", "*", nil).Collect()
			if name = findFolder(folders, name); err != nil || name == "" {
				return err
			}
		}
		selected, err := b.client.Select(name, &imap.SelectOptions{ReadOnly: true}).Wait()
		if err != nil {
			return err
		}
		b.folder, b.validity, b.canIdle = name, selected.UIDValidity, b.client.Caps().Has(imap.CapIdle)
		return nil
	})
}

// findFolder returns the server's name for a folder, or "".
func findFolder(folders []*imap.ListData, name string) (found string) {
	for _, f := range folders {
		path := strings.Split(strings.ToLower(f.Mailbox), string(f.Delim))
		switch {
		case slices.Contains(f.Attrs, imap.MailboxAttrNoSelect):
		case f.Mailbox == name, name == Junk && slices.Contains(f.Attrs, imap.MailboxAttrJunk):
			return f.Mailbox
		case name == Junk && found == "" && slices.Contains(junkNames, path[len(path)-1]):
			found = f.Mailbox
		}
	}
	return found
}
