package adjudicator

import (
	"io"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/emersion/go-smtp"

	"adjutant/mailer"
)

// A provider is an SMTP server that takes the content of a mail, unless it has a refusal for the recipient or for "all".
type provider struct {
	mu       sync.Mutex
	refusals map[string]*smtp.SMTPError
	to       string
	taken    [][2]string // each mail's recipient and bytes
	rejected [][2]string // the same, of those that it has refused for good because of the recipient
}

func (p *provider) Reset()                               {}
func (p *provider) Logout() error                        { return nil }
func (p *provider) Mail(string, *smtp.MailOptions) error { return nil }

func (p *provider) Rcpt(to string, _ *smtp.RcptOptions) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.to = to
	return nil
}

func (p *provider) Data(r io.Reader) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if refusal := p.refusals["all"]; refusal != nil {
		return refusal
	}
	raw, err := io.ReadAll(r)
	mail, refusal := [2]string{p.to, string(raw)}, p.refusals[p.to]
	if refusal == nil {
		p.taken = append(p.taken, mail)
		return err
	}
	if !refusal.Temporary() {
		p.rejected = append(p.rejected, mail)
	}
	return refusal
}

// listen serves a provider on loopback until the test ends.
func (c *club) listen(p *provider) mailer.Account {
	port, err := net.Listen("tcp", "127.0.0.1:0")
	c.must(nil, err)
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return p, nil }))
	go server.Serve(port) //nolint:errcheck // It ends when it is closed.
	c.Cleanup(func() { server.Close() })
	return mailer.Account{Server: port.Addr().String(), Security: "none"}
}

// drainThrough empties the outbox into a new provider. It returns the mails that were taken, and why any were not.
func (c *club) drainThrough(refusals map[string]*smtp.SMTPError) (taken []*sent, waiting error) {
	p := &provider{refusals: refusals}
	sender := mailer.NewSender(c.listen(p), office)
	defer sender.Close()
	waiting = c.newWorker(sender).Drain(c.Context())
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, m := range p.taken {
		taken = append(taken, opened(c.T, m[0], []byte(m[1])))
	}
	return taken, waiting
}

func (c *club) wantTaken(taken []*sent, want ...string) {
	c.Helper()
	var got []string
	for _, m := range taken {
		got = append(got, m.to+" "+m.kind)
	}
	if !slices.Equal(got, want) {
		c.Fatalf("the server took %q, want %q", got, want)
	}
}

func TestRefusedAccountHoldsTheOutbox(t *testing.T) {
	for name, refusal := range map[string]*smtp.SMTPError{
		"Microsoft's full mailbox": {Code: 554, EnhancedCode: smtp.EnhancedCode{5, 2, 2}, Message: "mailbox full; STOREDRV.Submission.Exception:QuotaExceededException"},
		"words that no list has":   {Code: 554, EnhancedCode: smtp.EnhancedCode{5, 7, 1}, Message: "only 10 a day"},
	} {
		t.Run(name, func(t *testing.T) {
			c := newClub(t)
			c.receive(c.raw(c.latest[rebel].answer("pass")))
			for range 2 {
				if _, err := c.drainThrough(map[string]*smtp.SMTPError{"all": refusal}); err == nil {
					t.Fatal("the outbox was emptied")
				}
				c.host.clock.(*testClock).jump(40 * time.Minute)
				c.restart()
				if held := c.now().Held; !strings.Contains(held, refusal.Message) {
					t.Errorf("the status gives the hold as %q", held)
				}
			}
			taken, err := c.drainThrough(nil)
			c.must(nil, err)
			c.wantTaken(taken, union+" turn", rebel+" result", umpire+" result", umpire+" notice")
			if told := taken[3]; !told.has("All of it was kept") || !told.has("554") {
				t.Errorf("the host is told:\n%s", told.text)
			}
			if held := c.now().Held; held != "" {
				t.Errorf("the status still has %q", held)
			}
		})
	}
}

func TestShortHoldCausesNoMail(t *testing.T) {
	c := newClub(t)
	c.receive(c.raw(c.latest[rebel].answer("status")))
	if _, err := c.drainThrough(map[string]*smtp.SMTPError{"all": {Code: 421, Message: "busy"}}); err == nil {
		t.Fatal("the outbox was emptied")
	}
	c.host.clock.(*testClock).jump(59 * time.Minute)
	taken, err := c.drainThrough(nil)
	c.must(nil, err)
	c.wantTaken(taken, rebel+" notice")
}

func TestRefusedRecipientHoldsNobodyElse(t *testing.T) {
	c := newClub(t)
	c.receive(c.raw(c.latest[rebel].answer("pass")))
	taken, err := c.drainThrough(map[string]*smtp.SMTPError{union: {Code: 552, EnhancedCode: smtp.EnhancedCode{5, 2, 2}, Message: "mailbox full"}})
	c.must(nil, err)
	c.wantTaken(taken, rebel+" result", umpire+" result", umpire+" notice")
	if !taken[2].has("refused a mail to "+union) || c.now().Held != "" {
		t.Errorf("the hold is %q, and the referee is told:\n%s", c.now().Held, taken[2].text)
	}
}
