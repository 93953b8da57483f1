package mailin

import (
	"maps"
	"testing"

	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/games/gamestest"
	"adjutant/adjudicator/internal/inbox"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/play"
	"adjutant/mailer"
)

type kinds map[string]notice.Kind

// A mailbox is a receiver that keeps the effects of the latest mail, and renders nothing.
type mailbox struct {
	*testing.T
	Receiver
	last   play.Effects
	ticket string // the Confederate's first
}

func newMailbox(t *testing.T) *mailbox {
	b := &mailbox{T: t}
	b.Receiver = Receiver{
		Games:   gamestest.Open(t, func(_ *games.Tx, fx play.Effects) error { b.last = fx; return nil }),
		Address: gamestest.Office, ForLobby: func(*Mail) (bool, error) { return false, nil },
	}
	b.ticket = b.last.Messages[1].To.Ticket
	return b
}

func (b *mailbox) pass(from string) mailer.Outgoing {
	return mailer.Outgoing{From: from, To: gamestest.Office, ID: "1@example.test", Subject: "Re: ticket " + b.ticket, Text: "pass"}
}

// want delivers a mail, and demands so many entries and exactly these messages.
func (b *mailbox) want(out mailer.Outgoing, poison bool, entries int, want kinds) {
	b.Helper()
	raw, err := out.Bytes()
	gamestest.Must(b.T, err)
	b.last = play.Effects{}
	_, work := b.Admit(inbox.Mail{Arrival: mailer.Arrival{Raw: raw}, Poison: poison})
	gamestest.Must(b.T, work())
	got := kinds{}
	for _, msg := range b.last.Messages {
		got[msg.To.Address] = msg.Kind
	}
	if len(b.last.Entries) != entries || !maps.Equal(got, want) {
		b.Fatalf("got %d entries and %v, want %d and %v", len(b.last.Entries), got, entries, want)
	}
}

var turnPassed = kinds{gamestest.Rebel: "result", gamestest.Union: "turn", gamestest.Umpire: "result"}

func TestMailCountsOnceAndItsSignerIsJournalled(t *testing.T) {
	b := newMailbox(t)
	b.want(b.pass(gamestest.Rebel), false, 1, turnPassed)
	if signer := b.last.Entries[0].Private.Signer; signer.Address != gamestest.Rebel || signer.Method != "ticket" || b.last.Raw == nil {
		t.Errorf("the signer is %+v", signer)
	}
	b.want(b.pass(gamestest.Rebel), false, 0, nil)
}

func TestMailNeedsBothAddressAndTicket(t *testing.T) {
	b := newMailbox(t)
	b.want(b.pass("eve@example.test"), false, 0, kinds{gamestest.Rebel: "refusal"})
	b.ticket = ""
	b.want(b.pass(gamestest.Rebel), false, 0, kinds{gamestest.Rebel: "refusal"})
	b.want(b.pass("eve@example.test"), false, 0, nil)
}

func TestMachineGetsNoAnswer(t *testing.T) {
	b := newMailbox(t)
	out := b.pass(gamestest.Rebel)
	out.Headers = map[string]string{"Auto-Submitted": "auto-replied"}
	b.want(out, false, 0, nil)
}

func TestMailSetAsideIsRetried(t *testing.T) {
	b := newMailbox(t)
	b.want(b.pass(gamestest.Rebel), true, 0, kinds{gamestest.Rebel: "notice", gamestest.Umpire: "notice"})
	tx, err := b.Games.Update("ridge", func(tx *games.Tx) (play.Effects, error) { return tx.Match.Submit(play.Input{Lines: []string{"retry"}}) })
	gamestest.Must(t, err)
	gamestest.Must(t, b.RetryAside(tx))
	if m, _ := b.Games.Read("ridge"); m.Tip.Last() != 1 || len(m.Aside) != 0 {
		t.Errorf("the game is at entry %d, with %d mails aside", m.Tip.Last(), len(m.Aside))
	}
}
