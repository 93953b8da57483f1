package mailer_test

import (
	"fmt"
	"strings"
	"testing"

	"adjutant/mailer"
)

func TestMachineMail(t *testing.T) {
	t.Parallel()
	for name, bounce := range map[string]*mailer.Bounce{
		"vacation": nil, "exchange_out_of_office": nil, "read_receipt": nil, "free_text_receipt": nil, "gmail_reaction": nil,
		"dsn_bounce": {ID: "report-2@example.test", Recipient: rebel, Reason: "552 5.2.2 Mailbox full"},
	} {
		raw := testdata("shapes/machine_" + name + ".eml")
		m := must(mailer.Parse([]byte(raw)))
		if !m.Machine || fmt.Sprint(m.Bounce) != fmt.Sprint(bounce) {
			t.Errorf("%s: machine %v, bounce %v, want %v", name, m.Machine, m.Bounce, bounce)
		}
		delayed := must(mailer.Parse([]byte(strings.Replace(raw, "Action: failed", "Action: delayed", 1))))
		if delayed.Bounce != nil {
			t.Errorf("%s: a delay was taken for a bounce", name)
		}
	}
	for header, want := range map[string]bool{
		"Auto-Submitted: auto-generated": true, "Return-Path: <>": true, "Precedence: Bulk": true,
		"X-Apple-Action: VACATION": true, "Subject: Automatic reply: turn 2": true, "List-Id: <club.example.test>": true,
		"Auto-Submitted: no (a person)": false, "X-Auto-Response-Suppress: All": false, "Subject: auto": false,
	} {
		if got := must(mailer.Parse([]byte(from + header + "\r\n\r\npass"))).Machine; got != want {
			t.Errorf("%s: machine = %v, want %v", header, got, want)
		}
	}
}

func TestUnmarkedMachineMail(t *testing.T) {
	t.Parallel()
	const ours = "[ridge] Turn 2"
	for _, test := range []struct {
		subject, body string
		machine       bool
	}{
		{"Out of Office", "Away 2 weeks.", true},
		{"Out of Office AutoReply: " + ours, "Away 2 weeks.\n\n> Your orders", true},
		{"AW: Abwesenheit", "Away 2 weeks.", true},
		{"Réponse automatique : " + ours, "Away 2 weeks.", true},
		{"[Auto-Reply] Re: " + ours, "Away 2 weeks.", true},
		{"Re: " + ours, "This is an automated reply.\nAway 2 weeks.", true},
		{"Not read: " + ours, "", true},
		{"Gelesen: " + ours, "Ihre Nachricht wurde gelesen.", true},
		{"Return Receipt (displayed) - " + ours, "", true},
		{"Re: " + ours, "Your message\n\n  To: Robin\n  Subject: Turn 2\n\nwas read.", true},
		{"Re: " + ours, "Your message of Monday was read on 1 July at 10:15.", true},
		{"Re: " + ours, "[like]\tRobin Player reacted to your message:\n____\nFrom: Adjutant", true},
		{"AW: " + ours, "[heart] Robin Player hat auf Ihre Nachricht reagiert:\n____", true},
		{"Re: " + ours, "👍\n\nRobin reacted via Gmail\n<https://mail.example.test>", true},

		{"Out of office next week " + ours, "away 7d\n\n> Your orders", false},
		{"Re: [autoreply] Turn 2", "pass", false},
		{"Re: [out-of-office] Turn 2", "pass", false},
		{"Re: Read: " + ours, "pass", false},
		{"Re: " + ours, "auto", false},
		{"Re: " + ours, "Your message was read with joy.\npass", false},
		{"Re: " + ours, "pass\n\nRobin reacted via Gmail\n", false},
		{"Re: " + ours, "Pegram could not deliver, so:\npass", false},
	} {
		if m := must(mailer.Parse([]byte(from + "Subject: " + test.subject + "\r\n\r\n" + test.body))); m.Machine != test.machine {
			t.Errorf("%q, %q: machine = %v", test.subject, test.body, m.Machine)
		}
	}
	if !must(mailer.Parse([]byte(from + "Content-Disposition: reaction\r\n\r\n👍"))).Machine {
		t.Error("a reaction of RFC 9078 was taken for a reply")
	}
}

func TestBouncesWithoutAStatus(t *testing.T) {
	t.Parallel()
	const (
		postmaster = "From: postmaster@mx.example.test\n"
		daemon     = "From: MAILER-DAEMON@mx.example.test\n"
		nobody     = "Return-Path: <>\nFrom: noreply@mx.example.test\n"
		copied     = "\n\nMessage-ID: <report-2@example.test>\nSubject: Turn 2\n\nHeth is delayed.\n"
	)
	for name, test := range map[string]struct {
		raw     string
		bounced bool
	}{
		"free text":              {testdata("shapes/machine_postmaster_bounce.eml"), true},
		"an empty status":        {testdata("shapes/machine_bounce_empty_status.eml"), true},
		"only the words tell":    {nobody + "Subject: Notice\n\n550 5.1.1 User unknown" + copied, true},
		"the postmaster's words": {postmaster + "Subject: Re: Turn 2\n\nWe were unable to deliver your mail." + copied, true},
		"another language":       {"Return-Path: <>\n" + postmaster + "Subject: Viesti\n\nEi onnistunut.\nMessage-ID: <report-2@example.test>", true},
		"damaged parts":          {daemon + "Content-Type: multipart/report; boundary=b\n\n--c\n\nNo such user." + copied, true},
		"a delay":                {daemon + "Subject: Delivery Status Notification (Delay)\n\nNot delivered yet." + copied, false},
		"a delay in the text":    {daemon + "Subject: Notice\n\nWe could not deliver it, and will keep trying." + copied, false},
		"a vacation":             {nobody + "Subject: Automatic reply: Turn 2\n\nI cannot deliver this week.", false},
		"a postmaster who plays": {postmaster + "Subject: Re: Turn 2\n\npass", false},
	} {
		m, _ := mailer.Parse([]byte(test.raw))
		if (m.Bounce != nil) != test.bounced || test.bounced && m.Bounce.ID != "report-2@example.test" {
			t.Errorf("%s: bounce = %+v", name, m.Bounce)
		}
	}
}
