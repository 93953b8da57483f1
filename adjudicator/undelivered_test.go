package adjudicator

import (
	"fmt"
	"testing"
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
	c.wantEntry(0)
}
