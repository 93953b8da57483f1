package adjudicator

import (
	"bytes"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/ProtonMail/go-crypto/openpgp"
	"github.com/ProtonMail/go-crypto/openpgp/packet"

	"adjutant/mailer"
)

func (s signer) fingerprint() string {
	key, _ := mailer.ReadKey(s.public())
	return key.Fingerprint()
}

func (s signer) secretKey() *mailer.SecretKey {
	var data bytes.Buffer
	_ = s.entity.SerializePrivate(&data, nil)
	key, err := mailer.ReadSecretKey(data.Bytes())
	if err != nil {
		s.Fatal(err)
	}
	return key
}

// signedReply answers the Confederate's latest mail under a key, with any keys attached.
func (c *club) signedReply(by *signer, typed string, attached ...signer) delivery {
	c.Helper()
	if by != nil {
		typed = by.sign("ticket " + c.latest[rebel].ticket + "\n" + typed + "\n")
	}
	out := c.latest[rebel].answer(typed)
	for _, key := range attached {
		out.Attachments = append(out.Attachments, mailer.Attachment{Name: "key.gpg", Data: key.public()})
	}
	return c.post(out)
}

func TestRegisteringAndChangingAKey(t *testing.T) {
	c, first, second := newClub(t), newSigner(t), newSigner(t)
	c.reply(rebel, "Archer move A11.19\ncheck")
	c.want(c.signedReply(nil, "key", first), rebel, "notice")
	c.says(rebel, "Confirm your key", first.fingerprint())
	c.want(c.reply(rebel, "key confirm"), rebel, "refusal")
	c.want(c.signedReply(&second, "key confirm"), rebel, "refusal")
	c.want(c.signedReply(&first, "key confirm"), rebel, "notice", union, "notice", umpire, "notice")
	c.says(union, first.fingerprint())
	c.want(c.reply(rebel, "pass"), rebel, "refusal")

	change := "key " + second.fingerprint()
	c.want(c.signedReply(&second, change, second), rebel, "refusal")
	c.want(c.signedReply(&first, "key", second), rebel, "refusal")
	c.want(c.signedReply(&first, change+".", newSigner(t)), rebel, "refusal")
	c.want(c.signedReply(&first, change, second), rebel, "notice")
	c.want(c.signedReply(&second, "go"), rebel, "refusal")
	c.want(c.signedReply(&second, "key confirm"), rebel, "notice", union, "notice", umpire, "notice")
	c.want(c.signedReply(&first, "go"), rebel, "refusal")
	c.signedReply(&second, "go")
	c.wantAt("Archer", "A11.19")
	c.wantEntry(3)
}

// A thief who has a ticket and forges the address never sees the ticket that would confirm his key.
func TestStolenTicketRegistersNoKey(t *testing.T) {
	c, thief := newClub(t), newSigner(t)
	stolen := c.latest[rebel]
	c.signedReply(nil, "key", thief)
	c.want(c.post(stolen.answer(thief.sign("ticket "+stolen.ticket+"\nkey confirm\n"))), rebel, "refusal")
	c.want(c.reply(rebel, "key cancel"), rebel, "notice")
	c.want(c.signedReply(&thief, "key confirm"), rebel, "refusal")
	c.reply(rebel, "pass")
	c.wantEntry(1)
}

func TestEncryptedMailBothWays(t *testing.T) {
	player, host := newSigner(t), newSigner(t)
	c := newClub(t, func(s *Settings) { s.ConfederateKey = player.public() })
	c.host.Key = host.secretKey()
	c.restart()
	hostKey, _ := mailer.ReadKey(host.public())
	c.want(c.reply(union, "encrypt on"), union, "refusal")
	if _, err := c.latest[union].Reply(nil, hostKey); err != nil {
		t.Errorf("the host has not signed its mail: %v", err)
	}

	m := c.signedReply(&player, "encrypt on\nstatus")[rebel]
	if strings.Contains(m.Text(), "Archer") {
		t.Fatal("the roster is in clear")
	}
	c.must(nil, m.Decrypt(player.secretKey()))
	signed, err := m.Reply(nil, hostKey)
	if _, keyErr := m.Key(host.fingerprint()); err != nil || keyErr != nil || !strings.Contains(signed.Signed, "Archer") {
		t.Fatalf("the decrypted mail: %v, %v\n%s", err, keyErr, signed.Signed)
	}
	m.text, _ = m.Body()
	out := m.answer("Archer move A11.19")
	out.SignWith, out.EncryptTo = player.secretKey(), hostKey
	c.post(out)
	c.wantAt("Archer", "A11.19")

	c.must(nil, player.entity.RevokeSubkey(&player.entity.Subkeys[0], packet.KeyRetired, "", nil))
	c.must(c.referee("ridge", "key confederate", player.public()))
	c.collect()
	c.shell("resend confederate")
	c.says(rebel, "could not be encrypted")
	c.hides(rebel, "Archer")
}

// lapsedKey returns a key that was good when it was read, and has expired since.
func lapsedKey(t *testing.T) (public []byte, secret *mailer.SecretKey) {
	synctest.Test(t, func(t *testing.T) { // Its clock begins in 2000.
		entity, err := openpgp.NewEntity("", "", office, &packet.Config{Algorithm: packet.PubKeyAlgoEdDSA, KeyLifetimeSecs: 3600})
		if err != nil {
			t.Fatal(err)
		}
		public, secret = signer{t, entity}.public(), signer{t, entity}.secretKey()
	})
	return public, secret
}

func TestGamesOutlastTheHostsKey(t *testing.T) {
	c := newClub(t)
	_, c.host.Key = lapsedKey(t)
	c.restart()
	c.want(c.reply(rebel, "pass"), rebel, "result", union, "turn", umpire, "result")
}

func TestLapsedKeyIsNotRegistered(t *testing.T) {
	c := newClub(t)
	key, _ := lapsedKey(t)
	c.wantError("cannot sign")(c.referee("ridge", "key union", key))
	c.wantError("cannot sign")(c.newGame(Settings{Game: "hill", Scenario: "mcphersons-ridge", Union: union, UnionKey: key, Confederate: rebel}))
	c.want(c.replyWith(union, "key", key), union, "refusal")
}
