package mailer_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/ProtonMail/go-crypto/openpgp/clearsign"
	"github.com/ProtonMail/go-crypto/openpgp/packet"
	openpgp "github.com/ProtonMail/go-crypto/openpgp/v2"

	"adjutant/mailer"
)

func gnupg(name string) string { return testdata("gnupg/" + name) }

func file(name, data string) mailer.Attachment {
	return mailer.Attachment{Name: name, Data: []byte(data)}
}

func signedReply(raw []byte, key string) (mailer.Reply, error) {
	return must(mailer.Parse(raw)).Reply(report(), must(mailer.ReadKey([]byte(key))))
}

func TestGnuPGSignatures(t *testing.T) {
	t.Parallel()
	const unsigned = "Davis surrender\n"
	_, mime, _ := strings.Cut(gnupg("mime.eml"), "MIME-Version: 1.0\r\n")
	orders := file("orders.txt", gnupg("orders.txt"))
	for name, raw := range map[string][]byte{
		"PGP/MIME":           []byte(gnupg("mime.eml")),
		"PGP/MIME, bare LF":  []byte(strings.ReplaceAll(gnupg("mime.eml"), "\r\n", "\n")),
		"PGP/MIME, a footer": []byte(from + "Content-Type: multipart/mixed; boundary=o\r\n\r\n--o\r\n" + mime + "\r\n--o\r\n\r\n" + unsigned + "\r\n--o--\r\n"),
		"clear-signed":       composeMail(unsigned + gnupg("clear.asc") + unsigned),
		"sent as Latin-1":    []byte(from + "Content-Type: text/plain; charset=iso-8859-1\r\n\r\n" + strings.Replace(gnupg("clear.asc"), "é", "\xe9", 1)),
		"clear-signed file":  composeMail(unsigned, file("orders.txt.asc", gnupg("clear.asc"))),
		"body and file":      composeMail(gnupg("clear.asc"), file("orders.txt", gnupg("clear.asc"))),
		"detached":           composeMail(unsigned, orders, file("orders.txt.sig", gnupg("orders.txt.sig"))),
		"detached, armored":  composeMail(unsigned, file("orders.txt.asc", gnupg("orders.txt.asc")), orders),
		"detached, now CRLF": composeMail("", file("orders.txt", strings.ReplaceAll(gnupg("orders.txt"), "\n", "\r\n")), file("orders.txt.sig", gnupg("orders.txt.sig"))),
		"packed file":        composeMail(unsigned, file("orders.txt.gpg", gnupg("packed.gpg"))),
		"packed in the body": composeMail(gnupg("packed.asc")),
	} {
		t.Run(name, func(t *testing.T) {
			reply, err := signedReply(raw, gnupg("rebel.asc"))
			wantLines(t, "own lines", reply.Lines, "ticket "+ticket, "Archer move A15.19", "- Pegram fire Gamble", "say café")
			if err != nil || !strings.Contains(reply.Signed, ticket) || strings.Contains(reply.Signed, "Davis") || reply.Signature == "" {
				t.Errorf("error %v, signed %q, signature %q", err, reply.Signed, reply.Signature)
			}
			if text := must(mailer.Parse(raw)).Text(); !strings.Contains(text, ticket) {
				t.Errorf("the ticket cannot be found in %q", text)
			}
			_, err = signedReply(raw, gnupg("union.gpg"))
			wantError(t, err, "signed by another key")
		})
	}
}

func TestBadSignatures(t *testing.T) {
	t.Parallel()
	alter := strings.NewReplacer("A15.19", "A15.20").Replace
	for _, test := range []struct {
		name, key string
		raw       []byte
		want      string
	}{
		{"unsigned", "rebel.asc", composeMail(gnupg("orders.txt")), "not signed"},
		{"only quoted", "rebel.asc", composeMail("pass\n" + marked(gnupg("clear.asc"))), "not signed"},
		{"only enclosed", "rebel.asc", composeMail("pass", mailer.Attachment{Name: "old.eml", Type: "message/rfc822", Data: []byte(gnupg("mime.eml"))}), "not signed"},
		{"altered", "rebel.asc", composeMail(alter(gnupg("clear.asc"))), "does not match"},
		{"altered PGP/MIME", "rebel.asc", []byte(alter(gnupg("mime.eml"))), "does not match"},
		{"altered file", "rebel.asc", composeMail("", file("o.txt", alter(gnupg("orders.txt"))), file("o.txt.sig", gnupg("orders.txt.sig"))), "does not match"},
		{"a no-break space", "rebel.asc", composeMail(strings.Replace(gnupg("clear.asc"), "Archer ", "Archer\u00a0", 1)), "attach the signed file"},
		{"SHA-1", "union.gpg", composeMail(gnupg("clear-sha1.asc")), "SHA-1"},
		{"encrypted", "rebel.asc", composeMail(gnupg("encrypted.asc")), "without encryption"},
	} {
		t.Run(test.name, func(t *testing.T) {
			reply, err := signedReply(test.raw, gnupg(test.key))
			wantError(t, err, test.want)
			wantLines(t, "own lines", reply.Lines)
		})
	}
}

func TestSignatureOfNothingVouchesForNoMalformedMail(t *testing.T) {
	t.Parallel()
	e := newKey(time.Now().Add(-time.Hour), 0)
	var signature strings.Builder
	must(0, openpgp.ArmoredDetachSign(&signature, []*openpgp.Entity{e}, strings.NewReader(""), nil))
	_, err := signedReply([]byte(from+"Content-Type: multipart/signed; boundary=b\r\n\r\n--b\r\nno colon\r\n\r\nconcede\r\n"+
		"--b\r\nContent-Type: application/pgp-signature\r\n\r\n"+signature.String()+"\r\n--b--\r\n"), public(e))
	wantError(t, err, "damaged")
}

func TestSigningWithoutNeed(t *testing.T) {
	t.Parallel()
	for _, raw := range [][]byte{
		[]byte(gnupg("mime.eml")), composeMail(gnupg("clear.asc")),
		composeMail("", file("o.asc", gnupg("clear.asc"))), composeMail("", file("o.gpg", gnupg("packed.gpg"))),
	} {
		reply := must(must(mailer.Parse(raw)).Reply(nil, nil))
		wantLines(t, "own lines", reply.Lines, "ticket "+ticket, "Archer move A15.19", "- Pegram fire Gamble", "say café")
	}
}

func TestSignatureIdentity(t *testing.T) {
	t.Parallel()
	pasted := must(signedReply(composeMail(gnupg("clear-rsa.asc")), gnupg("union.gpg")))
	attached := must(signedReply(composeMail("again", file("o.asc", gnupg("clear-rsa.asc"))), gnupg("union.gpg")))
	if pasted.Signature != attached.Signature {
		t.Error("a signed text sent again in another wrapping has another identity")
	}
	now := time.Now()
	e := newKey(now.Add(-time.Hour), 0)
	first, second := clearSign(e, "go", now.Add(-time.Minute)), clearSign(e, "go", now)
	if must(signedReply(composeMail(first), public(e))).Signature == must(signedReply(composeMail(second), public(e))).Signature {
		t.Error("a text signed anew has the old identity")
	}
	_, err := signedReply(composeMail(first+"\n"+second), public(e))
	wantError(t, err, "more than one signed text")
}

func TestKeysAndClocks(t *testing.T) {
	t.Parallel()
	now, day := time.Now(), 24*time.Hour
	fast := newKey(now.Add(time.Hour), 0)
	reply, err := signedReply(composeMail(clearSign(fast, "pass", now.Add(time.Hour))), public(fast))
	if err != nil || len(reply.Lines) != 1 {
		t.Errorf("a clock an hour fast: %q, %v", reply.Lines, err)
	}
	_, err = signedReply(composeMail(clearSign(fast, "pass", now.Add(3*day))), public(fast))
	wantError(t, err, "check your computer's clock")

	expired := newKey(now.Add(-10*day), 5*day)
	_, err = signedReply(composeMail(clearSign(expired, "pass", now.Add(-9*day))), public(expired))
	wantError(t, err, "has expired, is revoked")

	revoked := newKey(now.Add(-10*day), 0)
	if err := revoked.Revoke(packet.KeyRetired, "", nil); err != nil {
		t.Fatal(err)
	}
	_, err = signedReply(composeMail(clearSign(revoked, "pass", now.Add(-9*day))), public(revoked))
	wantError(t, err, "has expired, is revoked")
}

func TestReadKey(t *testing.T) {
	t.Parallel()
	saved := "\ufeff" + strings.ReplaceAll(gnupg("rebel.asc"), "\n", "\r\n")
	wantLines(t, "fingerprint", []string{must(mailer.ReadKey([]byte(saved))).Fingerprint()}, "FA9BF1227C203BF64D96D9675783B2D6C341D4D9")
	var secret bytes.Buffer
	e := newKey(time.Now(), 0)
	if err := e.SerializePrivate(&secret, nil); err != nil {
		t.Fatal(err)
	}
	for data, want := range map[string]string{
		"": "not an OpenPGP public key", gnupg("clear.asc"): "not an OpenPGP public key",
		secret.String(): "secret key", public(e) + gnupg("union.gpg"): "holds 2 keys",
	} {
		_, err := mailer.ReadKey([]byte(data))
		wantError(t, err, want)
	}
}

func at(when time.Time) *packet.Config {
	return &packet.Config{Algorithm: packet.PubKeyAlgoEdDSA, Time: func() time.Time { return when }}
}

func newKey(made time.Time, life time.Duration) *openpgp.Entity {
	config := at(made)
	config.KeyLifetimeSecs = uint32(life.Seconds())
	return must(openpgp.NewEntity("Rebel", "", rebel, config))
}

func public(e *openpgp.Entity) string {
	var b bytes.Buffer
	must(0, e.Serialize(&b))
	return b.String()
}

func clearSign(e *openpgp.Entity, text string, when time.Time) string {
	var b bytes.Buffer
	w := must(clearsign.Encode(&b, e.PrivateKey, at(when)))
	must(w.Write([]byte(text)))
	must(0, w.Close())
	return b.String()
}
