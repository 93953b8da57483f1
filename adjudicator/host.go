package adjudicator

import (
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/help"
	"adjutant/adjudicator/internal/mailout"
	"adjutant/adjudicator/internal/mapview"
	"adjutant/adjudicator/internal/play"
	"adjutant/mailer"
)

// A Host is one installation of Adjutant.
type Host struct {
	Address string       // the bare address of its mailbox, in lower case
	Data    string       // the folder for the database and the control socket
	Hosts   []string     // the first is the referee of a game that names none
	Log     *slog.Logger // optional

	IMAP, SMTP mailer.Account
	// Poll is the longest time between looks for mail: a minute, if zero.
	Poll time.Duration
	// Junk is the folder that is read besides INBOX: the server's own for spam if empty, and none if "off".
	Junk string
	// PerMinute and PerDay cap the mails that are sent, unless they are zero.
	PerMinute, PerDay int
	// Key, if set, signs every mail, and opens those that are encrypted to it.
	Key *mailer.SecretKey
	// Monitor, if set, is the host and port that serve /healthz and /metrics.
	Monitor string
	// Web, if set, gives each seat a page.
	Web Web
	// Backups is the folder for the daemon's daily backups: "backups" in Data if empty, and none if "off".
	Backups string

	// Tests replace these. Each has a default. The fault is called before each step that may fail, by its name:
	// "read" and "send" for a mail, and any other for a write to the disk.
	clock   clock
	resolve mailer.Resolver
	draw    func(*mailout.PendingMail) ([]mapview.Picture, error)
	fault   func(step string) error
}

// Referee carries out one of the referee's commands, and returns what came of it.
// The command `key` takes a public OpenPGP key.
func (h Host) Referee(game, command string, keys ...[]byte) (string, error) {
	r, err := h.call(request{Do: doReferee, Game: game, Line: command, Keys: keys})
	return r.Text, err
}

func (s *server) referee(game, line string, keys ...[]byte) (string, error) {
	r, _ := command.ReadShell(line)
	if r.Verb == "help" {
		return help.Shell(), nil
	}
	tx, err := s.games.Update(game, func(tx *games.Tx) (play.Effects, error) {
		return tx.Match.Submit(play.Input{Lines: []string{line}, Keys: keys})
	})
	if err != nil {
		return "", err
	}
	if !tx.Effects.DryRun {
		s.host.Log.Info("referee's command", "game", tx.Match.Setup.Game, "command", r.Verb, "entries", len(tx.Effects.Entries))
	}
	return strings.Join(tx.Effects.Reply, "\n"), s.in.RetryAside(tx)
}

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
	created := fmt.Sprintf("Created %s: %s.", m.Setup.Game, m.Scenario.Summary().Title)
	return strings.Join(slices.Concat([]string{created}, m.Seating(), m.Remarks(), s.out.SigningWarnings(m.Signing)), "\n"), nil
}
