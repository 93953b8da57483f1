package adjudicator

import (
	"context"
	"errors"
	"testing"
	"time"

	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/inbox"
	"adjutant/adjudicator/internal/play"
	"adjutant/mailer"
	"adjutant/store"
)

// occupy keeps a game busy, as a long mail does, until the returned function is called.
func (c *club) occupy(game string) (free func()) {
	held, freed, done := make(chan struct{}), make(chan struct{}), make(chan error)
	go func() {
		_, err := c.games.Update(game, func(*games.Tx) (play.Effects, error) {
			close(held)
			<-freed
			return play.Effects{DryRun: true}, nil
		})
		done <- err
	}()
	<-held
	return func() { close(freed); c.must(nil, <-done) }
}

// awaitSent returns the next mail that the outbox sends.
func awaitSent(t *testing.T, mails <-chan *sent) *sent {
	t.Helper()
	select {
	case m := <-mails:
		return m
	case <-time.After(patience):
		t.Fatal("no mail was sent")
		return nil
	}
}

func TestBusyGameHoldsUpNoOthersMail(t *testing.T) {
	c := newClub(t, within3d)
	const queued = 10
	slow := c.latest[rebel]
	c.must(c.newGame(Settings{Game: "other", Scenario: "mcphersons-ridge", Union: union, Confederate: rebel}))
	c.collect()
	quick := c.latest[rebel]
	c.receive(c.raw(slow.answer("pass"))) // The Union's prompt is now in the outbox, and starts his clock when it is sent.
	free := c.occupy("ridge")

	mails, worker := make(chan *sent, 100), c.newWorker(nil)
	worker.Send = func(_ context.Context, to string, raw []byte) error {
		m, err := mailer.Parse(raw)
		mails <- &sent{Message: m, to: to}
		return err
	}
	stop := runUntilStopped(t, func(ctx context.Context) { worker.Run(ctx, c.games.MailQueued) })
	defer stop()
	in := c.newReader().Folders[0]
	for uid := range uint32(queued) {
		c.must(nil, in.Handle(t.Context(), mailer.Arrival{UID: uid + 1, Raw: c.raw(slow.answer("help"))}))
	}
	c.must(nil, in.Handle(t.Context(), mailer.Arrival{UID: queued + 1, Raw: c.raw(quick.answer("status"))}))
	for _, game := range []string{"ridge", "ridge", "ridge", "other"} {
		if m := awaitSent(t, mails); m.Header("Adjutant-Game") != game {
			t.Errorf("got a mail of %s, want one of %s", m.Header("Adjutant-Game"), game)
		}
	}

	free()
	in.Wait()
	stop()
	c.must(nil, worker.Drain(t.Context()))
	if _, err := c.store.NextMail(0); len(mails) != queued || !errors.Is(err, store.ErrNotFound) {
		t.Errorf("%d more mails were sent, want %d and an empty outbox: %v", len(mails), queued, err)
	}
	c.wantDue(3 * day)
}

func TestGameWithUnreadMailHoldsUpNoOthersDeadline(t *testing.T) {
	c := newClub(t, within3d)
	c.must(c.newGame(Settings{Game: "zulu", Scenario: "mcphersons-ridge", Union: carol, Confederate: dan, Deadline: "3d"}))
	c.collect()
	<-c.games.MailQueued
	c.host.clock.(*testClock).jump(2 * day)
	handled := make(chan struct{})
	defer runUntilStopped(t, func(ctx context.Context) {
		c.games.KeepTime(ctx, func(context.Context) []map[string]chan struct{} {
			return []map[string]chan struct{}{{"ridge": handled, "": handled}}
		})
	})()
	<-c.games.MailQueued
	c.want(c.collect(), dan, "notice")
	close(handled)
	<-c.games.MailQueued
	c.want(c.collect(), rebel, "notice")
}

// So it comes before that game's deadline, and no other mail or deadline waits with it.
func TestBounceTakesItsTurnInItsGame(t *testing.T) {
	c := newClub(t)
	for id, want := range map[string]string{c.latest[rebel].ID: "ridge", "unknown@example.test": ""} {
		if game, _ := c.in.Admit(inbox.Mail{Arrival: mailer.Arrival{Raw: bounce(rebel, "Message-ID: <"+id+">")}}); game != want {
			t.Errorf("the bounce of %s waits in %q, want %q", id, game, want)
		}
	}
}
