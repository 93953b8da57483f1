package mailer_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"

	"adjutant/mailer"
)

func (s imapServer) file(folder, body string, came time.Time) {
	must(s.user.Append(folder, bytes.NewReader([]byte(from+"\r\n"+body)), &imap.AppendOptions{Time: came}))
}

func TestJunkFolderIsFound(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ folders, asked, want string }{
		{"Archive,Junk Email", mailer.Junk, "Junk Email"},
		{"[Gmail]/Spam,Trash", mailer.Junk, "[Gmail]/Spam"},
		{"Spam,Unerwuenscht", "Unerwuenscht", "Unerwuenscht"},
		{"Junkers,Trash", mailer.Junk, ""},
	} {
		s := startIMAP(t, "none")
		for folder := range strings.SplitSeq(test.folders, ",") {
			must(0, s.user.Create(folder, nil))
		}
		if got, err := (mailer.Inbox{Account: s.account, Folder: test.asked}).Check(t.Context()); got != test.want || err != nil {
			t.Errorf("among %s: got %q, %v; want %q", test.folders, got, err, test.want)
		}
	}
}

func TestFolderThatIsMadeLater(t *testing.T) {
	t.Parallel()
	s := startIMAP(t, "none")
	looks := make(chan func(), 1)
	w := watch(t, mailer.Inbox{Account: s.account, Folder: mailer.Junk, Poll: 5 * time.Millisecond, Looks: looks})
	done := make(chan struct{})
	looks <- func() { close(done) }
	receive(t, done)
	must(0, s.user.Create("Junk", nil))
	s.file("Junk", "one", arrivalTime)
	w.want(t, "one")
}

func TestOldMailIsNotFetched(t *testing.T) {
	t.Parallel()
	s := startIMAP(t, "none")
	old := arrivalTime.AddDate(-5, 0, 0)
	s.deliver("recent, and imported first")
	for range 500 {
		s.file("INBOX", "old", old)
	}
	s.deliver("recent")
	w := watch(t, mailer.Inbox{Account: s.account, Since: func() time.Time { return arrivalTime.Add(-time.Hour) }})
	w.want(t, "recent, and imported first")
	w.want(t, "recent")
	s.file("INBOX", "old, and moved here by a person", old)
	w.want(t, "old, and moved here by a person")
}

func TestMailThatAPersonHasReadOrDeleted(t *testing.T) {
	t.Parallel()
	s := startIMAP(t, "none")
	must(s.user.Append("INBOX", bytes.NewReader([]byte(from+"\r\nread")), &imap.AppendOptions{Flags: []imap.Flag{imap.FlagSeen}}))
	s.deliver("deleted")
	s.deliver("after it")
	w := watch(t, mailer.Inbox{Account: s.account, Handle: func(a mailer.Arrival) error {
		if a.UID == 1 {
			s.expunge(2)
		}
		return nil
	}})
	w.want(t, "read")
	if a := w.want(t, "after it"); a.Withheld != 0 {
		t.Errorf("mail %d is still waited for", a.Withheld)
	}
}

func TestWithheldMailBlocksNoOther(t *testing.T) {
	t.Parallel()
	for name, poll := range map[string]time.Duration{"served at last": 20 * time.Millisecond, "given up": 500 * time.Microsecond} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := startIMAP(t, "none")
			s.withheld.Store(1)
			s.deliver("one")
			s.deliver("two")
			w := watch(t, mailer.Inbox{Account: s.account, Poll: poll, Resume: func(uint32) (uint32, error) { return 0, nil }})
			if name == "given up" {
				a := receive(t, w.arrivals)
				for a.UID != 1 {
					a = receive(t, w.arrivals)
				}
				if wantError(t, a.Refused, "would not hand it over"); string(a.Raw) != from+"\r\n" {
					t.Errorf("got %q, want the header", a.Raw)
				}
				return
			}
			if a := w.want(t, "two"); a.Withheld != 1 {
				t.Errorf("the mail behind it says that %d is withheld", a.Withheld)
			}
			s.withheld.Store(0)
			a := receive(t, w.arrivals)
			for a.UID != 1 {
				a = receive(t, w.arrivals)
			}
			if string(a.Raw) != from+"\r\none" || a.Withheld != 0 {
				t.Errorf("got %q, with %d withheld", a.Raw, a.Withheld)
			}
		})
	}
}
