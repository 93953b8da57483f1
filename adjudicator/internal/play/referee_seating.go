package play

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/mailer/mailaddr"
	"adjutant/rules"
)

// mostObservers limits how many mails one turn can cause.
const mostObservers = 20

// seatNamed reads the seat that a ruling names first. If that is the referee's and the game has none, it returns a new one.
func seatNamed(m *Match, r command.Ruling) (st *table.Seat, rest string, err error) {
	word, rest, _ := strings.Cut(r.Rest, " ")
	if side, named := command.Side(word); named {
		return m.Seat(rules.Viewer(side)), rest, nil
	}
	if strings.EqualFold(word, string(rules.Referee)) {
		return cmp.Or(m.Seat(rules.Referee), &table.Seat{Name: rules.Referee}), rest, nil
	}
	return nil, "", fmt.Errorf("after %s, name a seat: union, confederate or referee", r.Verb)
}

// replaceHolder gives a seat to another person, or to the staff.
func replaceHolder(m *Match, r command.Ruling) ([]string, error) {
	st, rest, err := seatNamed(m, r)
	if err != nil {
		return nil, err
	}
	address := ""
	if rest = strings.TrimPrefix(strings.TrimPrefix(rest, "with "), "by "); !st.Plays() || !strings.EqualFold(rest, table.Staff) {
		address, err = command.Address(rest, m.env.Address)
	}
	if err == nil && st.Plays() && !mailaddr.Same(st.Address, address) {
		err = mayTakeSide(m, address)
	}
	switch {
	case err != nil:
		return nil, err
	case m.Over():
		return nil, errOver
	case address == "" && st.Address == "":
		return nil, errors.New("the staff has that seat already")
	}
	if err := reseat(m, st, address, r.Reason); err != nil {
		return nil, err
	}
	what := fmt.Sprintf("The referee has given the %s seat to %s.", st.Label(), cmp.Or(address, "the staff"))
	if m.Signing == table.ByPGP && address != "" {
		what += fmt.Sprintf("\nIts mail counts once the referee has registered a key, with \"key %s\".", st.Name)
	}
	if m.Consenter() != nil {
		what += "\n" + strings.Join(m.Remarks(), "\n")
		if sameReferee(m, m.Seat(rules.Referee)) && m.referee.view == rules.Referee {
			what += "\nUntil now he has been shown both sides' secrets."
		}
	}
	return announceToAll(m, r, what), nil
}

// reseat gives a seat a new holder. Of the old holder's settings and state, only the orders that he gave remain.
func reseat(m *Match, st *table.Seat, address, reason string) error {
	line := fmt.Sprintf("replace %s %s", st.Name, cmp.Or(address, table.Staff))
	if _, err := m.enter(journal.Public{Kind: journal.Replace}, journal.Private{Orders: []string{line}, Reason: reason}); err != nil {
		return err
	}
	told, err := storyStart(m, st)
	if err != nil {
		return err
	}
	if !mailaddr.Same(st.Address, address) {
		dismiss(m, st, notice.Notice{
			Title: "You no longer hold the " + st.Label() + " seat", Quote: reason,
			Text: "It has passed to " + cmp.Or(address, "the staff") + ". Your tickets are void, and you will get no more mail for that seat.",
		})
	}
	if st.Plays() && !mailaddr.Same(st.Address, address) {
		m.Opponent(st).OffersDraw = false // It was made to somebody else.
	}
	dropConsent(m)
	delete(m.messages, st.Name)
	*st = table.Seat{Name: st.Name, Address: address, Since: m.Tip.Last(), Prompt: table.NoPrompt, Told: told, Reported: told}
	if m.Seat(st.Name) == nil {
		m.Seats = append(m.Seats, st)
	}
	m.Seats = slices.DeleteFunc(m.Seats, func(o *table.Seat) bool { return o.Role() == rules.Observer && mailaddr.Same(o.Address, address) })
	for _, other := range m.Seats {
		other.Aliases = slices.DeleteFunc(other.Aliases, func(alias string) bool { return mailaddr.Same(alias, address) })
	}
	if address != "" {
		welcome(m, st)
	}
	return nil
}

// storyStart returns the entry from which a newcomer is told what has happened: his side's last sheet, or a later rollback.
func storyStart(m *Match, st *table.Seat) (int, error) {
	for n := m.Tip.Last(); n > 0; n-- {
		e, err := m.Journal.Entry(n)
		if err != nil || e.Kind == journal.Rollback || e.Kind == journal.Orders && e.Story != nil && (e.Side == st.Side() || !st.Plays()) {
			return n, err
		}
	}
	return 0, nil
}

// setSeatsKey obeys `key SEAT [FINGERPRINT]`, with the key attached, and `key SEAT off`.
func setSeatsKey(m *Match, r command.Ruling) ([]string, error) {
	st, rest, err := seatNamed(m, r)
	switch {
	case err != nil:
		return nil, err
	case m.Over():
		return nil, errOver
	case st.Address == "":
		return nil, errors.New("no person holds that seat")
	case strings.EqualFold(rest, "off") && st.Key == nil:
		return nil, errors.New("that seat has no key")
	case strings.EqualFold(rest, "off"):
		st.Key, st.NewKey, st.Encrypt = nil, nil, false
		return recordRuling(m, journal.Key, r, fmt.Sprintf("The referee has removed the %s seat's OpenPGP key.", st.Label()))
	}
	data, fingerprint, err := keyNamed(m, strings.ToUpper(strings.ReplaceAll(rest, " ", "")))
	if err != nil {
		return nil, err
	}
	st.Key, st.NewKey, r.Rest = data, nil, string(st.Name)+" "+fingerprint
	return recordRuling(m, journal.Key, r, fmt.Sprintf("The referee has registered an OpenPGP key for the %s seat, whose mail it must now sign: %s.", st.Label(), fingerprint))
}

// keyNamed picks among the keys that came with a command. A signature may not
// cover an attachment, so a referee who signs must name the fingerprint.
func keyNamed(m *Match, fingerprint string) (data []byte, _ string, err error) {
	if referee := m.Seat(m.in.Seat); fingerprint == "" && (len(m.in.Keys) > 1 || referee != nil && referee.Key != nil) {
		return nil, "", errors.New("after the seat, write the key's fingerprint")
	}
	for _, data := range m.in.Keys {
		key, err := signingKey(m.env, data)
		if err != nil {
			return nil, "", err
		}
		if fingerprint == "" || key.Fingerprint() == fingerprint {
			return data, key.Fingerprint(), nil
		}
	}
	return nil, "", errors.New("attach the public key to your mail, with the fingerprint that you name, if any; on the command line give --key FILE")
}

// takeKey adds the key that a `key` ruling names to the input's Keys, if it came with the input.
func takeKey(m *Match, r command.Ruling) {
	_, fingerprint, _ := strings.Cut(r.Rest, " ")
	if key, err := m.in.FindKey(fingerprint); err == nil {
		if data, err := key.Bytes(); err == nil {
			m.in.Keys = append(m.in.Keys, data)
		}
	}
}

func observerName(address string) rules.Viewer { return rules.Observer + rules.Viewer(" "+address) }

// changeObservers obeys `observer add ADDR` and `observer remove ADDR`.
func changeObservers(m *Match, r command.Ruling) ([]string, error) {
	verb, rest := command.Split(r.Rest)
	if verb != "add" && verb != "remove" {
		return nil, errors.New("write observer add ADDR, or observer remove ADDR")
	}
	address, err := command.Address(rest, m.env.Address)
	st := m.Seat(observerName(address))
	switch {
	case err != nil:
		return nil, err
	case m.Over():
		return nil, errOver
	case verb == "remove" && st == nil:
		return nil, fmt.Errorf("%s is no observer of this game", address)
	case verb == "remove":
		unseat(m, st, notice.Notice{Title: "You no longer watch this game", Text: "The referee has taken you off its list.", Quote: r.Reason})
		return recordRuling(m, journal.Observer, r, "The referee has removed the observer "+address+".")
	case len(m.SeatsOf(address)) > 0:
		return nil, fmt.Errorf("%s has a place in this game already", address)
	case len(m.Seats)-len(m.Players()) > mostObservers:
		return nil, errors.New("the game has as many observers as it can take")
	}
	said, err := recordRuling(m, journal.Observer, r, "The referee has invited "+address+" to watch. An observer sees only what both sides know.")
	if err != nil {
		return nil, err
	}
	st = &table.Seat{Name: observerName(address), Address: address, Since: m.Tip.Last(), Prompt: table.NoPrompt, Invited: true}
	m.Seats = append(m.Seats, st)
	invite(m, st, "The referee")
	return said, nil
}
