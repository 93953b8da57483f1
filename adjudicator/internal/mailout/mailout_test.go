package mailout

import (
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/games/gamestest"
	"adjutant/adjudicator/internal/mapview"
	"adjutant/adjudicator/internal/play"
	"adjutant/mailer"
)

func open(t *testing.T) *games.Service {
	r := Renderer{
		Address: gamestest.Office, Now: time.Now, Log: slog.New(slog.DiscardHandler),
		Draw: func(*PendingMail) ([]mapview.Picture, error) { return nil, nil },
	}
	return gamestest.Open(t, r.Render)
}

// latest empties the outbox, and returns the last mail to the Confederate.
func latest(t *testing.T, s *games.Service) (last *mailer.Message) {
	for m, err := s.Store.NextMail(0); err == nil; m, err = s.Store.NextMail(0) {
		if gamestest.Must(t, s.Store.Dequeue(m.Place)); m.To == gamestest.Rebel {
			last, err = mailer.Parse(m.Raw)
			gamestest.Must(t, err)
		}
	}
	return last
}

func reply(t *testing.T, s *games.Service, lines ...string) *mailer.Message {
	_, err := s.Update("ridge", func(tx *games.Tx) (play.Effects, error) {
		tx.ReplyTo = "reply@example.test"
		return tx.Match.Submit(play.Input{Seat: "confederate", Current: true, Lines: lines})
	})
	gamestest.Must(t, err)
	return latest(t, s)
}

func TestPromptAndItsCheckShareASubjectAndAThread(t *testing.T) {
	s := open(t)
	prompt := latest(t, s)
	check := reply(t, s, "Archer move A13.19", "check")
	if check.Subject != prompt.Subject || !slices.Contains(check.References, prompt.ID) || !slices.Contains(check.References, "reply@example.test") {
		t.Errorf("the check is %q, and refers to %v", check.Subject, check.References)
	}
	for m, want := range map[*mailer.Message]string{prompt: "ridge turn auto-generated", check: "ridge check auto-replied"} {
		ticket := m.Header("Adjutant-Ticket")
		if got := m.Header("Adjutant-Game") + " " + m.Header("Adjutant-Kind") + " " + m.Header("Auto-Submitted"); got != want || !strings.HasSuffix(m.Subject, "ticket "+ticket) {
			t.Errorf("the headers are %q and the ticket %q, under the subject %q", got, ticket, m.Subject)
		}
	}
}

func TestAttachmentsFollowTheReadersChoice(t *testing.T) {
	s := open(t)
	want := func(m *mailer.Message, name string) {
		t.Helper()
		if len(m.Attachments) != 1 || m.Attachments[0].Name != name {
			t.Errorf("got %d attachments, want only %s", len(m.Attachments), name)
		}
	}
	want(latest(t, s), "ridge-turn-1-pad.html")
	want(reply(t, s, "json on"), "ridge-turn-1.json")
	want(reply(t, s, "json off", "pad on"), "ridge-turn-1-pad.html")
}
