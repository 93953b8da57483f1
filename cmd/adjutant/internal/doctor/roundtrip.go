package doctor

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"sync"
	"time"

	"adjutant/mailer"
)

// An echo is the test mail, or its bounce, as it has come back.
type echo struct {
	*mailer.Message
	folder string
}

func (v *visit) roundTrip(ctx context.Context) (string, error) {
	var watchers sync.WaitGroup
	defer watchers.Wait()
	ctx, cancel := context.WithTimeout(ctx, v.wait)
	defer cancel()
	word, began := rand.Text(), time.Now()
	if err := v.sendTest(ctx, word); err != nil {
		return "", fmt.Errorf("%w; the server must let this login send as %s", err, v.Address)
	}
	echoes := make(chan echo, 1)
	for _, folder := range []string{"INBOX", v.junk} {
		if folder != "" {
			watchers.Go(func() { v.listen(ctx, folder, word, echoes) })
		}
	}
	select {
	case <-ctx.Done():
		return "", fmt.Errorf("a mail to %s was accepted, but had not come after %s; check that [imap] logs in to that address's mailbox "+
			"and that no filter moves its mail, or give a longer --wait", v.Address, v.wait)
	case e := <-echoes:
		return fmt.Sprintf("a mail to %s came back in %.1f s", v.Address, time.Since(began).Seconds()), v.judge(e)
	}
}

func (v *visit) sendTest(ctx context.Context, word string) error {
	_, domain, _ := strings.Cut(v.Address, "@")
	raw, err := mailer.Outgoing{
		From: v.Address, To: v.Address, Subject: "Adjutant's test " + word, ID: word + "@" + domain, SignWith: v.Key,
		Headers: map[string]string{"Auto-Submitted": "auto-generated"},
		Text:    "`adjutant doctor` sent this mail to see whether it would arrive. It may be deleted.\n",
	}.Bytes()
	if err != nil {
		return err
	}
	sender := mailer.NewSender(v.SMTP, v.Address)
	defer sender.Close()
	return sender.Send(ctx, v.Address, raw)
}

func (v *visit) listen(ctx context.Context, folder, word string, echoes chan<- echo) {
	_ = mailer.Inbox{ // It ends only with the context.
		Account: v.IMAP, Folder: folder, Poll: time.Second,
		Resume: func(uint32) (uint32, error) { return 0, nil },
		Since:  func() time.Time { return time.Now().Add(-time.Hour) },
		Handle: func(a mailer.Arrival) error {
			if m, _ := mailer.Parse(a.Raw); strings.Contains(m.Text(), word) {
				select {
				case echoes <- echo{m, folder}:
				default:
				}
			}
			return nil
		},
	}.Watch(ctx)
}

func (v *visit) judge(e echo) error {
	switch {
	case e.Bounce != nil:
		return fmt.Errorf("the mail to %s bounced (%s); check address", v.Address, e.Bounce.Reason)
	case e.From != v.Address:
		return fmt.Errorf("the provider has changed the sender to %s, where players' replies would go; make that the address", e.From)
	case e.folder != "INBOX":
		return caution{fmt.Errorf("the mail came, but to %s, so players' filters may distrust it too; set up SPF and DKIM for the domain", e.folder)}
	}
	return nil
}
