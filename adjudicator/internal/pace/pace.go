// Package pace holds outgoing mail to a provider's caps, over a rolling minute
// and a rolling day. It reads no clock.
package pace

import "time"

const (
	minute = 60
	day    = 24 * 60 * minute
)

// Caps are the most mails to send in any minute and in any day. Zero is no cap.
type Caps struct{ PerMinute, PerDay int }

// A Log is when the latest mails were sent, in Unix seconds, oldest first.
type Log []int64

// Next returns the earliest time at which one more mail may go.
func (c Caps) Next(sent Log, now time.Time) time.Time {
	next := now.Unix()
	for span, most := range map[int64]int{minute: c.PerMinute, day: c.PerDay} {
		if most > 0 && len(sent) >= most {
			// A clock that has been set back must not hold the mail for longer than
			// the span, and the extra second makes up for the fractions dropped.
			next = max(next, min(sent[len(sent)-most], now.Unix())+span+1)
		}
	}
	return time.Unix(next, 0)
}

// Add returns the log with one more mail in it, and without those that no cap needs.
func (c Caps) Add(sent Log, now time.Time) Log {
	sent = append(sent, now.Unix())
	return sent[max(0, len(sent)-max(c.PerMinute, c.PerDay)):]
}
