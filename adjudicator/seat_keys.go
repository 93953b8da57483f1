package adjudicator

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/adjudicator/internal/ticket"
	"adjutant/mailer"
	"adjutant/rules"
)

// offerLasts is how long a key that came by mail waits to be confirmed.
const offerLasts = 7 * 24 * time.Hour

var errCannotSign = errors.New("that key cannot sign: it has expired, is revoked or is too weak")

// newKey reads a key that is to be registered. One that cannot sign would lock its seat.
func newKey(data []byte) (*mailer.Key, error) {
	key, err := mailer.ReadKey(data)
	if err == nil && !key.CanSign() {
		return nil, errCannotSign
	}
	return key, err
}

// ownKey obeys `key [FINGERPRINT]`, `key confirm` and `key cancel`.
func (s *sitting) ownKey(st *seat, rest string) (n notice.Notice, err error) {
	offered := s.offeredKey(st)
	switch rest = strings.ToLower(rest); {
	case st.Role() == rules.Observer:
		return n, errors.New("an observer needs no key")
	case rest != "confirm" && rest != "cancel":
		return s.offerKey(st, rest)
	case offered == nil:
		return n, errors.New(`no key of yours waits to be confirmed; send "key", with the key attached`)
	case rest == "cancel":
		st.NewKey = nil
		return notice.Notice{Title: "Key withdrawn", Text: "The key " + offered.Fingerprint() + " will not be registered."}, nil
	case s.signer.Key != offered.Fingerprint():
		return n, fmt.Errorf("sign this line and your current ticket with the new key, %s", offered.Fingerprint())
	}
	return s.adoptKey(st, offered)
}

func (s *sitting) offerKey(st *seat, fingerprint string) (n notice.Notice, err error) {
	key, err := s.in.Key(fingerprint)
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
	st.NewKey = &table.KeyOffer{Key: data, Until: s.now.Add(offerLasts)}
	return notice.Notice{
		Title: "Confirm your key", Lines: []string{key.Fingerprint()},
		Text: "The OpenPGP key below has been sent for your seat, and this mail has a new ticket. To register it, reply by " + st.When(st.NewKey.Until) +
			` with the line "key confirm", and sign that and the ticket with the new key. From then on, only what it signs will count.` +
			"\n" + `If you did not send it, reply "key cancel".`,
	}, s.reissue(st)
}

func (s *sitting) adoptKey(st *seat, key *mailer.Key) (n notice.Notice, err error) {
	if !s.over() { // A later entry would outdate the head in the final mail.
		line := fmt.Sprintf("key %s %s", st.Name, key.Fingerprint())
		if _, err := s.enter(journal.Public{Kind: journal.Key}, journal.Private{Orders: []string{line}}); err != nil {
			return n, err
		}
	}
	st.Key, st.NewKey = st.NewKey.Key, nil
	s.tellOthers(st, func(*seat) notice.Notice {
		return notice.Notice{Title: "A new key", Text: "The " + st.Title() + " now signs with this OpenPGP key:", Lines: []string{key.Fingerprint()}}
	})
	return notice.Notice{
		Title: "Key registered", Lines: []string{key.Fingerprint()},
		Text: `Sign the ticket and your lines with this key from now on. "encrypt on" has your mail encrypted to it.`,
	}, nil
}

// offeredKey returns the key that waits for a seat's confirmation, or nil.
func (s *sitting) offeredKey(st *seat) *mailer.Key {
	if st.NewKey == nil || s.now.After(st.NewKey.Until) {
		return nil
	}
	key, _ := mailer.ReadKey(st.NewKey.Key) // It was read before it was stored.
	return key
}

// confirmingKey returns the offered key if that has signed `key confirm` and the
// seat's current ticket, which was issued after the offer. Otherwise it returns nil.
func (s *sitting) confirmingKey(st *seat, sent []mailer.Sent) *mailer.Key {
	key := s.offeredKey(st)
	if key == nil {
		return nil
	}
	reply, _ := s.in.Reply(sent, key) // What it has not signed has no lines.
	confirms := slices.ContainsFunc(ticket.Cut(reply.Lines, []string{st.Ticket}), func(line string) bool {
		verb, rest := command(line)
		return verb == "key" && strings.EqualFold(rest, "confirm")
	})
	if !confirms || !slices.Contains(ticket.Words(reply.Signed), st.Ticket) {
		return nil
	}
	return key
}

// setEncryption obeys `encrypt on` and `encrypt off`.
func (s *sitting) setEncryption(st *seat, rest string) (n notice.Notice, err error) {
	if strings.EqualFold(rest, "off") {
		st.Encrypt = false
		return notice.Notice{Title: "Encryption is off", Text: "Your mail from this game is sent in clear."}, nil
	}
	key, err := mailer.ReadKey(st.Key)
	if err != nil {
		return n, errors.New(`your seat has no OpenPGP key; send "key", with your public key attached`)
	}
	if !key.CanEncrypt() {
		return n, errors.New("your key can only sign; add a subkey for encryption, and send the key again")
	}
	st.Encrypt = true
	n = notice.Notice{Title: "Encryption is on", Text: "Your mail from this game is encrypted to your key, all but its subject. "}
	if s.Key == nil {
		n.Text += "This host has no key of its own, so sign your replies but do not encrypt them."
	} else {
		n.Text += "You may encrypt your replies to the key that is attached."
	}
	return n, nil
}
