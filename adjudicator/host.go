package adjudicator

import (
	"log/slog"
	"time"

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

	// Tests bring their own of these.
	clock   clock           // the wall's, if nil
	resolve mailer.Resolver // the system's, if nil
	draw    artist          // drawMaps, if nil
	fault   func(step string) error
}

// NewGame creates a game and queues its opening mails. It returns a few lines for the host to read.
func (h Host) NewGame(settings Settings) (string, error) {
	r, err := h.call(request{Do: doNew, Settings: settings})
	if err == nil && !r.Serving {
		r.Text += "\nThe opening mails will go out when `adjutant serve` runs."
	}
	return r.Text, err
}

// Referee carries out one of the referee's commands, and returns what came of it.
// The command `key` takes a public OpenPGP key.
func (h Host) Referee(game, command string, keys ...[]byte) (string, error) {
	r, err := h.call(request{Do: doReferee, Game: game, Line: command, Keys: keys})
	return r.Text, err
}

// Status returns where a game stands, as its referee sees it.
func (h Host) Status(game string) (Status, error) {
	r, err := h.call(request{Do: doStatus, Game: game})
	if err != nil {
		return Status{}, err
	}
	return r.Games[0], nil
}

// Games returns where every game stands, without Units, in the order of their names.
func (h Host) Games() ([]Status, error) {
	r, err := h.call(request{Do: doGames})
	return r.Games, err
}

// Export returns a game's journal as JSON. Until the game is over, that has no seed and no secret.
func (h Host) Export(game string) ([]byte, error) {
	r, err := h.call(request{Do: doExport, Game: game})
	return r.Export, err
}
