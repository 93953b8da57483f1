package adjudicator

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"testing/cryptotest"
	"time"

	"adjutant/adjudicator/internal/lease"
	"adjutant/adjudicator/internal/outbox"
	"adjutant/mailer"
	"adjutant/mailer/sandbox"
	"adjutant/store"
)

const smallYear = 3

var (
	years    = flag.Uint64("years", 1, "how many clubs' years of accidents to simulate, each with the next seed")
	yearSeed = flag.Uint64("year-seed", 1, "the seed of the first")
	yearSize = flag.Int("year-games", smallYear, "how many games each club begins")
)

// A year is a club to which accidents happen. The daemon's parts, the people and the accidents take their steps
// one at a time, in an order that the seed decides. The club's server is nil while the daemon is down.
type year struct {
	*club
	*rand.Rand
	people
	ledger   *ledger
	counts   map[string]int
	verified map[string]bool    // by head
	holdings map[string]holding // by the path of a database or a backup, unless that is wrecked

	house     Host   // what the daemon is started with
	spare     string // a second data folder
	smtp      *provider
	bouncing  string   // the address whose mail comes back
	mailbox   [][]byte // the office's
	validity  uint32
	disk      disk
	deck      []int  // the accidents to come
	fuse      int    // counts the daemon's steps down
	blow      func() // and is then called
	killed    bool
	fatal     error // what has stopped the daemon for good
	caughtUp  bool  // it has read the mailbox to its end since its start
	worker    *outbox.Worker
	hangUp    func()
	interrupt func() // ends the wait for a write to succeed
}

func TestYearOfAccidents(t *testing.T) {
	counts := map[string]int{}
	for seed := *yearSeed; seed < *yearSeed+*years; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			y := newYear(t, seed, counts)
			y.play(*yearSize)
			y.ledger.audit(y.house.Data, y.journals())
		})
	}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		t.Logf("%7d  %s", counts[name], name)
	}
	if *yearSeed == 1 && min(counts[undone], counts[mourned]) == 0 {
		t.Error("no accident has undone an entry, or none has lost a game, so nothing has been shown")
	}
}

func newYear(t *testing.T, seed uint64, counts map[string]int) *year {
	cryptotest.SetGlobalRandom(t, seed) // for tickets, salts and the dice
	post, err := sandbox.Start()        // It holds the folder by which a second daemon is noticed.
	y := &year{
		club: &club{T: t}, Rand: rand.New(rand.NewPCG(seed, 0)), people: newPeople(), counts: counts,
		ledger:   &ledger{fail: t.Errorf, counts: counts, games: map[string]*account{}, seen: map[string]bool{}},
		verified: map[string]bool{}, holdings: map[string]holding{}, smtp: &provider{}, validity: 1, interrupt: func() {},
	}
	y.must(nil, err)
	t.Cleanup(post.Close)
	y.house = Host{
		Address: office, Hosts: []string{umpire}, Data: t.TempDir(), Backups: t.TempDir(),
		IMAP: post.IMAP(office), SMTP: y.listen(y.smtp), clock: &testClock{}, fault: y.fault,
	}
	t.Cleanup(y.stop)
	return y
}

// play begins the games one by one among accidents, and then lets them finish in peace.
func (y *year) play(games int) {
	const mostInPeace = 600
	y.boot()
	y.found()
	y.keepTime()
	y.copyHouse()
	for round := 0; round < 16+4*games || len(y.deck) > 0; round++ {
		if len(y.ledger.games) < min(games, 2+round/4) {
			y.found()
		}
		y.round(y.mishap, y.mishap)
	}
	y.mendDisk()
	y.mendPost()
	for range mostInPeace {
		if y.round(); y.finished() {
			return
		}
	}
	all, err := y.allStatuses()
	y.Fatalf("the games do not end: %+v, %v", slices.DeleteFunc(all, func(s Status) bool { return s.Over }), err)
}

// round lets everybody and everything take a step, in any order.
func (y *year) round(more ...func()) {
	steps := slices.Concat(more, []func(){y.fetch, y.drain, y.keepTime, y.playersAnswer, y.hostLooks})
	y.Shuffle(len(steps), func(i, j int) { steps[i], steps[j] = steps[j], steps[i] })
	for _, step := range steps {
		if y.boot(); y.server != nil {
			step()
		}
		if y.killed || y.fatal != nil {
			y.stop()
		}
		if y.server == nil && y.IntN(2) == 0 {
			y.mendDisk() // A restored daemon cannot start without room.
		}
	}
	y.boot()
}

func (y *year) finished() bool {
	y.fetch()
	all, err := y.allStatuses()
	_, empty := y.store.NextMail(0)
	return err == nil && errors.Is(empty, store.ErrNotFound) && !slices.ContainsFunc(all, func(s Status) bool { return !s.Over })
}

// journals exports every game, shows it to the ledger, and verifies it if it is over.
func (y *year) journals() map[string]exported {
	all, err := y.allStatuses()
	y.must(nil, err)
	journals := map[string]exported{}
	for _, s := range all {
		var journal exported
		file, err := y.exportGame(s.Game)
		y.must(nil, cmp.Or(err, json.Unmarshal(file, &journal)))
		if s.Over && !y.verified[s.Head] {
			y.must(Verify(file, s.Head))
			y.verified[s.Head] = true
		}
		y.ledger.found(s, journal, y.games.Now())
		delete(y.ledger.games[s.Game].traced, y.house.Data)
		journals[s.Game] = journal
	}
	return journals
}

func (y *year) fault(step string) error {
	if y.fuse--; y.fuse == 0 {
		y.blow()
	}
	err := y.disk.fault(step)
	if y.killed && step != "read" {
		err = syscall.EINTR
	}
	if err != nil {
		y.interrupt()
	}
	return err
}

// boot starts the daemon if it is down, as Host.serve does. The host sees to whatever has stopped it.
func (y *year) boot() {
	for tries := 0; y.server == nil; tries++ {
		if tries > 5 {
			y.Fatal("the daemon cannot be started: ", y.fatal)
		}
		y.hostRepairs()
		y.killed, y.caughtUp = false, false
		if err := y.tryStart(y.house); errors.Is(err, syscall.ENOSPC) || y.killed && err != nil {
			return
		} else if y.fatal = err; err != nil {
			continue
		}
		fail := func(err error) { y.fatal = cmp.Or(y.fatal, err) }
		y.store.OnDamage(fail)
		held, sender := y.takeLease(y.Context(), fail), mailer.NewSender(y.house.SMTP, office)
		y.worker, y.hangUp = y.newWorker(sender), func() { held.Close(); sender.Close() }
		y.worker.Ready = held.Cover
		if y.fatal == nil {
			y.journals()
			y.house.clock.(*testClock).jump(time.Minute) // So a mail's date shows whether this daemon wrote it.
		} else {
			y.stop()
		}
	}
}

func (y *year) stop() {
	if y.server != nil {
		y.hangUp()
		y.noteHolding(y.house.database())
		y.must(nil, y.store.Close())
		y.server = nil
	}
}

// noteHolding notes that a file has the games of the running daemon.
func (y *year) noteHolding(path string) {
	games, _ := y.store.Games() // A store that has met damage lists none.
	y.holdings[path] = holding{y.ledger.tick(), games}
}

// allow fails the test for an error that no accident explains.
func (y *year) allow(err error) {
	y.Helper()
	if !errors.Is(err, syscall.ENOSPC) && !y.killed && y.fatal == nil {
		y.must(nil, err)
	}
}

// fetch hands the daemon all the mail that it has not finished.
func (y *year) fetch() {
	ctx, cancel := context.WithCancel(y.Context())
	defer cancel()
	y.interrupt = cancel
	reader := y.newReader()
	folder := reader.Folders[0]
	uid, err := folder.Resume(y.validity)
	for ; err == nil && int(uid) < len(y.mailbox); uid++ {
		err = folder.Handle(ctx, mailer.Arrival{Validity: y.validity, UID: uid + 1, Raw: y.mailbox[uid], Received: y.games.Now()})
		folder.Wait()
		err = cmp.Or(err, context.Cause(ctx))
	}
	if err == nil {
		err = reader.CaughtUp()
	}
	if y.caughtUp = y.caughtUp || err == nil; ctx.Err() == nil {
		y.allow(err)
	}
}

// drain empties the outbox as far as the provider lets it, and takes the mail to its readers.
func (y *year) drain() {
	err := y.worker.Drain(y.Context())
	y.smtp.mu.Lock()
	taken, rejected, refusing := y.smtp.taken, y.smtp.rejected, y.smtp.refusals != nil
	y.smtp.taken, y.smtp.rejected = nil, nil
	y.smtp.mu.Unlock()
	if !refusing {
		y.allow(err)
	}
	for i, mail := range slices.Concat(taken, rejected) {
		m := opened(y.T, mail[0], []byte(mail[1]))
		switch isNew := y.ledger.told(m); {
		case i >= len(taken):
			y.counts["mails refused for good"]++
		case m.to == y.bouncing:
			y.counts["mails bounced"]++
			y.mailbox = append(y.mailbox, bounce(m.to, "Message-ID: <"+m.ID+">"))
		case isNew:
			y.read(m)
		}
	}
}

// keepTime lets some hours go by, with their deadlines and the daily backup.
func (y *year) keepTime() {
	y.house.clock.(*testClock).jump(time.Duration(1+y.IntN(10)) * time.Hour)
	now := y.games.Now()
	if y.house.backups().Due(now) {
		err := y.backUpIfDue(now)
		y.counts[map[bool]string{true: "backups", false: "backups that failed"}[err == nil]]++
		if y.allow(err); err == nil {
			y.noteHolding(y.house.backups().List()[0])
		}
	}
	if alarms, err := y.store.Alarms(100); err == nil && y.caughtUp {
		y.allow(y.games.Tick(y.Context(), alarms, now))
	}
}

// hostRepairs does what docs/operating.md tells a host whose daemon has stopped for good.
func (y *year) hostRepairs() {
	cause := y.fatal
	switch y.fatal = nil; {
	case cause == nil:
	case errors.Is(cause, lease.ErrLost):
		if y.counts["copies that stopped themselves"]++; y.IntN(3) == 0 {
			y.restore(y.house.database())
		} else {
			y.house.Data, y.spare = y.spare, y.house.Data
		}
	case !errors.Is(cause, store.ErrDamaged):
		y.Fatal("the daemon has stopped: ", cause)
	case y.IntN(4) == 0 || !y.salvage():
		y.restore("")
	}
}

func (y *year) restore(path string) {
	y.counts["restores"]++
	shell := y.house
	shell.fault = nil // The disk may be full again by the time that the daemon starts.
	said, err := shell.Restore(path)
	y.must(nil, err)
	y.repaired(said)
}

func (y *year) salvage() (saved bool) {
	y.mendDisk()
	said, err := y.house.Salvage("")
	if err == nil {
		y.counts["salvages"]++
		y.repaired(said)
		for game := range y.ledger.games {
			y.toSee[game] = true // Mail may have been lost with the outbox.
		}
	}
	return err == nil
}

func (y *year) repaired(said string) {
	y.Log(said)
	y.ledger.shellSaid(said)
	files := []holding{y.holdings[y.house.database()]}
	for _, path := range y.house.backups().List() {
		files = append(files, y.holdings[path])
	}
	y.ledger.repairing(y.house.Data, files)
	delete(y.holdings, y.house.database())
	old, err := filepath.Glob(y.house.database() + ".replaced-*")
	for _, path := range old {
		err = errors.Join(err, os.Remove(path))
	}
	y.must(nil, err)
}
