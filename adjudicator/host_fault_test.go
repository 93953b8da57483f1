package adjudicator

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"syscall"
	"testing"
	"time"

	"adjutant/adjudicator/internal/outbox"
	"adjutant/mailer"
	"adjutant/mailer/sandbox"
)

// A round takes one mail from fetch to send, as the daemon does, with the steps in plain order.
type round struct {
	*club
	arrival mailer.Arrival
	post    *sandbox.PostOffice
	worker  *outbox.Worker
}

func newRound(t *testing.T) *round {
	c := newClub(t)
	c.shell(holdFire)
	post, err := sandbox.Start()
	c.must(nil, err)
	t.Cleanup(post.Close)
	return &round{club: c, arrival: mailer.Arrival{Validity: 1, UID: 1, Raw: c.raw(c.latest[rebel].answer(charge))}, post: post}
}

// failAt restarts the server with a function that is called before each step, and may make it fail.
func (r *round) failAt(fault func(step string) error) {
	r.host.fault = fault
	r.restart()
}

func (r *round) run() error {
	in := r.newReader().Folders[0]
	err := in.Handle(r.Context(), r.arrival)
	in.Wait()
	if r.worker == nil || r.worker.Store != r.store { // A restart forgets what the last one knew.
		sender := mailer.NewSender(r.post.SMTP(office), office)
		r.Cleanup(sender.Close)
		r.worker = r.newWorker(sender)
	}
	return cmp.Or(err, r.worker.Drain(r.Context()))
}

// received returns a person's mails, one for each Message-ID, and how many copies came in all.
func (r *round) received(to string) (mails []*sent, copies int) {
	ctx, stop := context.WithCancel(r.Context())
	looks := make(chan func(), 1)
	looks <- stop
	_ = mailer.Inbox{
		Account: r.post.IMAP(to), Looks: looks,
		Resume: func(uint32) (uint32, error) { return 0, nil },
		Handle: func(a mailer.Arrival) error {
			m := opened(r.T, to, a.Raw)
			if copies++; !slices.ContainsFunc(mails, func(o *sent) bool { return o.ID == m.ID }) {
				mails = append(mails, m)
			}
			return nil
		},
	}.Watch(ctx)
	stop()
	return mails, copies
}

// wantOnce demands that the mail has had its effect, and that everyone has its one report.
func (r *round) wantOnce(mostCopies int) {
	r.Helper()
	r.wantEntry(2)
	r.wantAt("Archer", "A15.19")
	for to, kind := range map[string]string{rebel: "result", union: "question", umpire: "result"} {
		if mails, copies := r.received(to); len(mails) != 1 || mails[0].kind != kind || copies > mostCopies {
			r.Errorf("%s has %d mails in %d copies, want one %s", to, len(mails), copies, kind)
		}
	}
}

// steps are all that one mail for three people goes through.
var steps = []string{"begin", "read", "commit", "record", "send", "dequeue", "record", "send", "dequeue", "record", "send", "dequeue"}

func TestStepsAreAllKnown(t *testing.T) {
	r := newRound(t)
	var met []string
	r.failAt(func(step string) error { met = append(met, step); return nil })
	if err := r.run(); err != nil || !slices.Equal(met, steps) {
		t.Errorf("the steps are %v, %v", met, err)
	}
	r.wantOnce(1)
}

// What a daemon leaves when it is killed is its database, as it was at that step.
func TestDeathAtEachStep(t *testing.T) {
	t.Parallel()
	for n, step := range steps {
		t.Run(step, func(t *testing.T) {
			r := newRound(t)
			var left []byte
			count := 0
			r.failAt(func(string) error {
				if count++; count == n+1 {
					left, _ = os.ReadFile(r.host.database())
				}
				if count > n && step != "read" && step != "commit" || count > 3 && left != nil {
					return errors.New("dead")
				}
				return nil
			})
			if r.run() == nil {
				t.Fatal("the daemon lived")
			}
			r.host.fault = nil
			r.must(nil, errors.Join(r.store.Close(), os.WriteFile(r.host.database(), left, 0o600)))
			r.start(r.host)
			r.must(nil, r.run())
			r.wantOnce(2)
		})
	}
}

// A full disk or a dead link delays the mail, but no report is sent twice.
func TestFailureAtEachStep(t *testing.T) {
	t.Parallel()
	for n, step := range steps {
		if step == "read" {
			continue // That is no passing fault: see the next test.
		}
		t.Run(step, func(t *testing.T) {
			r := newRound(t)
			count, failures := 0, 0
			r.failAt(func(at string) error {
				if count++; count > n && at == step && failures < 2 {
					failures++
					return syscall.ENOSPC
				}
				return nil
			})
			for range 2 {
				_ = r.run()
			}
			r.must(nil, r.run())
			if r.wantOnce(1); failures != 2 {
				t.Errorf("%d failures were met", failures)
			}
		})
	}
}

func TestPanicWhileReadingLosesNothing(t *testing.T) {
	r := newRound(t)
	r.failAt(func(step string) error {
		if step == "read" {
			panic("a fault")
		}
		return nil
	})
	r.must(nil, r.run())
	r.wantEntry(1)
	if told, _ := r.received(umpire); len(told) != 1 || !told[0].has("retry") {
		t.Fatalf("the referee has %d mails", len(told))
	}
	r.want(r.shell("retry"), rebel, "result", union, "question", umpire, "result")
	r.wantEntry(2)
}

// A hurriedClock jumps to whatever time is waited for.
type hurriedClock struct{ at time.Time }

func (c *hurriedClock) now() time.Time { return c.at }

func (c *hurriedClock) until(t time.Time) <-chan time.Time {
	c.at = t
	return time.After(0)
}

func TestOutboxIsPacedAcrossRestarts(t *testing.T) {
	r, began := newRound(t), time.Now().Truncate(time.Second)
	clock := &hurriedClock{began}
	var sentAt []time.Duration
	r.host.clock, r.host.PerMinute, r.host.PerDay = clock, 2, 3
	r.failAt(func(step string) error {
		if step == "send" {
			sentAt = append(sentAt, clock.at.Sub(began))
		}
		return nil
	})
	r.must(nil, r.run())
	r.restart()
	r.must(r.referee("ridge", "resend union"))
	r.must(nil, r.run())
	if want := []time.Duration{0, 0, 61 * time.Second, 24*time.Hour + time.Second}; !slices.Equal(sentAt, want) {
		t.Errorf("mails went after %v, want %v", sentAt, want)
	}
}
