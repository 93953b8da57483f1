//go:build postoffice && soak

package main

import (
	"context"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"adjutant/cmd/adjutant/internal/player"
	"adjutant/store"
)

const (
	soakScenario = "july-1"
	soakKills    = 100
	soakOutages  = 5
)

// gameSpecific matches what differs between two runs of one game: names, tickets and salted hashes.
var gameSpecific = regexp.MustCompile(`calm|wild|\b[A-Z2-9]{13}\b|\b[0-9a-f]{64}\b`)

// A playedGame holds the results of one game.
type playedGame struct {
	written int
	mails   map[string][]string // what each seat got
}

// play has both sides check their staff's orders and then run them, to the end of the game.
func play(ctx context.Context, host installation, table *player.Table, game string, writing func(*player.Seat, []byte, int)) playedGame {
	p := playedGame{mails: map[string][]string{}}
	table.OnMail = func(seat *player.Seat, sent bool, raw []byte) error {
		if sent {
			p.written++
			writing(seat, raw, p.written)
		} else {
			p.mails[seat.Name] = append(p.mails[seat.Name], seat.Latest.Kind+"\n"+gameSpecific.ReplaceAllString(seat.Latest.Plain, ""))
		}
		return nil
	}
	host.newGame(game, soakScenario)
	err := table.AwaitOpening(ctx)
	for err == nil && table.Seats[0].Latest.Kind != "final" {
		next := slices.IndexFunc(table.Seats, func(s *player.Seat) bool { return s.Latest.Kind == "turn" || s.Latest.Kind == "question" })
		if err = table.Reply(ctx, table.Seats[next], "auto\ncheck"); err == nil {
			err = table.Reply(ctx, table.Seats[next], "go")
		}
	}
	if err != nil {
		host.t.Fatalf("%s, after %d mails: %v", game, p.written, err)
	}
	return p
}

// A daemonKiller starts the daemon and kills it, over and over.
type daemonKiller struct {
	host            installation
	due             atomic.Int64 // how many kills there should have been by now
	kills, inFlight int
	log             strings.Builder
}

// unfinished is how many mails a daemon has fetched and not committed.
func unfinished(d *daemon) int {
	return d.count("mail fetched") - d.count("mail handled") - d.count("mail needs no answer")
}

func (r *daemonKiller) run(done <-chan struct{}) {
	for owed := 0; ; {
		d := r.host.start()
		// A mail that is begun three times is set aside, so one that has been cut short may finish.
		alive := eventually(done, func() bool {
			return d.count("mail handled") >= owed && (r.kills < int(r.due.Load()) || 2*r.inFlight < int(r.due.Load()))
		})
		delay := rand.N(time.Second)
		if fetched := d.count("mail fetched"); alive && 2*r.inFlight <= r.kills {
			alive = eventually(done, func() bool { return d.count("mail fetched") > fetched })
			delay = rand.N(150 * time.Millisecond)
		}
		if !alive {
			r.log.WriteString(d.logged())
			return
		}
		time.Sleep(delay)
		d.kill()
		r.log.WriteString(d.logged() + "-- killed --\n")
		if r.kills, owed = r.kills+1, unfinished(d); owed > 0 || r.unsent() > 0 {
			r.inFlight++
		}
	}
}

func (r *daemonKiller) unsent() int {
	db, err := store.Open(filepath.Join(r.host.dir, "adjutant-data", "adjutant.db"), time.Minute)
	if err != nil {
		panic(err)
	}
	defer db.Close()
	n, _ := db.Waiting()
	return n
}

// TestSoak plays one game twice through Postfix and Dovecot. The first run is undisturbed. In the second the daemon is
// killed, the servers are stopped and each of the players' mails is delivered twice.
func TestSoak(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 25*time.Minute)
	defer cancel()
	po := newPostOffice(t)
	host, table := install(t), realTable(t)
	position := func(game string) string {
		return gameSpecific.ReplaceAllString(host.must("status", game, "--json"), "")
	}
	d := host.start()
	calm := play(ctx, host, table, "calm", func(*player.Seat, []byte, int) {})
	d.kill()

	r, over, reaped, outages := &daemonKiller{host: host}, make(chan struct{}), make(chan struct{}), 0
	go func() { defer close(reaped); r.run(over) }()
	stop := sync.OnceFunc(func() { close(over); <-reaped })
	defer func() {
		if stop(); t.Failed() {
			t.Logf("the daemons' logs end:\n%s", r.log.String()[max(0, r.log.Len()-6000):])
		}
	}()
	wild := play(ctx, host, table, "wild", func(seat *player.Seat, raw []byte, n int) {
		// The last tenth of the game is left for making up kills that missed.
		r.due.Store(int64(min(soakKills, n*soakKills*10/9/calm.written)))
		if err := seat.Send(ctx, seat.Latest.From, raw); err != nil {
			t.Fatal(err)
		}
		if n%(calm.written/soakOutages) == 0 {
			outages++
			time.Sleep(rand.N(time.Second))
			po.run("stop")
			time.Sleep(time.Second)
			po.run("start")
		}
	})
	stop()

	t.Logf("%d mails, each delivered twice; %d kills, %d of them between fetch and send; %d outages; reports: %d, %d and %d",
		wild.written, r.kills, r.inFlight, outages, len(wild.mails["union"]), len(wild.mails["confederate"]), len(wild.mails["referee"]))
	if r.kills < soakKills || 2*r.inFlight < soakKills || outages < soakOutages {
		t.Error("the game was not disturbed enough")
	}
	if got, want := position("wild"), position("calm"); got != want {
		t.Errorf("the games end apart:\n%s\n%s", got, want)
	}
	for seat, want := range calm.mails {
		if got := wild.mails[seat]; !slices.Equal(got, want) {
			t.Errorf("the %s got %d mails, which are not the %d of the calm game", seat, len(got), len(want))
		}
	}
	host.must("verify", host.write("wild.json", host.must("export", "wild")), "--head", table.Seats[0].Latest.Head)
	quiet, hush := context.WithTimeout(ctx, 3*time.Second)
	defer hush()
	for _, seat := range table.Seats {
		if extra, err := seat.Next(quiet); err == nil {
			t.Errorf("the %s got a mail too many:\n%s", seat.Name, extra.Plain)
		}
	}
}
