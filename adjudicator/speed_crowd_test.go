//go:build linux

package adjudicator

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"
	"golang.org/x/sys/unix"

	"adjutant/adjudicator/internal/backups"
	"adjutant/adjudicator/internal/ticket"
	"adjutant/mailer/sandbox"
	"adjutant/store"
)

const ridge = "mcphersons-ridge"

// BenchmarkOpenGames plays the same games on a host with 10,000 others open, and on one with 10.
func BenchmarkOpenGames(b *testing.B) {
	many, few := newBench(b), newBench(b)
	many.crowd(10_000)
	few.crowd(10)
	costs, mails := compareHosts(many, few)
	compare(b, "many", costs[0], "few", costs[1], mails)
	b.ReportMetric(many.fileSize(many.host.database())/1e6, "database-MB")

	// Were the daemon killed now, it would leave this.
	killed := many.host
	killed.Data = b.TempDir()
	left, err := backups.Copy(many.host.database(), killed.Data)
	many.must(errors.Join(err, os.Rename(left, killed.database()), many.store.Close()))
	start, heap := many.restart(many.host)
	b.ReportMetric(start.Seconds()*1000, "start-ms")
	b.ReportMetric(heap/1e6, "idle-heap-MB")
	start, _ = many.restart(killed)
	b.ReportMetric(start.Seconds()*1000, "start-after-kill-ms")

	// And this, were it busy and much of the database free: a last commit with no list of free pages.
	db, err := bolt.Open(killed.database(), 0o600, &bolt.Options{NoFreelistSync: true})
	many.must(err)
	many.must(errors.Join(db.Update(func(*bolt.Tx) error { return nil }), db.Close()))
	start, _ = many.restart(killed)
	b.ReportMetric(start.Seconds()*1000, "start-unlisted-ms")
}

// compareHosts plays four like games on each of two hosts, after one that fills the caches.
func compareHosts(a, b *bench) (costs [2]cost, mails int) {
	for i := range 5 {
		game := fmt.Sprintf("game-%d-played", 2000*i)
		a.create(Settings{Game: game, Scenario: ridge, Seed: "test"})
		b.create(Settings{Game: game, Scenario: ridge, Seed: "test"})
		if mails += playBoth([2]*bench{a, b}, game, &costs); i == 0 {
			costs, mails = [2]cost{}, 0
		}
	}
	return costs, mails
}

// crowd fills the database with copies of a game in its second turn, each with
// its own name, people, tickets and deadline. To play them would take an hour.
func (n *bench) crowd(games int) {
	n.unmapped(func() {
		n.create(Settings{Game: "model", Scenario: ridge, Seed: "test"})
		for range 2 {
			n.deliver(n.orders("model"), new(cost))
		}
	})
	tx, err := n.games.ReadRecord("model")
	n.must(errors.Join(err, n.store.Close()))
	model := tx.Match
	db, err := bolt.Open(n.host.database(), 0o600, nil)
	n.must(err)
	for first := 1; first < games; first += 500 {
		n.must(db.Update(func(tx *bolt.Tx) (err error) {
			all := tx.Bucket([]byte("games"))
			for i := first; i < min(first+500, games) && err == nil; i++ {
				err = copyBucket(all, fmt.Appendf(nil, "game-%d", i), all.Bucket([]byte("model")))
			}
			return err
		}))
	}
	n.must(db.Close())
	n.start(n.host)
	for i := 1; i < games; i++ {
		model.Setup.Game = fmt.Sprint("game-", i)
		c := store.Change{Game: model.Setup.Game, Revision: tx.Change.Revision, Alarm: time.Now().Add(time.Hour + time.Duration(i)*time.Minute)}
		for _, st := range model.Seats {
			st.Address = fmt.Sprintf("%s-%d@example.test", st.Name, i)
			c.Members, c.Tickets = append(c.Members, st.Address), append(c.Tickets, ticket.New(), ticket.New(), ticket.New())
		}
		c.Record, err = json.Marshal(model.Record)
		n.must(errors.Join(err, n.store.Commit(c)))
	}
	if alarms, err := n.store.Alarms(games + 1); len(alarms) != games {
		n.Fatalf("%d games have a deadline, want %d: %v", len(alarms), games, err)
	}
}

// copyBucket copies all of a game but its place in the index of alarms.
func copyBucket(parent *bolt.Bucket, name []byte, from *bolt.Bucket) error {
	to, err := parent.CreateBucket(name)
	if err != nil {
		return err
	}
	return errors.Join(to.SetSequence(from.Sequence()), from.ForEach(func(key, value []byte) error {
		switch {
		case value == nil:
			return copyBucket(to, key, from.Bucket(key))
		case string(key) == "alarm":
			return nil
		}
		return to.Put(key, value)
	}))
}

// restart times a daemon from nothing of its database in memory until it
// watches its mailbox. The heap is then this whole process's, with its caches as play has left them.
func (n *bench) restart(h Host) (start time.Duration, heap float64) {
	post, err := sandbox.Start()
	n.must(err)
	defer post.Close()
	f, err := os.Open(h.database())
	n.must(err)
	n.must(errors.Join(f.Sync(), unix.Fadvise(int(f.Fd()), 0, 0, unix.FADV_DONTNEED), f.Close()))
	began := time.Now()
	defer n.serve(h, post, "watching the mailbox", 1)()
	start = time.Since(began)
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return start, float64(memory.HeapAlloc)
}
