package mailer_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/ProtonMail/go-crypto/openpgp/armor"
	openpgp "github.com/ProtonMail/go-crypto/openpgp/v2"

	"adjutant/mailer"
)

type keyPair struct {
	entity *openpgp.Entity
	secret *mailer.SecretKey
	public *mailer.Key
}

func secretBytes(e *openpgp.Entity) []byte {
	var b bytes.Buffer
	must(0, e.SerializePrivateWithoutSigning(&b, nil))
	return b.Bytes()
}

func newPair() keyPair {
	e := newKey(time.Now(), 0)
	secret := must(mailer.ReadSecretKey(secretBytes(e)))
	return keyPair{e, secret, must(mailer.ReadKey(secret.Public()))}
}

func protected(signer *mailer.SecretKey, to *mailer.Key) []byte {
	return must(mailer.Outgoing{
		From: rebel, To: referee, ID: "1@example.test", Text: "Archer move A15.19 \n", HTML: "<p>Archer move A15.19</p>",
		Attachments: []mailer.Attachment{file("map.png", "\x89PNG\n")}, SignWith: signer, EncryptTo: to,
	}.Bytes())
}

// reshaped returns encrypted PGP/MIME as Exchange passes it on: an empty body, and the two parts as attachments.
func reshaped(raw []byte) []byte {
	armored := raw[bytes.Index(raw, []byte("-----BEGIN PGP")):bytes.LastIndex(raw, []byte("\r\n--"))]
	return composeMail("",
		mailer.Attachment{Name: "PGPMIME version identification", Type: "application/pgp-encrypted", Data: []byte("Version: 1\r\n")},
		mailer.Attachment{Name: "encrypted.asc", Data: armored})
}

func TestProtectedMail(t *testing.T) {
	t.Parallel()
	sender, host, other := newPair(), newPair(), newPair()
	var inline strings.Builder
	outer := must(armor.Encode(&inline, "PGP MESSAGE", nil))
	inner := must(openpgp.Encrypt(outer, []*openpgp.Entity{host.entity}, nil, []*openpgp.Entity{sender.entity}, nil, nil))
	must(inner.Write([]byte("Archer move A15.19\n")))
	must(0, inner.Close())
	must(0, outer.Close())

	for name, test := range map[string]struct {
		raw  []byte
		key  *mailer.Key
		want string
	}{
		"signed":                         {protected(sender.secret, nil), sender.public, ""},
		"signed and encrypted":           {protected(sender.secret, host.public), sender.public, ""},
		"the same, pasted":               {composeMail(inline.String()), sender.public, ""},
		"encrypted, through Exchange":    {reshaped(protected(sender.secret, host.public)), sender.public, ""},
		"the same, by a seat unkeyed":    {reshaped(protected(nil, host.public)), nil, ""},
		"the same, signed by another":    {reshaped(protected(other.secret, host.public)), sender.public, "another key"},
		"encrypted, by a seat unkeyed":   {protected(nil, host.public), nil, ""},
		"encrypted and not signed":       {protected(nil, host.public), sender.public, "not signed"},
		"encrypted, signed by another":   {protected(other.secret, host.public), sender.public, "another key"},
		"encrypted, signed by the host":  {protected(host.secret, host.public), sender.public, "another key"},
		"encrypted to another recipient": {protected(sender.secret, other.public), sender.public, "encrypted to another key"},
		"signed and changed":             {bytes.Replace(protected(sender.secret, nil), []byte("A15"), []byte("A16"), 1), sender.public, "does not match"},
	} {
		t.Run(name, func(t *testing.T) {
			m := must(mailer.Parse(test.raw))
			if strings.Contains(name, "encrypted") && strings.Contains(m.Text(), "Archer") {
				t.Error("the text is in clear")
			}
			var reply mailer.Reply
			err := m.Decrypt(host.secret)
			if err == nil {
				reply, err = m.Reply(nil, test.key)
			}
			if test.want != "" {
				wantError(t, err, test.want)
			} else {
				wantLines(t, "lines", must(reply, err).Lines, "Archer move A15.19")
			}
		})
	}
}

func TestReadSecretKey(t *testing.T) {
	t.Parallel()
	locked := newKey(time.Now(), 0)
	must(0, locked.EncryptPrivateKeys([]byte("word"), nil))
	for data, want := range map[string]string{
		gnupg("rebel.asc"):          "not one OpenPGP secret key",
		string(secretBytes(locked)): "has a passphrase",
		string(secretBytes(newKey(time.Now().Add(-2*time.Hour), time.Hour))): "cannot sign",
	} {
		_, err := mailer.ReadSecretKey([]byte(data))
		wantError(t, err, want)
	}
}

func TestKeyInAMail(t *testing.T) {
	t.Parallel()
	const his = "FA9BF1227C203BF64D96D9675783B2D6C341D4D9"
	armored, binary := file("key.asc", gnupg("rebel.asc")), file("union.gpg", gnupg("union.gpg"))
	for name, test := range map[string]struct {
		raw         []byte
		named, want string
	}{
		"attached":        {composeMail("key", armored), "", his},
		"pasted":          {composeMail("key\n" + gnupg("rebel.asc")), "", his},
		"as a text file":  {composeMail("key", file("key.txt", gnupg("rebel.asc"))), "", his},
		"named among two": {composeMail("key", binary, armored), "fa9b f122 7c20 3bf6 4d96  d967 5783 b2d6 c341 d4d9", his},
		"two":             {composeMail("key", binary, armored), "", "more than one key"},
		"another":         {composeMail("key", binary), his, "not the one that you wrote"},
		"none":            {composeMail("key"), "", "holds no key"},
	} {
		m := must(mailer.Parse(test.raw))
		wantLines(t, name, must(m.Reply(nil, nil)).Lines, "key")
		if key, err := m.Key(test.named); test.want != his {
			wantError(t, err, test.want)
		} else if err != nil || key.Fingerprint() != his {
			t.Errorf("%s: %v", name, err)
		}
	}
}
