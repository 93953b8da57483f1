package adjudicator

import (
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"adjutant/mailer"
)

// bounce is a failure notice as Postfix writes it, with as much of the mail's header as is given.
func bounce(to, header string) []byte {
	return fmt.Appendf(nil, "Return-Path: <>\nFrom: MAILER-DAEMON@example.test\nSubject: Undelivered Mail\n"+
		"Content-Type: multipart/report; report-type=delivery-status; boundary=b\n\n--b\n\nSorry.\n"+
		"--b\nContent-Type: message/delivery-status\n\nFinal-Recipient: rfc822; %s\nAction: failed\nDiagnostic-Code: smtp; 552 mailbox full\n"+
		"--b\nContent-Type: text/rfc822-headers\n\n%s\n--b--\n", to, header)
}

func TestBounces(t *testing.T) {
	c := newClub(t)
	id := func(to string) string { return "Message-ID: <" + c.latest[to].ID + ">" }
	c.want(c.deliver(bounce(rebel, "Message-ID: <forged@example.test>")))
	c.want(c.deliver(bounce(umpire, id(umpire))))

	c.want(c.deliver(bounce(rebel, id(rebel))), umpire, "notice")
	c.says(umpire, "A report to "+rebel+" has bounced", "552 mailbox full")
	c.want(c.deliver(bounce(rebel, id(rebel))))
	c.want(c.deliver(bounce(umpire, id(umpire))))

	c.want(c.deliver(bounce(union, "Message-ID: <rewritten@example.test>\nSubject: "+c.latest[union].Subject)), umpire, "notice")
	c.says(umpire, "A report to "+union)

	for typed, kind := range map[string]string{"status": "notice", "Archr move": "refusal"} {
		c.want(c.reply(rebel, typed), rebel, kind)
		c.want(c.deliver(bounce(rebel, id(rebel))))
	}
	c.shell("force")
	c.want(c.deliver(bounce(union, "Message-ID: <rewritten@example.test>\nAdjutant-Kind: notice\nSubject: "+c.latest[union].Subject)))
	c.wantEntry(1)
}

func TestMailThatIsPutOffBlocksNoOther(t *testing.T) {
	r, full := newRound(t), true
	r.failAt(func(step string) error {
		if step == "send" && full { // The Union's mail is the first in the outbox.
			full = false
			return mailer.ErrDeferred
		}
		return nil
	})
	for _, test := range []struct {
		after time.Duration
		told  int
	}{{0, 1}, {11 * time.Hour, 1}, {time.Hour, 2}, {day, 2}} {
		r.host.clock.(*testClock).jump(test.after)
		full = true
		if err := r.run(); !errors.Is(err, mailer.ErrDeferred) {
			t.Fatal(err)
		}
		if mails, _ := r.received(umpire); len(mails) != test.told || test.told == 2 && !mails[1].has("putting off a mail to "+union) {
			t.Errorf("%v later the referee has %d mails, want %d", test.after, len(mails), test.told)
		}
	}
	r.must(nil, r.run())
	if _, copies := r.received(union); copies != 1 {
		t.Errorf("the mail that was put off came %d times", copies)
	}
}

func TestServersRefusalGivesAwayNoTicket(t *testing.T) {
	r, refused := newRound(t), false
	var log strings.Builder
	r.host.Log = slog.New(slog.NewTextHandler(&log, nil))
	quoted := r.latest[union].ticket
	r.failAt(func(step string) error {
		if step != "send" || refused {
			return nil
		}
		refused = true
		return fmt.Errorf("%w: ticket %s looks like spam", mailer.ErrRejected, quoted)
	})
	r.must(nil, r.run())
	told, _ := r.received(umpire)
	for _, text := range []string{log.String(), told[len(told)-1].text} {
		if !strings.Contains(text, "looks like spam") || strings.Contains(text, quoted) {
			t.Errorf("the refusal is told as:\n%s", text)
		}
	}
}
