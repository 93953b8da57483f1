package mailer_test

import (
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-msgauth/dkim"

	"adjutant/mailer"
)

// microsoftSigns are the fields of the sample signature in Microsoft's guide to DKIM.
var microsoftSigns = []string{"From", "Date", "Subject", "Message-ID", "Content-Type", "MIME-Version"}

func TestDKIMThatDoesNotCoverTo(t *testing.T) {
	t.Parallel()
	subject := report()[0].Subject
	mail := func(to, subject string, fields ...string) string {
		return signedBy("example.test", "From: "+rebel+"\r\nTo: "+to+"\r\nSubject: "+subject+"\r\n\r\npass\r\n", fields...)
	}
	reply := mail(referee, "RE: "+subject, microsoftSigns...)
	passedOn := func(subject string) string {
		return strings.Replace(mail("friend@example.test", subject, microsoftSigns...), "To: friend@", "To: referee@", 1)
	}
	for name, test := range map[string]struct{ raw, want string }{
		"a reply":                    {reply, ""},
		"in German, through a firm":  {mail(referee, "AW: [EXTERNAL] RE: "+subject, microsoftSigns...), ""},
		"with a copy":                {"Cc: friend@example.test\r\n" + reply, ""},
		"a forward, passed on":       {passedOn("FW: " + subject), "counts only as a reply"},
		"the same, in German":        {passedOn("WG: " + subject), "counts only as a reply"},
		"a reply to a forward":       {passedOn("RE: FW: " + subject), "counts only as a reply"},
		"a letter with the ticket":   {passedOn("RE: what about ticket " + ticket), "counts only as a reply"},
		"a forward made a reply":     {strings.Replace(passedOn("FW: "+subject), "FW:", "RE:", 1), "not valid"},
		"a second subject":           {"Subject: RE: " + subject + "\r\n" + passedOn("Hello"), "cover its Subject"},
		"an unsigned subject":        {mail(referee, "RE: "+subject, "From"), "cover its Subject"},
		"still addressed to another": {mail("friend@example.test", "RE: "+subject, microsoftSigns...), "not addressed to"},
		"a second To":                {"To: " + referee + "\r\n" + reply, "cover its To"},
		"To is signed, Cc is added":  {"Cc: " + referee + "\r\n" + mail("friend@example.test", "RE: "+subject, "From", "To", "Subject"), "cover its Cc"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := must(mailer.Parse([]byte(test.raw))).VerifyDKIMReply(referee, testResolver, report(), time.Time{})
			if test.want != "" {
				wantError(t, err, test.want)
			} else if err != nil {
				t.Error(err)
			}
		})
	}
	_, err := must(mailer.Parse([]byte(reply))).VerifyDKIM(referee, testResolver)
	wantError(t, err, "cover its To")
}

// RFC 6376, section 3.5: the time of verification should be that of the mail's arrival, where that is reliably known.
func TestDKIMExpiry(t *testing.T) {
	expiry := time.Date(2020, 7, 2, 10, 0, 0, 0, time.UTC)
	var signed strings.Builder
	must(0, dkim.Sign(&signed, strings.NewReader("Date: Wed, 1 Jul 2020 10:00:00 +0000\r\n"+plainMail),
		&dkim.SignOptions{Domain: "example.test", Selector: "s1", Signer: domainKey, Expiration: expiry}))
	verify := func(raw string, arrived time.Time) error {
		_, err := must(mailer.Parse([]byte(raw))).VerifyDKIMReply(referee, testResolver, nil, arrived)
		return err
	}
	if err := verify(signed.String(), expiry); err != nil {
		t.Errorf("a mail that came in time: %v", err)
	}
	wantError(t, verify(signed.String()+"concede\r\n", expiry), "not valid")
	wantError(t, verify(signed.String(), expiry.Add(time.Second)), "expired on 2 Jul 2020 at 10:00 UTC")
	wantError(t, verify(signed.String(), time.Time{}), "expired")

	direct := must(dkim.VerifyWithOptions(strings.NewReader(signed.String()), &dkim.VerifyOptions{
		LookupTXT: func(name string) ([]string, error) { return testResolver(t.Context(), name) },
	}))
	if direct[0].Err == nil {
		t.Error("the library's clock has been left in the past")
	}
}

func TestSameMailbox(t *testing.T) {
	t.Parallel()
	if !mailer.SameMailbox("r.e.lee+ridge@googlemail.com", "relee@gmail.com") || mailer.SameMailbox("r.e.lee+ridge@example.test", "relee@example.test") {
		t.Error("dots must be ignored at Gmail, and nowhere else")
	}
}
