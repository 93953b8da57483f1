package adjudicator

import (
	"cmp"
	"context"
	"errors"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"adjutant/adjudicator/internal/mailout"
	"adjutant/adjudicator/internal/mapview"
	"adjutant/mailer"
	"adjutant/mailer/sandbox"
	"adjutant/store"
)

// patience is how long a test waits for what must come. It allows for the race detector on a crowded machine.
const patience = 3 * time.Minute

// A town is a host, a post office and the mailboxes of four people.
type town struct {
	*testing.T
	Host
	post  *sandbox.PostOffice
	boxes map[string]chan []byte
}

func newTown(t *testing.T) *town {
	t.Parallel()
	post, err := sandbox.Start()
	if err != nil {
		t.Fatal(err)
	}
	// The folder's name is too long for a socket's address.
	host := Host{Address: office, Hosts: []string{umpire}, Data: filepath.Join(t.TempDir(), strings.Repeat("long", 30))}
	host.IMAP, host.SMTP = post.IMAP(office), post.SMTP(office)
	// Drawing takes most of the time, so only TestMailboxToMailbox has real maps.
	host.draw = func(*mailout.PendingMail) ([]mapview.Picture, error) {
		return []mapview.Picture{{Name: "map.png"}}, nil
	}
	w := &town{t, host, post, map[string]chan []byte{}}
	var watchers sync.WaitGroup
	t.Cleanup(func() { watchers.Wait(); post.Close() })
	for _, address := range []string{union, rebel, umpire, carol} {
		box := make(chan []byte, 100)
		w.boxes[address] = box
		inbox := mailer.Inbox{
			Account: post.IMAP(address),
			Resume:  func(uint32) (uint32, error) { return 0, nil },
			Handle:  func(a mailer.Arrival) error { box <- a.Raw; return nil },
		}
		watchers.Go(func() { _ = inbox.Watch(t.Context()) })
	}
	return w
}

func (w *town) serve() (stop func()) {
	ctx, cancel := context.WithCancel(w.Context())
	done := make(chan error)
	go func() { done <- w.Serve(ctx) }()
	return func() {
		cancel()
		if err := <-done; err != nil {
			w.Error(err)
		}
	}
}

// next returns a person's next mail, of any kind if none is named.
func (w *town) next(to, kind string) *sent {
	w.Helper()
	select {
	case raw := <-w.boxes[to]:
		m := opened(w.T, to, raw)
		if kind = cmp.Or(kind, m.kind); m.kind != kind {
			w.Fatalf("%s got a %s, want a %s:\n%s", to, m.kind, kind, m.text)
		}
		if kind != "notice" && kind != "refusal" && (len(m.Attachments) == 0 || m.Attachments[0].Type != "image/png") {
			w.Errorf("the %s to %s has no map", kind, to)
		}
		return m
	case <-time.After(patience):
		w.Fatalf("%s got no %s", to, kind)
		return nil
	}
}

func (w *town) send(out mailer.Outgoing) {
	w.Helper()
	sender := mailer.NewSender(w.post.SMTP(out.From), out.From)
	defer sender.Close()
	raw, err := out.Bytes()
	if err = errors.Join(err, sender.Send(w.Context(), office, raw)); err != nil {
		w.Fatal(err)
	}
}

func (w *town) create(game string) string {
	w.Helper()
	said, err := w.NewGame(Settings{Game: game, Scenario: "mcphersons-ridge", Union: union, Confederate: rebel, Seed: "test"})
	if err != nil {
		w.Fatal(err)
	}
	return said
}

func TestMailboxToMailbox(t *testing.T) {
	w := newTown(t)
	w.draw = mailout.DrawMaps
	if said := w.create("ridge"); !strings.Contains(said, "when `adjutant serve` runs") {
		t.Errorf("with no daemon, new said: %s", said)
	}
	if _, err := w.Referee("ridge", holdFire); err != nil {
		t.Fatal(err)
	}
	stop := w.serve()
	w.next(union, "result")
	w.next(union, "notice")
	orders := w.next(rebel, "turn").answer(charge)
	w.next(rebel, "notice")
	w.send(orders)
	w.send(orders)
	w.next(rebel, "result")
	question := w.next(union, "question")
	if info, err := os.Stat(string(w.control())); err != nil || info.Mode().Perm() != 0o700 {
		t.Errorf("the socket's folder: %v, %v", info, err)
	}
	stop()

	w.send(question.answer("Gamble retreat"))
	defer w.serve()()
	w.next(union, "turn")
	w.next(rebel, "result")
	if _, err := w.Referee("Ridge", "end draw"); err != nil {
		t.Fatal(err)
	}
	w.next(rebel, "final")
	if status, err := w.Status("ridge"); err != nil || status.Entry != 4 || status.Winner != "draw" {
		t.Errorf("status: %+v, %v", status, err)
	}
}

func TestDaemonWaitsForACommandButNotForADaemon(t *testing.T) {
	w := newTown(t)
	w.create("ridge")
	command, err := w.open(0)
	if err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(300*time.Millisecond, func() { command.store.Close() })
	defer w.serve()()
	w.next(rebel, "turn")
	if err := w.Serve(t.Context()); err == nil || !strings.Contains(err.Error(), "another Adjutant is serving") {
		t.Errorf("a second daemon: %v", err)
	}
}

// The mails of one game take effect in their order, even when they come all at once.
func TestBacklogKeepsItsOrder(t *testing.T) {
	w := newTown(t)
	w.create("a")
	w.create("b")
	d, err := w.open(0)
	if err != nil {
		t.Fatal(err)
	}
	for place := uint64(0); ; {
		m, err := d.store.NextMail(place)
		if err != nil {
			break
		}
		if place = m.Place; d.store.Dequeue(place) == nil && m.To == rebel {
			prompt := opened(t, rebel, m.Raw)
			for _, typed := range []string{"Archer move A30.19\nDavis move A11.22", "clear Davis\nArcher move A11.19\ncheck", "go"} {
				w.send(prompt.answer(typed))
			}
		}
	}
	d.store.Close()
	defer w.serve()()
	w.next(union, "turn")
	w.next(union, "turn")
	for _, game := range []string{"a", "b"} {
		if said, err := w.Referee(game, "show 1"); err != nil || strings.Count(said, "Order: ") != 1 || !strings.Contains(said, "Order: Archer move A11.19") {
			t.Errorf("game %s: %s, %v", game, said, err)
		}
	}
}

func TestMailBegunThreeTimesIsSetAside(t *testing.T) {
	c := newClub(t)
	in := c.newReader().Folders[0]
	arrival := mailer.Arrival{Validity: 1, UID: 7, Raw: c.raw(c.latest[rebel].answer("pass"))}
	for range 3 {
		_, _, err := c.store.Begin(office+"/INBOX/1", 7)
		c.must(nil, err)
	}
	c.must(nil, in.Handle(t.Context(), arrival))
	c.want(c.collect(), rebel, "notice", umpire, "notice")
	c.wantEntry(0)
	if low, err := in.Resume(1); low != 7 || err != nil {
		t.Errorf("the inbox is done up to %d, %v", low, err)
	}
	c.reply(umpire, "retry")
	c.wantEntry(1)
}

// An address that the server refuses must not hold up the mail behind it.
func TestOutboxPassesARefusedMail(t *testing.T) {
	w := newTown(t)
	_, err := w.NewGame(Settings{Game: "ridge", Scenario: "mcphersons-ridge", Union: "nobody@elsewhere.example.test", Confederate: rebel})
	if err != nil {
		t.Fatal(err)
	}
	stop := w.serve()
	w.next(rebel, "turn")
	w.next(umpire, "result")
	notice := w.next(umpire, "notice")
	stop()
	if !notice.has("nobody@elsewhere.example.test") {
		t.Errorf("the referee was told:\n%s", notice.text)
	}
}

// outOfOrder is a server that hangs up on every caller. A port that had merely been closed could pass to another test.
func outOfOrder(t *testing.T) mailer.Account {
	port, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { port.Close() })
	go func() {
		for conn, err := port.Accept(); err == nil; conn, err = port.Accept() {
			conn.Close()
		}
	}()
	password := func(context.Context) (string, error) { return "", nil }
	return mailer.Account{Server: port.Addr().String(), Security: "none", User: office, Password: password}
}

func TestOutboxKeepsMailWhileTheServerIsDown(t *testing.T) {
	w := newTown(t)
	w.create("ridge")
	d, err := w.open(0)
	if err != nil {
		t.Fatal(err)
	}
	defer d.store.Close()
	if d.newWorker(mailer.NewSender(outOfOrder(t), office)).Drain(t.Context()) == nil {
		t.Error("mail went to a server that is down")
	}
	sender := mailer.NewSender(w.post.SMTP(office), office)
	defer sender.Close()
	if err := d.newWorker(sender).Drain(t.Context()); err != nil {
		t.Fatal(err)
	}
	w.next(union, "result")
	if _, err := d.store.NextMail(0); !errors.Is(err, store.ErrNotFound) {
		t.Errorf("the outbox is not empty: %v", err)
	}
}
