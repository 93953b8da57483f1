package adjudicator

import (
	"slices"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

// A disk can be filled: set Host.fault to its method fault, and then full.
type disk struct {
	full atomic.Bool
	// fits names the steps that are small enough to succeed even then.
	fits []string
}

func (d *disk) fault(step string) error {
	if !d.full.Load() || step == "read" || step == "send" || slices.Contains(d.fits, step) {
		return nil
	}
	return syscall.ENOSPC
}

func TestFullDiskSendsNothingTwiceAcrossRestarts(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		fits []string
		sent int // while the disk is full
	}{"no room": {nil, 0}, "room for a note": {[]string{"record"}, 1}} {
		t.Run(name, func(t *testing.T) {
			r, d := newRound(t), &disk{fits: test.fits}
			r.receive(r.arrival.Raw)
			d.full.Store(true)
			for range 3 {
				if r.failAt(d.fault); r.run() == nil {
					t.Fatal("the disk had room")
				}
			}
			sent := 0
			for _, to := range []string{union, rebel, umpire} {
				_, copies := r.received(to)
				sent += copies
			}
			if sent != test.sent {
				t.Errorf("%d mails were sent, want %d", sent, test.sent)
			}
			r.restart()
			d.full.Store(false)
			r.must(nil, r.run())
			r.wantOnce(1)
		})
	}
}

func TestHostIsToldOfAFullDiskAndPlayResumes(t *testing.T) {
	w, d, clock := newTown(t), &disk{}, &testClock{}
	w.fault, w.clock, w.Backups = d.fault, clock, "off"
	w.create("ridge")
	d.full.Store(true)
	defer w.serve()()
	for len(w.boxes[umpire]) == 0 {
		clock.jump(time.Minute)
		time.Sleep(5 * time.Millisecond)
	}
	if told := w.next(umpire, "notice"); !told.has("The disk may be full") || len(w.boxes[rebel]) > 0 {
		t.Errorf("the host was told:\n%s", told.text)
	}
	d.full.Store(false)
	w.next(rebel, "turn")
}
