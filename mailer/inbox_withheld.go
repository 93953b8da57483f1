package mailer

import (
	"errors"
	"maps"
	"slices"
	"time"
)

// A mail that cannot be fetched is first retried a few times, holding up the later mails, because the fault is usually
// in the connection. After that the later mails go first, and it is retried every few polls. At the usual poll of a
// minute, that goes on for a day.
const (
	triesInOrder        = 3
	pollsBetweenTries   = 5
	pollsBeforeGivingUp = 24 * 60
)

var errWithheld = errors.New("the mail server would not hand it over; send it again as plain text")

// withheld tracks the mails that the server has listed but has failed to serve.
type withheld struct {
	poll     time.Duration
	validity uint32
	mails    map[uint32]failures
}

type failures struct {
	count       int
	first, last time.Time
	roundEnded  bool // the later mails have had their turn since the last failure
}

func (w *withheld) recordFailure(uid uint32) {
	f := w.mails[uid]
	if f.count++; f.count == 1 {
		f.first = time.Now()
	}
	f.last, f.roundEnded = time.Now(), false
	w.mails[uid] = f
}

func (w *withheld) forget(uid uint32) { delete(w.mails, uid) }

// keepListed forgets the mails that are no longer listed.
func (w *withheld) keepListed(validity uint32, listed []listing) {
	if w.mails == nil || validity != w.validity {
		w.validity, w.mails = validity, map[uint32]failures{}
	}
	maps.DeleteFunc(w.mails, func(uid uint32, _ failures) bool {
		return !slices.ContainsFunc(listed, func(l listing) bool { return l.UID == uid })
	})
}

// shouldFetch reports whether a listed mail is to be fetched now.
func (w *withheld) shouldFetch(uid uint32, isNew bool) bool {
	f, failed := w.mails[uid]
	if !failed {
		return isNew
	}
	return f.count < triesInOrder || f.roundEnded && time.Since(f.last) > pollsBetweenTries*w.poll
}

// endRound records that the mails after the withheld ones have had their turn.
func (w *withheld) endRound() {
	for uid, f := range w.mails {
		f.roundEnded = true
		w.mails[uid] = f
	}
}

func (w *withheld) shouldGiveUp(uid uint32) bool {
	f := w.mails[uid]
	return f.count >= triesInOrder && f.last.Sub(f.first) > pollsBeforeGivingUp*w.poll
}

// lowest returns the lowest withheld UID other than except, or 0 if there is none.
func (w *withheld) lowest(except uint32) (lowest uint32) {
	for uid := range w.mails {
		if uid != except && (lowest == 0 || uid < lowest) {
			lowest = uid
		}
	}
	return lowest
}
