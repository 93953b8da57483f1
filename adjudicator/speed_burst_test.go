//go:build linux

package adjudicator

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"adjutant/mailer"
	"adjutant/mailer/sandbox"
)

const burstGames = 200

// burstSheets are the mails that each game gets at once. All must carry one
// ticket, so four build a draft and the last plays the turn. Archer ends at
// burstEnd only if they are read in order.
var burstSheets = [][]string{
	{"Archer move A13.19", "check"},
	{"Davis move A13.21", "check"},
	{"Archer move A14.19", "check"},
	{"Archer move " + burstEnd, "check"},
	{"go"},
}

const burstEnd = "A13.20"

// BenchmarkBurst starts a daemon on a mailbox with 1,000 order mails, and stops
// the clock when the SMTP server has taken the last answer. Then come 200 mails
// that each play a turn, and then games are set against those of a fresh host.
func BenchmarkBurst(b *testing.B) {
	n := newBench(b)
	post, err := sandbox.Start()
	n.must(err)
	defer post.Close()
	n.unmapped(func() {
		for i := range burstGames {
			n.create(Settings{Game: fmt.Sprint("burst-", i), Scenario: ridge, Seed: "test"})
		}
	})
	// Runs of five to one game alternate with mail to all, so that both the order and the spread are tried.
	var mails [][]byte
	for k := range burstGames * len(burstSheets) {
		game, sheet := k/len(burstSheets), k%len(burstSheets)
		if half := burstGames / 2; game >= half {
			game, sheet = half+k%half, k/half-len(burstSheets)
		}
		mails = append(mails, n.reply(fmt.Sprint("burst-", game), rebel, burstSheets[sheet]...))
	}
	var drafts, turns cost
	n.drainBurst(post, mails, len(mails)+burstGames, &drafts)
	n.checkBurst(post)

	mails = nil
	for i := range burstGames {
		mails = append(mails, n.orders(fmt.Sprint("burst-", i)))
	}
	n.drainBurst(post, mails, 2*burstGames, &turns)
	post.Close()

	costs, played := compareHosts(n, newBench(b))
	compare(b, "after", costs[0], "fresh", costs[1], played)
	b.ReportMetric(float64(burstGames*len(burstSheets))/drafts.wall.Seconds(), "mails/s")
	b.ReportMetric(float64(drafts.cpu)/float64(drafts.wall), "cores")
	b.ReportMetric(burstGames/turns.wall.Seconds(), "turns/s")
}

func (n *bench) drainBurst(post *sandbox.PostOffice, mails [][]byte, answers int, c *cost) {
	sender := mailer.NewSender(post.SMTP(rebel), rebel)
	defer sender.Close()
	for _, raw := range mails {
		n.must(sender.Send(n.Context(), office, raw))
	}
	n.must(n.store.Close())
	c.add(func() { n.serve(n.host, post, "mail sent", answers)() })
	n.start(n.host)
}

// checkBurst demands of each game every answer in its order, and the last draft played.
func (n *bench) checkBurst(post *sandbox.PostOffice) {
	kinds := map[string][]string{}
	for address, each := range map[string]int{rebel: len(burstSheets), union: 1} {
		ctx, cancel := context.WithTimeout(n.Context(), 5*time.Minute)
		defer cancel()
		left := each * burstGames
		err := mailer.Inbox{
			Account: post.IMAP(address),
			Resume:  func(uint32) (uint32, error) { return 0, nil },
			Handle: func(a mailer.Arrival) error {
				if address == union {
					m := opened(n.B, address, a.Raw)
					n.latest[[2]string{m.Header("Adjutant-Game"), address}] = m
				} else {
					header, _, _ := bytes.Cut(a.Raw, []byte("\r\n\r\n"))
					m, _ := mailer.Parse(append(header, "\r\n\r\n"...)) // It lacks its body.
					kinds[m.Header("Adjutant-Game")] = append(kinds[m.Header("Adjutant-Game")], m.Header("Adjutant-Kind"))
				}
				if left--; left == 0 {
					cancel()
				}
				return nil
			},
		}.Watch(ctx)
		if !errors.Is(err, context.Canceled) {
			n.Fatalf("%d mails to %s are lost: %v", left, address, err)
		}
	}
	for i := range burstGames {
		game := fmt.Sprint("burst-", i)
		status, err := n.status(game)
		n.must(err)
		moved := slices.ContainsFunc(status.Units, func(u Unit) bool { return u.Name == "Archer" && u.At == burstEnd })
		if got := fmt.Sprint(kinds[game]); got != "[check check check check result]" || !moved || status.Entry != 1 {
			n.Fatalf("%s was answered with %s, and stands at entry %d with %v", game, got, status.Entry, status.Units)
		}
	}
}
