package mailer

import (
	"errors"
	"maps"
	"slices"
	"time"
)

// A mail that cannot be fetched is tried a few times in its turn, since the
// fault is most often the link's. Then those behind it go first, and it is
// tried every few polls: for a day, at the usual poll of a minute.
const (
	triesInTurn    = 3
	pollsBetween   = 5
	pollsOfHolding = 24 * 60
)

var errWithheld = errors.New("the mail server would not hand it over; send it again as plain text")

// withheld are the mails that a server has listed and failed to serve.
type withheld struct {
	poll     time.Duration
	validity uint32
	mails    map[uint32]failures
}

type failures struct {
	count       int
	first, last time.Time
	passed      bool // since the last
}

func (w *withheld) fail(uid uint32) {
	f := w.mails[uid]
	if f.count++; f.count == 1 {
		f.first = time.Now()
	}
	f.last, f.passed = time.Now(), false
	w.mails[uid] = f
}

func (w *withheld) release(uid uint32) { delete(w.mails, uid) }

// keep forgets the mails that are no longer listed.
func (w *withheld) keep(validity uint32, listed []listing) {
	if w.mails == nil || validity != w.validity {
		w.validity, w.mails = validity, map[uint32]failures{}
	}
	maps.DeleteFunc(w.mails, func(uid uint32, _ failures) bool {
		return !slices.ContainsFunc(listed, func(l listing) bool { return l.UID == uid })
	})
}

// wanted reports whether a listed mail is to be fetched now.
func (w *withheld) wanted(uid uint32, isNew bool) bool {
	f, failed := w.mails[uid]
	if !failed {
		return isNew
	}
	return f.count < triesInTurn || f.passed && time.Since(f.last) > pollsBetween*w.poll
}

// pass notes that the mails behind the withheld ones have had their turn.
func (w *withheld) pass() {
	for uid, f := range w.mails {
		f.passed = true
		w.mails[uid] = f
	}
}

func (w *withheld) hopeless(uid uint32) bool {
	f := w.mails[uid]
	return f.count >= triesInTurn && f.last.Sub(f.first) > pollsOfHolding*w.poll
}

// lowest returns the lowest UID but one, or 0 if there is none.
func (w *withheld) lowest(except uint32) (lowest uint32) {
	for uid := range w.mails {
		if uid != except && (lowest == 0 || uid < lowest) {
			lowest = uid
		}
	}
	return lowest
}
