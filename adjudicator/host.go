package adjudicator

import (
	"log/slog"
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

	// Tests replace these. Each has a default.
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
