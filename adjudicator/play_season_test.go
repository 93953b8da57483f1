package adjudicator

import (
	"bytes"
	"context"
	"image/gif"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"time"
)

// A season is a town whose people write by mail alone, and whose clock the test sets.
type season struct {
	*town
	latest map[string]*sent
	time   *testClock
}

func newSeason(t *testing.T) *season {
	w := &season{newTown(t), map[string]*sent{}, &testClock{}}
	w.clock = w.time
	return w
}

// await reads the next mails: an address and a kind for each.
func (w *season) await(pairs ...string) {
	w.Helper()
	for i := 0; i < len(pairs); i += 2 {
		w.latest[pairs[i]] = w.next(pairs[i], pairs[i+1])
	}
}

func (w *season) reply(from, typed string, then ...string) {
	w.Helper()
	w.send(w.latest[from].answer(typed))
	w.await(then...)
}

func (w *season) says(to, words string) {
	w.Helper()
	if !w.latest[to].has(words) {
		w.Fatalf("the mail to %s lacks %q:\n%s", to, words, w.latest[to].text)
	}
}

// drained returns once all earlier mail has left the outbox, and so every clock has started.
func (w *season) drained() {
	w.Helper()
	w.send(fresh(umpire, "help", ""))
	w.next(umpire, "notice")
}

func (w *season) pass(d time.Duration, then ...string) {
	w.Helper()
	w.drained()
	w.time.jump(d)
	w.await(then...)
}

// found has the host create a game, and both sides join it.
func (w *season) found(game, settings string) {
	w.Helper()
	w.send(fresh(umpire, "new "+game, "scenario mcphersons-ridge\nunion "+union+"\nconfederate "+rebel+"\nseed test\n"+settings))
	w.await(umpire, "notice")
	w.reply(umpire, "Yes", umpire, "result", union, "notice", rebel, "notice")
	w.reply(union, "join", union, "result", umpire, "notice")
	w.reply(rebel, "join", rebel, "turn", union, "notice", umpire, "notice")
}

// After Serve, nothing here reaches Adjutant but mail, by SMTP and IMAP.
func TestAClubRunFromAnInbox(t *testing.T) {
	w := newSeason(t)
	defer w.serve()()

	w.found("blitz", "deadline 1d\ngrace 0\nlate staff")
	w.pass(16*time.Hour, rebel, "notice")
	w.pass(8*time.Hour, rebel, "result", union, "turn", umpire, "result")
	w.says(union, "the staff has answered for him")
	w.reply(umpire, "pause", umpire, "notice", union, "notice", rebel, "notice")

	w.found("ridge", "deadline 3d\nlate wait")
	w.pass(2*day, rebel, "notice")
	w.pass(day, rebel, "notice")
	w.pass(day, rebel, "notice", union, "notice", umpire, "notice")
	w.says(umpire, "missed the deadline, and the game waits")

	w.reply(union, "standing fire hold", union, "notice")
	w.reply(rebel, charge, rebel, "result", union, "question", umpire, "result")
	w.says(union, "Gamble retreat")
	question := w.latest[union]
	w.reply(union, "appeal I meant to fire.", union, "notice", rebel, "notice", umpire, "notice")
	w.pass(20 * day)
	w.reply(umpire, "rollback 0 because the Union misread the rule", umpire, "notice", rebel, "turn", union, "notice")
	w.send(question.answer("Gamble retreat"))
	w.await(union, "refusal")

	w.reply(umpire, "replace confederate "+carol, umpire, "notice", union, "notice", rebel, "notice", carol, "turn")
	for w.latest[umpire].kind != "final" {
		owing := union
		if w.latest[carol].has("Confederate: your") {
			owing = carol
		}
		w.reply(owing, "auto until end", union, "", carol, "", umpire, "")
	}
	w.wantFinalAttachments(w.latest[carol])
}

func (w *season) wantFinalAttachments(final *sent) {
	files := final.Attachments[len(final.Attachments)-2:]
	film, err := gif.DecodeAll(bytes.NewReader(files[0].Data))
	if err != nil || len(film.Image) < 3 {
		w.Errorf("%s is no animation: %v", files[0].Name, err)
	}
	words := strings.Fields(final.text)
	said, err := Verify(files[1].Data, words[len(words)-1])
	if err != nil || !strings.Contains(said, "Every entry replays") {
		w.Errorf("verify: %s, %v", said, err)
	}
}

func TestMailThatCameInTimeCounts(t *testing.T) {
	w := newSeason(t)
	stop := w.serve()
	w.found("ridge", "deadline 3d\ngrace 0\nlate staff")
	w.pass(2*day, rebel, "notice")
	stop()
	w.reply(rebel, "Archer move A10.19")
	w.time.jump(day)
	defer w.serve()()
	w.await(rebel, "result", union, "turn")
	w.says(union, "Archer moves to A10.19")
}

func TestNoDeadlinePassesWhileTheMailboxCannotBeRead(t *testing.T) {
	c := newClub(t, within3d)
	c.host.IMAP = outOfOrder(t)
	c.host.clock.(*testClock).jump(30 * day)
	failures := make(logLines, 10)
	c.host.Log = failures.logger()
	c.restart()
	reader := c.newReader()
	stop := runUntilStopped(t, reader.Run, func(ctx context.Context) { c.games.KeepTime(ctx, reader.CatchUp) })
	for range 3 { // Each folder fails once, and then one fails again.
		<-failures
	}
	stop()
	c.want(c.collect())
	c.want(c.jump(0), rebel, "notice")
}

// logLines takes the warnings of a log.
type logLines chan string

func (l logLines) Write(line []byte) (int, error) {
	select {
	case l <- string(line):
	default:
	}
	return len(line), nil
}

func (l logLines) logger() *slog.Logger {
	return slog.New(slog.NewTextHandler(l, &slog.HandlerOptions{Level: slog.LevelWarn}))
}

func runUntilStopped(t *testing.T, parts ...func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	for _, part := range parts {
		running.Go(func() { part(ctx) })
	}
	return func() { cancel(); running.Wait() }
}
