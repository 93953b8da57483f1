package mailer_test

import (
	"context"
	"crypto/ed25519"
	"encoding/base64"
	"net"
	"strings"
	"testing"

	"github.com/emersion/go-msgauth/dkim"

	"adjutant/mailer"
)

var domainKey = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))

// testResolver is a resolver under which every domain publishes domainKey as "s1".
func testResolver(_ context.Context, name string) ([]string, error) {
	if !strings.HasPrefix(name, "s1._domainkey.") {
		return nil, &net.DNSError{Err: "no such host", IsNotFound: true}
	}
	return []string{"v=DKIM1; k=ed25519; p=" + base64.StdEncoding.EncodeToString(domainKey.Public().(ed25519.PublicKey))}, nil
}

func signedBy(domain, raw string, fields ...string) string {
	var b strings.Builder
	must(0, dkim.Sign(&b, strings.NewReader(raw), &dkim.SignOptions{Domain: domain, Selector: "s1", Signer: domainKey, HeaderKeys: fields}))
	return b.String()
}

const (
	addressed = "From: rebel@example.test\r\nTo: referee@example.test\r\nSubject: Re: ridge\r\n"
	plainMail = addressed + "\r\npass\r\n"
	nested    = "\r\n--outer\r\nContent-Type: multipart/mixed; boundary=inner\r\n\r\n--inner\r\n\r\npass\r\n--inner--\r\n--outer--\r\n"
)

func TestDKIM(t *testing.T) {
	t.Parallel()
	usual := []string{"From", "To", "Subject"}
	good := signedBy("example.test", plainMail, usual...)
	untyped := signedBy("example.test", addressed+nested, usual...)
	for name, test := range map[string]struct{ raw, want string }{
		"the sender's domain":          {good, "example.test"},
		"a subdomain of it":            {signedBy("Mail.example.test", plainMail), "mail.example.test"},
		"beside a list's signature":    {signedBy("list.test", good), "example.test"},
		"a type that the body bears":   {"Content-Type: multipart/mixed; boundary=outer\r\n" + untyped, "example.test"},
		"unsigned":                     {plainMail, "no DKIM signature of example.test"},
		"another domain":               {signedBy("other.test", plainMail), "no DKIM signature of example.test"},
		"a look-alike":                 {signedBy("notexample.test", plainMail), "no DKIM signature of example.test"},
		"the public suffix":            {signedBy("test", plainMail), "no DKIM signature of example.test"},
		"the server's word":            {"Authentication-Results: example.test; dkim=pass header.d=example.test\r\n" + plainMail, "no DKIM signature"},
		"a changed body":               {strings.Replace(good, "\r\npass", "\r\nauto", 1), "not valid"},
		"added lines":                  {good + "concede\r\n", "not valid"},
		"no such key":                  {strings.Replace(good, "s=s1", "s=s2", 1), "not valid"},
		"a second sender":              {"From: union@example.test\r\n" + good, "no DKIM signature"},
		"a second subject":             {"Subject: ticket X\r\n" + good, "cover its Subject"},
		"an unsigned subject":          {signedBy("example.test", plainMail, "From", "To"), "cover its Subject"},
		"an added type":                {"Content-Type: text/html\r\n" + good, "cover its Content-Type"},
		"an added file name":           {"Content-Disposition: inline; filename=a.html\r\n" + good, "cover the name of its file"},
		"an inner part made the whole": {"Content-Type: multipart/mixed; boundary=inner\r\n" + untyped, "cover its Content-Type"},
		"parts passed off as text":     {untyped, "cover its Content-Type"},
		"a mail to a friend":           {signedBy("example.test", strings.Replace(plainMail, "referee@", "friend@", 1)), "not addressed to"},
		"the same, with a Cc added": {
			"Cc: referee@example.test\r\n" + signedBy("example.test", strings.Replace(plainMail, "referee@", "friend@", 1), usual...), "cover its Cc",
		},
	} {
		m, _ := mailer.Parse([]byte(test.raw))
		got, err := m.VerifyDKIM(referee, testResolver)
		if passes := !strings.Contains(test.want, " "); passes && got != test.want || !passes && (err == nil || !strings.Contains(err.Error(), test.want)) {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, test.want)
		}
	}
}

func TestDKIMLookups(t *testing.T) {
	t.Parallel()
	m := must(mailer.Parse([]byte(signedBy("other.test", signedBy("example.test", plainMail)))))
	for failures, want := range map[int]string{2: "", 3: "could not be looked up just now"} {
		var asked []string
		_, err := m.VerifyDKIM(referee, func(ctx context.Context, name string) ([]string, error) {
			if asked = append(asked, name); len(asked) <= failures {
				return nil, &net.DNSError{Err: "server misbehaving", IsTemporary: true}
			}
			return testResolver(ctx, name)
		})
		if want != "" {
			wantError(t, err, want)
		} else if err != nil {
			t.Error(err)
		}
		const own = "s1._domainkey.example.test"
		wantLines(t, "names looked up", asked, own, own, own)
	}
}
