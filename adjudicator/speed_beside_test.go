//go:build linux

package adjudicator

import (
	"context"
	"slices"
	"sync"
	"testing"
	"time"

	"adjutant/mailer"
	"adjutant/mailer/sandbox"
)

// wholeGame is the referee's mail that has the staff play a game to its end.
var wholeGame = []string{"as union auto until end", "as confederate auto until end"}

// BenchmarkBeside times one game's `status` through a daemon, in peace and beside the dearest mails of another.
func BenchmarkBeside(b *testing.B) {
	const inPeace, dryRuns = 50, 3
	n := newBench(b)
	post, err := sandbox.Start()
	n.must(err)
	defer post.Close()
	n.create(Settings{Game: "quiet", Scenario: ridge, Seed: "test"})
	_, err = n.newGame(Settings{Game: "dear", Scenario: "thunder-10", Union: carol, Confederate: dan, Referee: umpire, Seed: "test"})
	n.must(err)
	n.collect()
	n.must(n.store.Close())
	defer n.serve(n.host, post, "watching the mailbox", 1)()

	ctx, stop := context.WithTimeout(n.Context(), 10*time.Minute)
	var watchers sync.WaitGroup
	defer watchers.Wait()
	defer stop()
	watch := func(address string) chan []byte {
		box := make(chan []byte, dryRuns+1)
		inbox := mailer.Inbox{
			Account: post.IMAP(address),
			Resume:  func(uint32) (uint32, error) { return 0, nil },
			Handle:  func(a mailer.Arrival) error { box <- a.Raw; return nil },
		}
		watchers.Go(func() { _ = inbox.Watch(ctx) })
		return box
	}
	answers, rulings := watch(rebel), watch(umpire)
	sender := mailer.NewSender(post.SMTP(rebel), rebel)
	defer sender.Close()
	status := func() time.Duration {
		raw, began := n.reply("quiet", rebel, "status"), time.Now()
		n.must(sender.Send(ctx, office, raw))
		select {
		case raw = <-answers:
		case <-ctx.Done():
			n.Fatal("status got no answer")
		}
		took := time.Since(began)
		if m := opened(b, rebel, raw); m.kind != "notice" {
			n.Fatalf("status was answered with a %s", m.kind)
		}
		return took
	}

	status() // It fills the caches.
	var peace, beside []time.Duration
	for range inPeace {
		peace = append(peace, status())
	}
	began := time.Now()
	for range dryRuns {
		n.must(sender.Send(ctx, office, n.reply("dear", umpire, append([]string{"check"}, wholeGame...)...)))
	}
	n.must(sender.Send(ctx, office, n.reply("dear", umpire, wholeGame...)))
	for len(rulings) <= dryRuns {
		beside = append(beside, status())
	}
	b.ReportMetric(time.Since(began).Seconds(), "dear-s")
	for _, kind := range append(slices.Repeat([]string{"check"}, dryRuns), "final") {
		if m := opened(b, umpire, <-rulings); m.kind != kind {
			n.Fatalf("the referee got a %s, want a %s:\n%.1500s", m.kind, kind, m.text)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(meanMillis(peace), "peace-ms")
	b.ReportMetric(meanMillis(beside), "beside-ms")
	b.ReportMetric(meanMillis(beside)/meanMillis(peace), "ratio")
	b.ReportMetric(slices.Max(beside).Seconds()*1000, "slowest-ms")
}

func meanMillis(times []time.Duration) float64 {
	var sum time.Duration
	for _, t := range times {
		sum += t
	}
	return sum.Seconds() * 1000 / float64(len(times))
}
