package play

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/deadline"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
	"adjutant/scenarios"
)

// Settings describe a game to be created. They are adjudicator.Settings, which explains each field.
// A proposed game is stored under these field names.
type Settings struct {
	Game, Scenario                       string
	Files                                map[string][]byte
	Union, Confederate, Referee          string
	UnionKey, ConfederateKey, RefereeKey []byte
	Signing                              string
	Options                              []string
	Seed, Deadline, Grace, Late, Away    string
}

// New checks the settings and makes a game's first entry. Nobody is told of the game until Begin.
func New(env *Env, storage Storage, settings Settings, now time.Time) (*Match, error) {
	r, err := newRecord(env, settings)
	if err != nil {
		return nil, err
	}
	m := newMatch(env, storage, &r, now)
	if m.Scenario, err = journal.OpenScenario(settings.Scenario, settings.Files, scenarios.FS()); err != nil {
		return nil, err
	}
	m.Setup = journal.Setup{
		Game: settings.Game, Scenario: settings.Scenario, Files: journal.Hashes(m.Scenario.Files()),
		Options: settings.Options, Test: settings.Seed != "",
	}
	m.effects.Files = map[string][]byte{}
	for name, content := range m.Scenario.Files() {
		m.effects.Files[m.Setup.Files[name]] = content
	}
	if _, err := storage.Record(); !errors.Is(err, ErrNoGame) {
		return nil, cmp.Or(err, fmt.Errorf("there is a game named %q already; choose another name", settings.Game))
	}
	_, err = m.enter(journal.Public{Kind: journal.Start, Setup: &m.Setup, Commitment: m.Tip.Reseed(settings.Seed)}, journal.Private{})
	return m, err
}

// Begin starts a new game. Each seat gets its opening report, except that a person
// whose seats are marked Invited gets one invitation in the host's name.
func (m *Match) Begin(host string) (Effects, error) {
	for _, st := range m.Seats {
		switch {
		case st.Address == "":
		case !st.Invited:
			welcome(m, st)
		case m.SeatsOf(st.Address)[0] == st:
			invite(m, st, host)
		}
	}
	return m.finish()
}

// A game's name must be safe in a subject, a header and a file name.
var gameName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]{0,39}$`)

// newRecord turns settings into a game's record, which still lacks its scenario and its journal.
func newRecord(env *Env, settings Settings) (r Record, err error) {
	if !gameName.MatchString(settings.Game) {
		return r, fmt.Errorf(`%q cannot name a game; use up to 40 letters, digits, "-", "_" and "."`, settings.Game)
	}
	if r.Signing = cmp.Or(strings.ToLower(settings.Signing), table.ByTicket); r.Signing != table.ByTicket && r.Signing != table.ByDKIM && r.Signing != table.ByPGP {
		return r, fmt.Errorf("signing is ticket, dkim or pgp, not %q", settings.Signing)
	}
	if r.Terms, err = deadline.Read(settings.Deadline, settings.Grace, settings.Late, settings.Away); err != nil {
		return r, err
	}
	for _, wanted := range []table.Seat{
		{Name: rules.Viewer(rules.Union), Address: settings.Union, Key: settings.UnionKey},
		{Name: rules.Viewer(rules.Confederate), Address: settings.Confederate, Key: settings.ConfederateKey},
		{Name: rules.Referee, Address: cmp.Or(settings.Referee, env.Referee), Key: settings.RefereeKey},
	} {
		if !wanted.Plays() && wanted.Address == "" && wanted.Key == nil {
			continue
		}
		if err := checkSeat(env, &wanted, r.Signing); err != nil {
			return r, fmt.Errorf("the %s seat: %w", wanted.Name, err)
		}
		r.Seats = append(r.Seats, &wanted)
	}
	return r, nil
}

func checkSeat(env *Env, st *table.Seat, signing string) (err error) {
	st.Prompt = table.NoPrompt
	if st.Plays() && strings.EqualFold(st.Address, table.Staff) {
		if st.Address = ""; st.Key != nil {
			return errors.New("the staff takes no key")
		}
		return nil
	}
	if st.Address, err = command.Address(st.Address, env.Address); err != nil {
		return err
	}
	if st.Key != nil {
		_, err = signingKey(env, st.Key)
	} else if signing == table.ByPGP && st.Plays() {
		err = errors.New("signing by pgp needs its public key")
	}
	return err
}
