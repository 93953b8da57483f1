package adjudicator

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// mostObservers bounds the mails of one exchange.
const mostObservers = 20

// seatNamed reads the seat at the head of a ruling. A referee's seat that the game lacks is returned new.
func (s *sitting) seatNamed(r ruling) (st *seat, rest string, err error) {
	word, rest, _ := strings.Cut(r.rest, " ")
	if side, named := sideNamed(word); named {
		return s.Seat(rules.Viewer(side)), rest, nil
	}
	if strings.EqualFold(word, string(rules.Referee)) {
		return cmp.Or(s.Seat(rules.Referee), &seat{Name: rules.Referee}), rest, nil
	}
	return nil, "", fmt.Errorf("after %s, name a seat: union, confederate or referee", r.verb)
}

// replace gives a seat to another person, or to the staff.
func (s *sitting) replace(r ruling) ([]string, error) {
	st, rest, err := s.seatNamed(r)
	if err != nil {
		return nil, err
	}
	address := ""
	if rest = strings.TrimPrefix(strings.TrimPrefix(rest, "with "), "by "); !st.Plays() || !strings.EqualFold(rest, theStaff) {
		address, err = s.readAddress(rest)
	}
	switch {
	case err != nil:
		return nil, err
	case s.over():
		return nil, errOver
	case address == "" && st.Address == "":
		return nil, errors.New("the staff has that seat already")
	}
	if err := s.reseat(st, address, r.reason); err != nil {
		return nil, err
	}
	what := fmt.Sprintf("The referee has given the %s seat to %s.", st.Label(), cmp.Or(address, "the staff"))
	if s.Signing == table.ByPGP && address != "" {
		what += fmt.Sprintf("\nIts mail counts once the referee has registered a key, with \"key %s\".", st.Name)
	}
	if s.Consenter() != nil {
		what += "\n" + strings.Join(s.Remarks(), "\n")
	}
	s.proclaim(r, func(rules.Viewer) string { return what })
	return s.entered(what), nil
}

// reseat begins a new tenure: nothing of the old holder's outlasts it but the orders that he gave.
func (s *sitting) reseat(st *seat, address, reason string) error {
	line := fmt.Sprintf("replace %s %s", st.Name, cmp.Or(address, theStaff))
	if _, err := s.enter(journal.Public{Kind: journal.Replace}, journal.Private{Orders: []string{line}, Reason: reason}); err != nil {
		return err
	}
	told, err := s.lastHeardFrom(st)
	if err != nil {
		return err
	}
	if st.Address != address {
		s.dismiss(st, notice.Notice{
			Title: "You no longer hold the " + st.Label() + " seat", Quote: reason,
			Text: "It has passed to " + cmp.Or(address, "the staff") + ". Your tickets are void, and you will get no more mail for that seat.",
		})
	}
	delete(s.letters, st.Name)
	*st = seat{Name: st.Name, Address: address, Since: s.Tip.Last(), Prompt: table.NoPrompt, Told: told, Reported: told}
	if s.Seat(st.Name) == nil {
		s.Seats = append(s.Seats, st)
	}
	s.Seats = slices.DeleteFunc(s.Seats, func(o *seat) bool { return o.Name == observerName(address) })
	for _, other := range s.Seats {
		other.Aliases = slices.DeleteFunc(other.Aliases, func(alias string) bool { return alias == address })
	}
	s.Consent = nil
	if address != "" {
		s.welcome(st)
	}
	return nil
}

// lastHeardFrom is the entry from which a newcomer is told the story: his side's last sheet.
func (s *sitting) lastHeardFrom(st *seat) (int, error) {
	for n := s.Tip.Last(); n > 0; n-- {
		e, err := s.entry(n)
		if err != nil || e.Kind == journal.Rollback || e.Kind == journal.Orders && e.Story != nil && (e.Side == st.Side() || !st.Plays()) {
			return n, err
		}
	}
	return 0, nil
}

// setKey obeys `key SEAT [FINGERPRINT]`, with the key attached, and `key SEAT off`.
func (s *sitting) setKey(r ruling) ([]string, error) {
	st, rest, err := s.seatNamed(r)
	switch {
	case err != nil:
		return nil, err
	case s.over():
		return nil, errOver
	case st.Address == "":
		return nil, errors.New("no person holds that seat")
	case strings.EqualFold(rest, "off") && st.Key == nil:
		return nil, errors.New("that seat has no key")
	case strings.EqualFold(rest, "off"):
		st.Key, st.NewKey, st.Encrypt = nil, nil, false
		return s.minute(journal.Key, r, fmt.Sprintf("The referee has removed the %s seat's OpenPGP key.", st.Label()))
	}
	data, fingerprint, err := s.keyNamed(strings.ToUpper(strings.ReplaceAll(rest, " ", "")))
	if err != nil {
		return nil, err
	}
	st.Key, st.NewKey, r.rest = data, nil, string(st.Name)+" "+fingerprint
	return s.minute(journal.Key, r, fmt.Sprintf("The referee has registered an OpenPGP key for the %s seat, whose mail it must now sign: %s.", st.Label(), fingerprint))
}

// keyNamed picks among the keys that came with a command. A signature may not
// cover an attachment, so a referee who signs must name the fingerprint.
func (s *sitting) keyNamed(fingerprint string) (data []byte, _ string, err error) {
	if referee := s.Seat(s.author); fingerprint == "" && (len(s.keys) > 1 || referee != nil && referee.Key != nil) {
		return nil, "", errors.New("after the seat, write the key's fingerprint")
	}
	for _, data := range s.keys {
		key, err := newKey(data)
		if err != nil {
			return nil, "", err
		}
		if fingerprint == "" || key.Fingerprint() == fingerprint {
			return data, key.Fingerprint(), nil
		}
	}
	return nil, "", errors.New("attach the public key to your mail, with the fingerprint that you name, if any; on the command line give --key FILE")
}

// takeKey keeps the key in the mail that a `key` ruling names, if it is there.
func (s *sitting) takeKey(r ruling) {
	_, fingerprint, _ := strings.Cut(r.rest, " ")
	if key, err := s.in.Key(fingerprint); err == nil {
		if data, err := key.Bytes(); err == nil {
			s.keys = append(s.keys, data)
		}
	}
}

func observerName(address string) rules.Viewer { return rules.Observer + rules.Viewer(" "+address) }

// observer obeys `observer add ADDR` and `observer remove ADDR`.
func (s *sitting) observer(r ruling) ([]string, error) {
	verb, rest := command(r.rest)
	if verb != "add" && verb != "remove" {
		return nil, errors.New("write observer add ADDR, or observer remove ADDR")
	}
	address, err := s.readAddress(rest)
	st := s.Seat(observerName(address))
	switch {
	case err != nil:
		return nil, err
	case s.over():
		return nil, errOver
	case verb == "remove" && st == nil:
		return nil, fmt.Errorf("%s is no observer of this game", address)
	case verb == "remove":
		s.unseat(st, notice.Notice{Title: "You no longer watch this game", Text: "The referee has taken you off its list.", Quote: r.reason})
		return s.minute(journal.Observer, r, "The referee has removed the observer "+address+".")
	case len(s.SeatsOf(address)) > 0:
		return nil, fmt.Errorf("%s has a place in this game already", address)
	case len(s.Seats)-len(s.Players()) > mostObservers:
		return nil, errors.New("the game has as many observers as it can take")
	}
	said, err := s.minute(journal.Observer, r, "The referee has invited "+address+" to watch. An observer sees only what both sides know.")
	if err != nil {
		return nil, err
	}
	st = &seat{Name: observerName(address), Address: address, Since: s.Tip.Last(), Prompt: table.NoPrompt, Invited: true}
	s.Seats = append(s.Seats, st)
	return said, s.invite(st, "The referee")
}
