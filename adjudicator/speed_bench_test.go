//go:build linux

package adjudicator

import (
	"errors"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"adjutant/adjudicator/internal/inbox"
	"adjutant/adjudicator/internal/mailout"
	"adjutant/adjudicator/internal/mapview"
	"adjutant/mailer"
	"adjutant/rules"
	"adjutant/store"
)

// A bench is a server whose mail goes by no server. Its games have no referee's seat.
type bench struct {
	*testing.B
	*server
	inbox  *inbox.Folder
	uid    uint32
	latest map[[2]string]*sent // by game and address
}

func newBench(b *testing.B) *bench {
	n := &bench{B: b, latest: map[[2]string]*sent{}}
	n.start(Host{Address: office, Data: b.TempDir()})
	b.Cleanup(func() { n.store.Close() })
	return n
}

func (n *bench) start(h Host) {
	d, err := h.open(0)
	n.must(err)
	n.server, n.inbox = d, d.newReader().Folders[0]
}

func (n *bench) must(err error) {
	if err != nil {
		n.Helper()
		n.Fatal(err)
	}
}

// unmapped does work that is not measured, and so needs no pictures.
func (n *bench) unmapped(work func()) {
	defer func(draw func(*mailout.PendingMail) ([]mapview.Picture, error)) { n.out.Draw = draw }(n.out.Draw)
	n.out.Draw = func(*mailout.PendingMail) ([]mapview.Picture, error) { return nil, nil }
	work()
}

func (n *bench) create(settings Settings) {
	settings.Union, settings.Confederate, settings.Deadline = union, rebel, "3d"
	_, err := n.newGame(settings)
	n.must(err)
	n.collect()
}

// collect empties the outbox, as the sender would.
func (n *bench) collect() (mails []*sent) {
	for {
		m, err := n.store.NextMail(0)
		if errors.Is(err, store.ErrNotFound) {
			return mails
		}
		n.must(errors.Join(err, n.games.MailSent(m), n.store.Dequeue(m.Place)))
		mails = append(mails, opened(n.B, m.To, m.Raw))
		n.latest[[2]string{m.Game, m.To}] = mails[len(mails)-1]
	}
}

// reply is a player's answer to his latest mail, which it quotes whole.
func (n *bench) reply(game, from string, lines ...string) []byte {
	raw, err := n.latest[[2]string{game, from}].answer(strings.Join(lines, "\n")).Bytes()
	n.must(err)
	return raw
}

// orders is the next mail of a game, with the lines that the staff suggests. It is nil once the game is over.
func (n *bench) orders(game string) []byte {
	s, err := n.games.Read(game)
	n.must(err)
	if s.Over() {
		return nil
	}
	side := s.Game.Waiting()[0].Side
	return n.reply(game, s.Seat(rules.Viewer(side)).Address, s.Game.Suggest(side, "staff", 1)...)
}

// A cost is time by the clock, and time on all cores.
type cost struct{ wall, cpu time.Duration }

func (c *cost) add(work func()) {
	used := func() time.Duration {
		var u syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &u) // It fails only for a bad argument.
		return time.Duration(u.Utime.Nano() + u.Stime.Nano())
	}
	began, before := time.Now(), used()
	work()
	c.wall, c.cpu = c.wall+time.Since(began), c.cpu+used()-before
}

// deliver takes a mail from its raw bytes to its commit, as the daemon does, and returns the reports.
func (n *bench) deliver(raw []byte, c *cost) []*sent {
	n.uid++
	c.add(func() {
		n.must(n.inbox.Handle(n.Context(), mailer.Arrival{UID: n.uid, Raw: raw, Received: time.Now()}))
		n.inbox.Wait()
	})
	mails := n.collect()
	if len(mails) == 0 {
		n.Fatal("a mail got no answer")
	}
	for _, m := range mails {
		if m.kind == "refusal" || m.kind == "notice" || m.has("could not be drawn") {
			n.Fatalf("orders were answered with a %s:\n%.1500s", m.kind, m.text)
		}
	}
	return mails
}

// compare reports one cost against another, each summed over so many mails.
func compare(b *testing.B, name string, c cost, baseName string, base cost, mails int) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(c.wall.Seconds()*1000/float64(mails), name+"-ms")
	b.ReportMetric(base.wall.Seconds()*1000/float64(mails), baseName+"-ms")
	b.ReportMetric(float64(c.wall)/float64(base.wall), "ratio")
	b.ReportMetric(float64(c.cpu)/float64(base.cpu), "cpu-ratio")
}

// playBoth plays a like game on two benches, turn about, so that whatever else
// the machine does falls on both alike. It returns how many mails each had.
func playBoth(benches [2]*bench, game string, costs *[2]cost) (mails int) {
	for ; ; mails++ {
		for _, i := range []int{mails % 2, 1 - mails%2} {
			raw := benches[i].orders(game)
			if raw == nil {
				return mails
			}
			benches[i].deliver(raw, &costs[i])
		}
	}
}

func (n *bench) fileSize(path string) float64 {
	info, err := os.Stat(path)
	n.must(err)
	return float64(info.Size())
}
