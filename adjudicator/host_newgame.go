package adjudicator

import (
	"cmp"
	"errors"
	"fmt"
	"net/mail"
	"regexp"
	"strings"

	"adjutant/adjudicator/internal/deadline"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
	"adjutant/scenarios"
)

// Settings describe a game to be created.
type Settings struct {
	Game string
	// Scenario is the id of a built-in scenario, or a name in Files.
	Scenario string
	// Files are all the files of a scenario of the user's own.
	Files map[string][]byte

	// Union and Confederate are each a mail address, or "staff".
	Union, Confederate string
	// Referee is a mail address. It defaults to the first of Host.Hosts.
	Referee string
	// The seats' public OpenPGP keys, where they have one.
	UnionKey, ConfederateKey, RefereeKey []byte

	Signing string   // "ticket", the default, "dkim" or "pgp"
	Options []string // "NAME" or "NAME=off"
	Seed    string   // fixes the dice, and makes the game a test game

	Deadline string // the time for each prompt, such as "3d" or "36h"; none if empty
	Grace    string // the time after it; by default a third as long, and at most a day
	Late     string // what happens then: "wait", the default, or "staff"
	Away     string // how long each player may be away in all; "21d" if empty
}

// A game's name must be safe in a subject, a header and a file name.
var gameName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]{0,39}$`)

// check turns settings into a game's record, all but its scenario and journal.
func (h Host) check(settings Settings) (r record, err error) {
	if !gameName.MatchString(settings.Game) {
		return r, fmt.Errorf(`%q cannot name a game; use up to 40 letters, digits, "-", "_" and "."`, settings.Game)
	}
	if r.Signing = cmp.Or(strings.ToLower(settings.Signing), table.ByTicket); r.Signing != table.ByTicket && r.Signing != table.ByDKIM && r.Signing != table.ByPGP {
		return r, fmt.Errorf("signing is ticket, dkim or pgp, not %q", settings.Signing)
	}
	if r.Terms, err = deadline.Read(settings.Deadline, settings.Grace, settings.Late, settings.Away); err != nil {
		return r, err
	}
	if settings.Referee == "" && len(h.Hosts) > 0 {
		settings.Referee = h.Hosts[0]
	}
	for _, wanted := range []seat{
		{Name: rules.Viewer(rules.Union), Address: settings.Union, Key: settings.UnionKey},
		{Name: rules.Viewer(rules.Confederate), Address: settings.Confederate, Key: settings.ConfederateKey},
		{Name: rules.Referee, Address: settings.Referee, Key: settings.RefereeKey},
	} {
		if !wanted.Plays() && wanted.Address == "" && wanted.Key == nil {
			continue
		}
		if err := h.checkSeat(&wanted, r.Signing); err != nil {
			return r, fmt.Errorf("the %s seat: %w", wanted.Name, err)
		}
		r.Seats = append(r.Seats, &wanted)
	}
	return r, nil
}

func (h Host) checkSeat(st *seat, signing string) (err error) {
	st.Prompt = table.NoPrompt
	if st.Plays() && strings.EqualFold(st.Address, theStaff) {
		if st.Address = ""; st.Key != nil {
			return errors.New("the staff takes no key")
		}
		return nil
	}
	if st.Address, err = h.readAddress(st.Address); err != nil {
		return err
	}
	if st.Key != nil {
		_, err = newKey(st.Key)
	} else if signing == table.ByPGP && st.Plays() {
		err = errors.New("signing by pgp needs its public key")
	}
	return err
}

// longestAddress is the limit of RFC 5321. An address is a key in the database, which has its limit too.
const longestAddress = 254

// readAddress returns a person's bare address, in lower case.
func (h Host) readAddress(text string) (string, error) {
	text, _, _ = strings.Cut(text, "<mailto:") // Some clients add that to whatever looks like one.
	address, err := mail.ParseAddress(text)
	if err != nil || len(address.Address) > longestAddress {
		return "", fmt.Errorf("%.300q is not a mail address", text)
	}
	bare := strings.ToLower(address.Address)
	if bare == h.Address {
		return "", fmt.Errorf("%s is Adjutant's own mailbox; give a person's address", bare)
	}
	return bare, nil
}

// newGame creates a game from the shell, whose players need no inviting.
func (d *desk) newGame(settings Settings) (string, error) {
	defer d.lock(settings.Game)()
	s, err := d.found(settings)
	if err != nil {
		return "", err
	}
	if err := s.begin(""); err != nil {
		return "", err
	}
	said := append([]string{fmt.Sprintf("Created %s: %s.", s.Setup.Game, s.scenario.Summary().Title)}, s.Seating()...)
	return strings.Join(append(said, s.Remarks()...), "\n"), nil
}

// found checks the settings and makes a game's first entry. It commits nothing.
func (d *desk) found(settings Settings) (_ *sitting, err error) {
	s := d.newSitting(settings.Game)
	if s.record, err = d.check(settings); err != nil {
		return nil, err
	}
	if err := s.setUp(settings); err != nil {
		return nil, err
	}
	if _, err := d.loadRecord(settings.Game); !errors.Is(err, errNoGame) {
		return nil, cmp.Or(err, fmt.Errorf("there is a game named %q already; choose another name", settings.Game))
	}
	start := journal.Public{Kind: journal.Start, Setup: &s.Setup, Commitment: s.Tip.Reseed(settings.Seed)}
	_, err = s.enter(start, journal.Private{})
	return s, err
}

// begin commits a new game, with an opening mail for each seat or the host's invitation for each person.
func (s *sitting) begin(host string) error {
	for _, st := range s.Seats {
		switch {
		case st.Address == "":
		case !st.Invited:
			s.welcome(st)
		case s.SeatsOf(st.Address)[0] == st:
			if err := s.invite(st, host); err != nil {
				return err
			}
		}
	}
	if err := s.settle(); err != nil {
		return err
	}
	if err := s.save(); err != nil {
		return err
	}
	s.Log.Info("game created", "game", s.Setup.Game, "scenario", s.Setup.Scenario)
	return nil
}

// setUp opens the scenario, and has its files stored with the game.
func (s *sitting) setUp(settings Settings) (err error) {
	if s.scenario, err = journal.OpenScenario(settings.Scenario, settings.Files, scenarios.FS()); err != nil {
		return err
	}
	s.Setup = journal.Setup{
		Game: settings.Game, Scenario: settings.Scenario, Files: journal.Hashes(s.scenario.Files()),
		Options: settings.Options, Test: settings.Seed != "",
	}
	s.change.Files = map[string][]byte{}
	for name, content := range s.scenario.Files() {
		s.change.Files[s.Setup.Files[name]] = content
	}
	return nil
}
