package lobby

import (
	"crypto/rand"
	"reflect"
	"testing"

	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/games/gamestest"
	"adjutant/adjudicator/internal/mailin"
	"adjutant/adjudicator/internal/mailout"
	"adjutant/adjudicator/internal/play"
	"adjutant/mailer"
)

const hill = "new hill\nscenario mcphersons-ridge\nunion ann@example.test\nconfederate staff"

func newLobby(t *testing.T) *Lobby {
	s := gamestest.Open(t, func(*games.Tx, play.Effects) error { return nil })
	return &Lobby{Games: s, Hosts: []string{gamestest.Umpire}, Renderer: &mailout.Renderer{Address: gamestest.Office, Now: s.Now}}
}

// write sends the lobby a mail, and returns its answer, if any.
func write(t *testing.T, l *Lobby, from, subject, text string) *mailer.Message {
	raw, err := mailer.Outgoing{From: from, To: gamestest.Office, ID: rand.Text() + "@example.test", Subject: subject, Text: text}.Bytes()
	gamestest.Must(t, err)
	m, err := mailer.Parse(raw)
	gamestest.Must(t, err)
	gamestest.Must(t, l.Receive(&mailin.Mail{Message: m, AllText: m.Text()}))
	queued, err := l.Games.Store.NextMail(0)
	if err != nil {
		return nil
	}
	gamestest.Must(t, l.Games.Store.Dequeue(queued.Place))
	m, err = mailer.Parse(queued.Raw)
	gamestest.Must(t, err)
	return m
}

func TestGameIsCreatedOnlyWhenItsHostConfirms(t *testing.T) {
	l := newLobby(t)
	if kind := write(t, l, gamestest.Rebel, "", hill).Header("Adjutant-Kind"); kind != "refusal" {
		t.Errorf("a player who asks for a game gets a %s", kind)
	}
	proposal := write(t, l, gamestest.Umpire, "", hill)
	if _, err := l.Games.Read("hill"); err == nil {
		t.Fatal("the game exists before it is confirmed")
	}
	write(t, l, gamestest.Umpire, "Re: "+proposal.Subject, "yes")
	m, err := l.Games.Read("hill")
	if gamestest.Must(t, err); !m.Seat("union").Invited || m.Seat("referee").Invited {
		t.Error("everybody but the host must be invited")
	}
}

func TestEverySettingCanBeGivenByMail(t *testing.T) {
	const unnamed = 2 // Game follows "new", and Files are attached.
	if flags, fields := flags(new(play.Settings)), reflect.TypeFor[play.Settings]().NumField(); len(flags) != fields-unnamed {
		t.Errorf("a mail can give %d of the %d settings", len(flags), fields-unnamed)
	}
}
