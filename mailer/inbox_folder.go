package mailer

import (
	"context"
	"slices"
	"strings"

	"github.com/emersion/go-imap/v2"
)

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
