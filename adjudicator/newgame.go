package adjudicator

import (
	"fmt"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/play"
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

// NewGame creates a game and queues its opening mails. It returns a few lines for the host to read.
func (h Host) NewGame(settings Settings) (string, error) {
	r, err := h.call(request{Do: doNew, Settings: settings})
	if err == nil && !r.Serving {
		r.Text += "\nThe opening mails will go out when `adjutant serve` runs."
	}
	return r.Text, err
}

// newGame creates a game from the shell. Its players are seated at once, with no invitation.
func (s *server) newGame(settings Settings) (string, error) {
	tx, err := s.games.Create(play.Settings(settings), func(tx *games.Tx) (play.Effects, error) { return tx.Match.Begin("") })
	if err != nil {
		return "", err
	}
	m := tx.Match
	created := fmt.Sprintf("Created %s: %s.", m.Setup.Game, m.Scenario().Summary().Title)
	return strings.Join(slices.Concat([]string{created}, m.Seating(), m.Remarks()), "\n"), nil
}
