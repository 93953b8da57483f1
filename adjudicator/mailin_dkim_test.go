package adjudicator

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"encoding/base64"
	"strings"
	"testing"

	"github.com/emersion/go-msgauth/dkim"
)

func TestSigningByDKIM(t *testing.T) {
	c := newClub(t, func(s *Settings) { s.Signing = "dkim" })
	public, private, _ := ed25519.GenerateKey(nil)
	c.in.Resolve = func(context.Context, string) ([]string, error) {
		return []string{"k=ed25519; p=" + base64.StdEncoding.EncodeToString(public)}, nil
	}
	signed := func(domain, typed string) []byte {
		var b bytes.Buffer
		c.must(nil, dkim.Sign(&b, bytes.NewReader(c.raw(c.latest[rebel].answer(typed))), &dkim.SignOptions{
			Domain: domain, Selector: "s", Signer: private, HeaderKeys: []string{"From", "To", "Subject", "Date"},
		}))
		return b.Bytes()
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
