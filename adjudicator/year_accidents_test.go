package adjudicator

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/emersion/go-smtp"
	bolt "go.etcd.io/bbolt"
)

// An accident happens between two steps of a year, or lights the fuse to strike in the middle of one.
type accident struct {
	name   string
	happen func(*year)
}

var accidents = []accident{
	{"restarts", (*year).stop},
	{"kills", func(y *year) { y.soon(func() { y.killed = true }) }},
	{"full disks", func(y *year) {
		y.disk.fits = [][]string{nil, {"record"}, {"record", "lease", "dequeue"}}[y.IntN(3)]
		y.soon(func() { y.disk.full.Store(true) })
	}},
	{"files damaged", (*year).damage},
	{"returns to any backup", func(y *year) {
		y.stop()
		all := y.house.backups().List()
		y.restore(all[min(y.IntN(len(all)), y.IntN(len(all)))])
	}},
	{"returns to before a new game", func(y *year) {
		y.found()
		y.drain()
		y.stop()
		y.restore("")
	}},
	{"copies made", (*year).copyHouse},
	{"other copies started", func(y *year) {
		y.stop()
		y.house.Data, y.spare = y.spare, y.house.Data
	}},
	{"mailboxes rebuilt", func(y *year) { y.validity++ }},
	{"addresses that bounce", func(y *year) { y.bouncing = y.anyMember() }},
	{"refusals of the account", func(y *year) {
		y.refuse("all", &smtp.SMTPError{Code: 554, EnhancedCode: smtp.EnhancedCode{5, 2, 2}, Message: "STOREDRV.Submission.Exception:QuotaExceededException"})
	}},
	{"outages of SMTP", func(y *year) { y.refuse("all", &smtp.SMTPError{Code: 421, Message: "closing"}) }},
	{"addresses put off", func(y *year) { y.refuse(y.anyMember(), &smtp.SMTPError{Code: 451, Message: "later"}) }},
	{"addresses refused", func(y *year) {
		y.refuse(y.anyMember(), &smtp.SMTPError{Code: 550, EnhancedCode: smtp.EnhancedCode{5, 1, 1}, Message: "no such user"})
	}},
}

// mishap may mend the disk or the post, and may bring the next accident. They come from a shuffled deck, so that a short year has them all.
func (y *year) mishap() {
	if y.IntN(4) == 0 {
		y.mendPost()
	}
	if y.IntN(4) == 0 {
		y.disk.full.Store(false)
	}
	if y.IntN(4) != 0 {
		return
	}
	if len(y.deck) == 0 {
		y.deck = y.Perm(len(accidents))
	}
	next := accidents[y.deck[0]]
	y.deck = y.deck[1:]
	y.counts["accident: "+next.name]++
	y.Log(y.games.Now().Format(time.Stamp), next.name)
	next.happen(y)
}

// soon has something happen before one of the daemon's next reads, writes or sends.
func (y *year) soon(blow func()) { y.fuse, y.blow = 1+y.IntN(12), blow }

func (y *year) mendDisk() {
	y.fuse, y.killed = 0, y.killed && y.server != nil
	y.disk.full.Store(false)
}

func (y *year) refuse(whom string, reply *smtp.SMTPError) {
	y.smtp.mu.Lock()
	defer y.smtp.mu.Unlock()
	y.smtp.refusals = map[string]*smtp.SMTPError{whom: reply}
}

func (y *year) mendPost() {
	y.smtp.mu.Lock()
	defer y.smtp.mu.Unlock()
	y.smtp.refusals, y.bouncing = nil, ""
}

// damage blanks pages of the database, or cuts it short. Which page holds what varies from run to run,
// so a small year, which must be the same each time, loses only pages that are chosen by what they hold.
// The loss of one page leaves it known who plays what; greater damage need not.
func (y *year) damage() {
	y.stop()
	path := y.house.database()
	file, err := os.ReadFile(path)
	y.must(nil, err)
	size := os.Getpagesize()
	pages, kinds := len(file)/size, 4
	if *yearSize > smallYear {
		kinds = 8
	}
	blank := func(page int) { clear(file[page*size:][:size]) }
	switch y.IntN(kinds) {
	case 0, 1:
		blank(y.firstPageOf(path, "games", fmt.Sprintf("game%03d", y.IntN(len(y.ledger.games))), "papers"))
	case 2, 3:
		blank(y.firstPageOf(path, []string{"games", "outbox", "inbox", "notes", "tickets", "files"}[y.IntN(6)]))
	case 4:
		file = file[:y.IntN(pages)*size]
		delete(y.holdings, path)
	case 5:
		blank(y.IntN(2)) // one of the two headers
	default:
		for range 1 + y.IntN(32) {
			blank(y.IntN(pages))
		}
		delete(y.holdings, path)
	}
	y.must(nil, os.WriteFile(path, file, 0o600))
}

// firstPageOf returns the page on which a bucket begins, or else that of the nearest bucket above it that has one.
func (c *club) firstPageOf(database string, path ...string) (page int) {
	db, err := bolt.Open(database, 0o600, &bolt.Options{ReadOnly: true})
	c.must(nil, err)
	c.must(nil, errors.Join(db.View(func(tx *bolt.Tx) error {
		for b := tx.Cursor().Bucket(); b != nil; b, path = b.Bucket([]byte(path[0])), path[1:] {
			if page = cmp.Or(int(b.Root()), page); len(path) == 0 {
				break
			}
		}
		return nil
	}), db.Close()))
	return page
}

// copyHouse copies the running daemon's database to a second data folder.
func (y *year) copyHouse() {
	other := Host{Data: y.TempDir()}
	file, err := os.ReadFile(y.house.database())
	y.must(nil, errors.Join(err, os.WriteFile(other.database(), file, 0o600)))
	y.spare = other.Data
	y.noteHolding(other.database())
}
