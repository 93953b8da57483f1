//go:build linux

package adjudicator

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"path/filepath"
	"testing"

	bolt "go.etcd.io/bbolt"

	"adjutant/rules"
)

// BenchmarkMail plays whole games by mail, with the staff's orders as the
// players' own, and sets each mail beside its floor. A game's last mail, with
// its film and its journal, is reported apart, and so is the disk that it has used.
func BenchmarkMail(b *testing.B) {
	for _, test := range []struct {
		scenario string
		games    int
	}{{ridge, 5}, {"gettysburg", 1}} {
		b.Run(test.scenario, func(b *testing.B) {
			n, f := newBench(b), newFloor(b)
			var whole, least, last cost
			mails := 0
			for i := range test.games * b.N {
				game := fmt.Sprint("game-", i)
				n.create(Settings{Game: game, Scenario: test.scenario, Seed: game})
				for raw := n.orders(game); raw != nil; raw = n.orders(game) {
					with := whole
					reports := n.deliver(raw, &with)
					if reports[0].kind == "final" {
						last.wall += with.wall - whole.wall
						continue
					}
					whole, mails = with, mails+1
					f.measure(n, reports, &least)
				}
			}
			compare(b, "mail", whole, "floor", least, mails)
			b.ReportMetric(last.wall.Seconds()*1000/float64(test.games*b.N), "last-mail-ms")
			n.weigh("game-0")
		})
	}
}

// weigh reports the disk that a finished game takes: in the database, as an archive, and what is left of it then.
func (n *bench) weigh(game string) {
	stored := func() (bytes float64) {
		n.must(n.store.Close())
		defer n.start(n.host)
		db, err := bolt.Open(n.host.database(), 0o600, nil)
		n.must(err)
		n.must(errors.Join(db.View(func(tx *bolt.Tx) error {
			stats := tx.Bucket([]byte("games")).Bucket([]byte(game)).Stats()
			bytes = float64(stats.BranchAlloc + stats.LeafAlloc)
			return nil
		}), db.Close()))
		return bytes
	}
	n.ReportMetric(stored()/1e6, "game-MB")
	file, revision, err := n.games.Pack(game)
	n.must(err)
	_, err = n.removeArchived(game, revision, "game.zip")
	n.must(err)
	n.ReportMetric(float64(len(file))/1e6, "archive-MB")
	n.ReportMetric(stored()/1e6, "left-MB")
}

// A floor does the least that a mail could cost: one synced commit of 1 KB,
// and the encoding of its pictures, one after another, with a warm compressor.
type floor struct {
	db     *bolt.DB
	buffer *png.EncoderBuffer
	out    bytes.Buffer
}

func (f *floor) Get() *png.EncoderBuffer       { return f.buffer }
func (f *floor) Put(buffer *png.EncoderBuffer) { f.buffer = buffer }

func newFloor(b *testing.B) *floor {
	db, err := bolt.Open(filepath.Join(b.TempDir(), "floor.db"), 0o600, nil)
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { db.Close() })
	return &floor{db: db}
}

func (f *floor) measure(n *bench, reports []*sent, c *cost) {
	encoder := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: f}
	for _, m := range reports {
		if len(m.Attachments) == 0 || m.Attachments[0].Type != "image/png" {
			n.Fatalf("the %s to %s has no map", m.kind, m.to)
		}
		for _, file := range m.Attachments {
			if file.Type == "image/png" {
				picture, err := png.Decode(bytes.NewReader(file.Data))
				n.must(err)
				f.out.Reset()
				c.add(func() { n.must(encoder.Encode(&f.out, picture)) })
			}
		}
	}
	c.add(func() {
		n.must(f.db.Update(func(tx *bolt.Tx) error {
			bucket, err := tx.CreateBucketIfNotExists([]byte("floor"))
			if err != nil {
				return err
			}
			return bucket.Put([]byte("key"), make([]byte, 1024))
		}))
	})
}

// BenchmarkLetter plays like games turn about: one by letters in English, and one by bare orders in the strict form.
func BenchmarkLetter(b *testing.B) {
	benches := [2]*bench{newBench(b), newBench(b)}
	var costs [2]cost
	mails := 0
	for i := range 1 + 8*b.N {
		game := fmt.Sprint("game-", i)
		for _, n := range benches {
			n.create(Settings{Game: game, Scenario: ridge, Seed: game})
		}
		for ; benches[1].orders(game) != nil; mails++ {
			raw := [2][]byte{benches[0].letter(game), benches[1].orders(game)}
			for _, at := range []int{mails % 2, 1 - mails%2} {
				benches[at].deliver(raw[at], &costs[at])
			}
		}
		if i == 0 { // it has filled the caches
			costs, mails = [2]cost{}, 0
		}
	}
	compare(b, "letter", costs[0], "bare", costs[1], mails)
}

// letter is the next mail of a game, with the staff's orders put as requests, amid talk.
func (n *bench) letter(game string) []byte {
	s, err := n.games.Read(game)
	n.must(err)
	side := s.Game.Waiting()[0].Side
	lines := []string{"Hi Tom,", "", "Sorry for the delay, I had to move house. That was quite a volley last turn!", ""}
	for _, line := range s.Game.Suggest(side, "staff", 1) {
		request := "Could you have " + line + ", please?"
		if read := s.Game.Check(side, []string{request}).Lines; read[0].Reading == line && read[0].Refusal == nil {
			line = request
		}
		lines = append(lines, line)
	}
	return n.reply(game, s.Seat(rules.Viewer(side)).Address, append(lines, "", "Best wishes,", "Ann")...)
}
