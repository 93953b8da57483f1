package mailer

import (
	"context"
	"errors"
	"strings"

	"github.com/emersion/go-imap/v2"
)

// A Marker is an empty IMAP folder whose name holds a word. A server renames a folder in one step, so of two
// programs that try to change the same word only one succeeds. It keeps its connection, and is for one goroutine.
type Marker struct {
	Account Account
	Prefix  string // the folder's name up to the word

	box *mailbox
}

// Swap calls choose with the word of each folder that has the prefix; there is normally one. Unless choose fails or
// returns "", Swap then leaves one folder, with the word that choose returns.
func (m *Marker) Swap(ctx context.Context, choose func(found []string) (string, error)) (err error) {
	if m.box == nil {
		if m.box, err = openMailbox(ctx, m.Account); err != nil {
			return m.Account.explain("IMAP", err)
		}
	}
	var folders, words []string
	err = m.exchange(ctx, func() error {
		listed, err := m.box.client.List("", "*"+m.Prefix+"*", nil).Collect()
		for _, f := range listed {
			if _, word, found := strings.Cut(f.Mailbox, m.Prefix); found {
				folders, words = append(folders, f.Mailbox), append(words, word)
			}
		}
		return err
	})
	if err != nil {
		return err
	}
	word, err := choose(words)
	if err != nil || word == "" {
		return err
	}
	return m.exchange(ctx, func() error { return m.replace(folders, word) })
}

func (m *Marker) replace(folders []string, word string) error {
	client := m.box.client
	if len(folders) > 0 {
		parent, _, _ := strings.Cut(folders[0], m.Prefix)
		err := client.Rename(folders[0], parent+m.Prefix+word, nil).Wait()
		for _, extra := range folders[1:] {
			err = errors.Join(err, client.Delete(extra).Wait())
		}
		return err
	}
	parent := ""
	if client.Caps().Has(imap.CapNamespace) { // Some servers allow folders only below "INBOX.".
		if spaces, err := client.Namespace().Wait(); err == nil && len(spaces.Personal) > 0 {
			parent = spaces.Personal[0].Prefix
		}
	}
	return client.Create(parent+m.Prefix+word, nil).Wait()
}

// exchange talks to the server. After a failure the next Swap connects again.
func (m *Marker) exchange(ctx context.Context, talk func() error) error {
	if err := m.box.conn.guard(ctx, talk); err != nil {
		m.Close()
		return m.Account.explain("IMAP", err)
	}
	return nil
}

// Close ends the connection, if there is one.
func (m *Marker) Close() {
	if m.box != nil {
		m.box.close()
		m.box = nil
	}
}
