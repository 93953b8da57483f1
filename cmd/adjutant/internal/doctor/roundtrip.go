package doctor

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"sync"
	"time"

	"adjutant/mailer"
	"adjutant/mailer/mailaddr"
)

// A returnedMail is the test mail or its bounce, with the folder in which it arrived.
type returnedMail struct {
	*mailer.Message
	folder string
}

func (c *checker) roundTrip(ctx context.Context) (string, error) {
	var watchers sync.WaitGroup
	defer watchers.Wait()
	ctx, cancel := context.WithTimeout(ctx, c.wait)
	defer cancel()
	token, began := rand.Text(), time.Now()
	if err := c.sendTest(ctx, token); err != nil {
		return "", fmt.Errorf("%w; the server must let this login send as %s", err, c.Address)
	}
	returned := make(chan returnedMail, 1)
	for _, folder := range []string{"INBOX", c.junk} {
		if folder != "" {
			watchers.Go(func() { c.watchFolder(ctx, folder, token, returned) })
		}
	}
	select {
	case <-ctx.Done():
		return "", fmt.Errorf("a mail to %s was accepted, but had not come after %s; check that [imap] logs in to that address's mailbox "+
			"and that no filter moves its mail, or give a longer --wait", c.Address, c.wait)
	case m := <-returned:
		return fmt.Sprintf("a mail to %s came back in %.1f s", c.Address, time.Since(began).Seconds()), c.diagnose(m)
	}
}

func (c *checker) sendTest(ctx context.Context, token string) error {
	_, domain, _ := strings.Cut(c.Address, "@")
	raw, err := mailer.Outgoing{
		From: c.Address, To: c.Address, Subject: "Adjutant's test " + token, ID: token + "@" + domain, SignWith: c.Key,
		Headers: map[string]string{"Auto-Submitted": "auto-generated"},
		Text:    "`adjutant doctor` sent this mail to see whether it would arrive. It may be deleted.\n",
	}.Bytes()
	if err != nil {
		return err
	}
	sender := mailer.NewSender(c.SMTP, c.Address)
	defer sender.Close()
	return sender.Send(ctx, c.Address, raw)
}

func (c *checker) watchFolder(ctx context.Context, folder, token string, returned chan<- returnedMail) {
	_ = mailer.Inbox{ // It ends only with the context.
		Account: c.IMAP, Folder: folder, Poll: time.Second,
		Resume: func(uint32) (uint32, error) { return 0, nil },
		Since:  func() time.Time { return time.Now().Add(-time.Hour) },
		Handle: func(a mailer.Arrival) error {
			if parsed, _ := mailer.Parse(a.Raw); strings.Contains(parsed.Text(), token) {
				select {
				case returned <- returnedMail{parsed, folder}:
				default:
				}
			}
			return nil
		},
	}.Watch(ctx)
}

func (c *checker) diagnose(m returnedMail) error {
	switch {
	case m.Bounce != nil:
		return fmt.Errorf("the mail to %s bounced (%s); check address", c.Address, m.Bounce.Reason)
	case !mailaddr.Same(m.From, c.Address):
		return fmt.Errorf("the provider has changed the sender to %s, where players' replies would go; make that the address", m.From)
	case m.folder != "INBOX":
		return warning{fmt.Errorf("the mail came, but to %s, so players' filters may distrust it too; set up SPF and DKIM for the domain", m.folder)}
	}
	return nil
}
