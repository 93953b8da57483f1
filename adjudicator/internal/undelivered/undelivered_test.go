package undelivered

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/games/gamestest"
	"adjutant/adjudicator/internal/play"
	"adjutant/adjudicator/internal/ticket"
	"adjutant/mailer"
	"adjutant/store"
)

func TestRefereeIsToldOfOthersMailButNotOfTheirTickets(t *testing.T) {
	var told []*play.Message
	r := Reporter{gamestest.Open(t, func(_ *games.Tx, fx play.Effects) error { told = fx.Messages; return nil })}
	word := ticket.New()
	why := fmt.Errorf("%w: ticket %s looks like spam", mailer.ErrRejected, word)
	gamestest.Must(t, r.Refused(store.Mail{Game: "ridge", To: gamestest.Union}, why))
	if len(told) != 1 || told[0].To.Address != gamestest.Umpire {
		t.Fatalf("%d people are told, want only the referee", len(told))
	}
	if quote := told[0].Notices[0].Quote; strings.Contains(quote, word) || !strings.Contains(quote, "looks like spam") {
		t.Errorf("he reads %q", quote)
	}
	if gamestest.Must(t, r.Refused(store.Mail{Game: "ridge", To: gamestest.Umpire}, why)); told != nil {
		t.Error("the loss of the referee's own mail has caused another")
	}
	if !errors.Is(WithoutTickets(why), mailer.ErrRejected) || WithoutTickets(nil) != nil {
		t.Error("the outbox can no longer tell what the server has said")
	}
}
