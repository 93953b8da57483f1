package adjudicator

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"adjutant/adjudicator/internal/lease"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/report"
	"adjutant/mailer"
	"adjutant/store"
)

// An alert is a mail to the hosts that cannot go through the outbox, because the database is the trouble.
type alert struct {
	file  string // an empty file in the data folder, whose time says when the alert was last sent
	title string
}

var (
	alertDamage   = alert{"told-of-damage", "Adjutant has stopped: its database is damaged"}
	alertTwin     = alert{"told-of-copy", "Adjutant has stopped: a copy of it has used the mailbox"}
	alertFullDisk = alert{"told-of-disk", "Adjutant cannot write to its disk"}
)

const (
	// alertEvery keeps a daemon that is restarted in a loop from sending an alert each time.
	alertEvery = 24 * time.Hour
	// alertPatience is how long an alert may take to send.
	alertPatience = 20 * time.Second
)

// mailHosts adds to a change a mail for each host, or for the mailbox itself if the config names none.
func (s *server) mailHosts(change *store.Change, n notice.Notice) error {
	hosts := s.host.Hosts
	if len(hosts) == 0 {
		hosts = []string{s.host.Address}
	}
	for _, host := range hosts {
		if _, err := s.out.Plain(change, host, "", report.Mail{Kind: notice.KindNotice, Notices: []notice.Notice{n}}); err != nil {
			return err
		}
	}
	return nil
}

// tellHosts queues a notice for the hosts, and in the same commit sets a note, or removes it if the value is nil.
func (s *server) tellHosts(key string, note []byte, n notice.Notice) error {
	change := store.Change{Notes: map[string][]byte{key: note}}
	if err := s.mailHosts(&change, n); err != nil {
		return err
	}
	return s.games.Commit(change)
}

// alertIfFatal tells the hosts of an error that has stopped the daemon for good.
func (h Host) alertIfFatal(ctx context.Context, err error) {
	const waits = "No game goes on with this daemon until that is put right. Players' mail stays in the mailbox."
	switch {
	case errors.Is(err, store.ErrDamaged):
		h.alert(ctx, alertDamage, waits, err.Error())
	case errors.Is(err, lease.ErrLost):
		h.alert(ctx, alertTwin, waits, err.Error())
	}
}

// alert sends an alert, if it can first record that. An empty file needs no room, even on a full disk.
func (h Host) alert(ctx context.Context, a alert, text, cause string) {
	h = h.withDefaults()
	record := filepath.Join(h.Data, a.file)
	if last, err := os.Stat(record); err == nil && time.Since(last.ModTime()).Abs() < alertEvery {
		return
	}
	os.Remove(record)
	var change store.Change
	machine, _ := os.Hostname() // It only helps the reader to tell two daemons apart.
	n := notice.Notice{Title: a.title, Text: text + "\nThis is from the daemon on " + machine + " whose data folder is " + h.Data + ".", Quote: cause}
	err := errors.Join(h.wire(nil).mailHosts(&change, n), os.WriteFile(record, nil, 0o600))
	if err != nil {
		h.Log.Error("cannot tell the hosts", "error", err)
		return
	}
	ctx, cancel := context.WithTimeout(ctx, alertPatience)
	defer cancel()
	sender := mailer.NewSender(h.SMTP, h.Address)
	defer sender.Close()
	told := false
	for _, m := range change.Outgoing {
		if err := sender.Send(ctx, m.To, m.Raw); err != nil {
			h.Log.Error("cannot tell a host", "to", m.To, "error", err)
		} else {
			told = true
		}
	}
	if !told {
		os.Remove(record)
	}
}

// forgetAlerts lets the next trouble be told at once.
func (h Host) forgetAlerts() {
	for _, a := range []alert{alertDamage, alertTwin, alertFullDisk} {
		os.Remove(filepath.Join(h.Data, a.file))
	}
}
