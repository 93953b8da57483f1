package adjudicator

import (
	"bytes"
	"cmp"
	"context"
	"crypto/ed25519"
	"encoding/base64"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-msgauth/dkim"

	"adjutant/adjudicator/internal/inbox"
	"adjutant/mailer"
)

var domainKey = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))

// newDKIMClub returns a club whose game asks for DKIM, and where every domain publishes domainKey.
func newDKIMClub(t *testing.T) *club {
	c := newClub(t, func(s *Settings) { s.Signing = "dkim" })
	c.in.Resolve = func(context.Context, string) ([]string, error) {
		return []string{"k=ed25519; p=" + base64.StdEncoding.EncodeToString(domainKey.Public().(ed25519.PublicKey))}, nil
	}
	return c
}

func (c *club) signDKIM(out mailer.Outgoing, options dkim.SignOptions) []byte {
	var b bytes.Buffer
	options.Domain, options.Selector, options.Signer = cmp.Or(options.Domain, "example.test"), "s", domainKey
	c.must(nil, dkim.Sign(&b, bytes.NewReader(c.raw(out)), &options))
	return b.Bytes()
}

func TestSigningByDKIM(t *testing.T) {
	c := newDKIMClub(t)
	signed := func(domain, typed string) []byte {
		return c.signDKIM(c.latest[rebel].answer(typed), dkim.SignOptions{Domain: domain, HeaderKeys: []string{"From", "To", "Subject", "Date"}})
	}
	c.want(c.reply(rebel, "pass"), rebel, "refusal")
	c.says(rebel, "no DKIM signature of example.test")
	c.want(c.deliver(signed("forger.test", "pass")), rebel, "refusal")
	c.wantEntry(0)

	check := signed("example.test", "Archer move A11.19\ncheck")
	c.want(c.deliver(check), rebel, "check")
	c.want(c.deliver(bytes.Replace(check, []byte("Message-Id: <"), []byte("Message-Id: <again"), 1)))
	c.deliver(signed("example.test", "go"))
	c.wantAt("Archer", "A11.19")
	if said, _ := c.referee("ridge", "show 1"); !strings.Contains(said, "dkim") {
		t.Errorf("the journal does not say how the orders were signed:\n%s", said)
	}
}

func TestDKIMOfMicrosoft365(t *testing.T) {
	c := newDKIMClub(t)
	microsoft := dkim.SignOptions{HeaderKeys: []string{"From", "Date", "Subject", "Message-ID", "Content-Type", "MIME-Version"}}
	forward := c.latest[rebel].answer("pass")
	forward.To, forward.Subject = carol, "FW: "+c.latest[rebel].Subject
	c.want(c.deliver(bytes.Replace(c.signDKIM(forward, microsoft), []byte(carol), []byte(office), 1)), rebel, "refusal")
	c.says(rebel, "counts only as a reply")
	c.wantEntry(0)
	c.deliver(c.signDKIM(c.latest[rebel].answer("pass"), microsoft))
	c.wantEntry(1)
}

func TestDKIMThatExpiredDuringAnOutage(t *testing.T) {
	c := newDKIMClub(t)
	expiry := time.Now().Add(-day)
	for entry, arrived := range []time.Time{expiry.Add(time.Hour), expiry.Add(-time.Hour)} {
		out := c.latest[rebel].answer("pass")
		out.Date = expiry.Add(-2 * time.Hour)
		_, work := c.in.Admit(inbox.Mail{Arrival: mailer.Arrival{Received: arrived, Raw: c.signDKIM(out, dkim.SignOptions{Expiration: expiry})}})
		c.must(nil, work())
		if c.collect(); entry == 0 {
			c.says(rebel, "signature expired")
		}
		c.wantEntry(entry)
	}
}

// A club connects to no server, so the name is only compared.
func TestDKIMWithAMailboxAtMicrosoftIsWarnedOf(t *testing.T) {
	c := newClub(t)
	for i, test := range []struct {
		server, signing string
		warned          bool
	}{{"outlook.office365.com:993", "dkim", true}, {"outlook.office365.com:993", "ticket", false}, {"imap.example.test:993", "dkim", false}} {
		c.host.IMAP.Server = test.server
		c.restart()
		said, err := c.newGame(Settings{Game: fmt.Sprint("hill", i), Scenario: "mcphersons-ridge", Union: union, Confederate: rebel, Signing: test.signing})
		c.must(nil, err)
		if mails := c.collect(); strings.Contains(said, "at Microsoft") != test.warned || mails[umpire].has("at Microsoft") != test.warned {
			t.Errorf("%+v: the host reads:\n%s\nand the referee:\n%.900s", test, said, mails[umpire].text)
		}
	}
}

func TestDKIMThatExpiredWhileTheMailWasSetAside(t *testing.T) {
	c := newDKIMClub(t)
	expiry := time.Now().Add(-day)
	raw := c.signDKIM(c.latest[rebel].answer("pass"), dkim.SignOptions{Expiration: expiry})
	_, work := c.in.Admit(inbox.Mail{Arrival: mailer.Arrival{Received: expiry.Add(-time.Hour), Raw: raw}, Poison: true})
	c.must(nil, work())
	c.collect()
	c.wantEntry(0)
	c.shell("retry")
	c.wantEntry(1)
}
