package play

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// A Key is a person's public OpenPGP key.
type Key interface {
	Fingerprint() string
	CanSign() bool
	CanEncrypt() bool
	Bytes() ([]byte, error) // as Env.ReadKey reads it
}

// offerLasts is how long a key that came by mail waits to be confirmed.
const offerLasts = 7 * 24 * time.Hour

var errCannotSign = errors.New("that key cannot sign: it has expired, is revoked or is too weak")

// signingKey reads a key that is to be registered. It refuses one that cannot sign, which would lock its owner out.
func signingKey(env *Env, data []byte) (Key, error) {
	key, err := env.ReadKey(data)
	if err == nil && !key.CanSign() {
		return nil, errCannotSign
	}
	return key, err
}

// setOwnKey obeys `key [FINGERPRINT]`, `key confirm` and `key cancel`.
func setOwnKey(m *Match, st *table.Seat, rest string) (n notice.Notice, err error) {
	offered, noOffer := m.env.ReadKey(st.OfferedKey(m.Now))
	switch rest = strings.ToLower(rest); {
	case st.Role() == rules.Observer:
		return n, errors.New("an observer needs no key")
	case rest != "confirm" && rest != "cancel":
		return offerKey(m, st, rest)
	case noOffer != nil:
		return n, errors.New(`no key of yours waits to be confirmed; send "key", with the key attached`)
	case rest == "cancel":
		st.NewKey = nil
		return notice.Notice{Title: "Key withdrawn", Text: "The key " + offered.Fingerprint() + " will not be registered."}, nil
	case m.in.Signer == nil || m.in.Signer.Key != offered.Fingerprint():
		return n, fmt.Errorf("sign this line and your current ticket with the new key, %s", offered.Fingerprint())
	}
	return adoptKey(m, st, offered)
}

func offerKey(m *Match, st *table.Seat, fingerprint string) (n notice.Notice, err error) {
	key, err := m.in.FindKey(fingerprint)
	switch {
	case err != nil:
		return n, err
	case st.Key != nil && fingerprint == "":
		return n, errors.New(`a signature may not cover an attachment, so write the new key's fingerprint after "key"`)
	case !key.CanSign():
		return n, errCannotSign
	case st.Encrypt && !key.CanEncrypt():
		return n, errors.New(`mail cannot be encrypted to that key; send "encrypt off" first`)
	}
	data, err := key.Bytes()
	if err != nil {
		return n, err
	}
	st.NewKey = &table.KeyOffer{Key: data, Until: m.Now.Add(offerLasts)}
	m.replaceTicket(st)
	return notice.Notice{
		Title: "Confirm your key", Lines: []string{key.Fingerprint()},
		Text: "The OpenPGP key below has been sent for your seat, and this mail has a new ticket. To register it, reply by " + st.When(st.NewKey.Until) +
			` with the line "key confirm", and sign that and the ticket with the new key. From then on, only what it signs will count.` +
			"\n" + `If you did not send it, reply "key cancel".`,
	}, nil
}

func adoptKey(m *Match, st *table.Seat, key Key) (n notice.Notice, err error) {
	if !m.Over() { // The final mail has printed the journal's head, so no entry may follow.
		line := fmt.Sprintf("key %s %s", st.Name, key.Fingerprint())
		if _, err := m.enter(journal.Public{Kind: journal.Key}, journal.Private{Orders: []string{line}}); err != nil {
			return n, err
		}
	}
	st.Key, st.NewKey = st.NewKey.Key, nil
	m.tellOthers(st, func(*table.Seat) notice.Notice {
		return notice.Notice{Title: "A new key", Text: "The " + st.Title() + " now signs with this OpenPGP key:", Lines: []string{key.Fingerprint()}}
	})
	return notice.Notice{
		Title: "Key registered", Lines: []string{key.Fingerprint()},
		Text: `Sign the ticket and your lines with this key from now on. "encrypt on" has your mail encrypted to it.`,
	}, nil
}

// setEncryption obeys `encrypt on` and `encrypt off`.
func setEncryption(m *Match, st *table.Seat, rest string) (n notice.Notice, err error) {
	if strings.EqualFold(rest, "off") {
		st.Encrypt = false
		return notice.Notice{Title: "Encryption is off", Text: "Your mail from this game is sent in clear."}, nil
	}
	key, err := m.env.ReadKey(st.Key)
	if err != nil {
		return n, errors.New(`your seat has no OpenPGP key; send "key", with your public key attached`)
	}
	if !key.CanEncrypt() {
		return n, errors.New("your key can only sign; add a subkey for encryption, and send the key again")
	}
	n = notice.Notice{Title: "Encryption is on", Text: "Your mail from this game is encrypted to your key, all but its subject. "}
	if !st.Encrypt && st.Token != "" {
		st.Token = ""
		n.Text += "The link to your page has gone by mail in clear, so it is void, and this mail has a new one. "
	}
	st.Encrypt = true
	if !m.env.HasKey {
		n.Text += "This host has no key of its own, so sign your replies but do not encrypt them."
	} else {
		n.Text += "You may encrypt your replies to the key that is attached."
	}
	return n, nil
}
