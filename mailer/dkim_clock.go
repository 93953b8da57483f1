package mailer

import (
	"sync"
	"sync/atomic"
	"time"
	_ "unsafe" // for go:linkname
)

// libraryNow is the clock by which go-msgauth judges a signature's expiry. The library verifies nothing in a signature
// that has expired by it, and has no option for another time (its issue 63). Setting its variable is the one way to use
// it for a mail that was fetched late. TestDKIMExpiry fails if a new version renames the variable.
//
//go:linkname libraryNow github.com/emersion/go-msgauth/dkim.now
var libraryNow func() time.Time

var (
	backdating sync.Mutex
	backdated  atomic.Pointer[time.Time]
)

func init() {
	libraryNow = func() time.Time {
		if t := backdated.Load(); t != nil {
			return *t
		}
		return time.Now()
	}
}

// backdate sets the library's clock back, until the returned function is called. A check that runs meanwhile sees that
// time too, so no caller may leave expiry to the library.
func backdate(to time.Time) (undo func()) {
	backdating.Lock()
	backdated.Store(&to)
	return func() {
		backdated.Store(nil)
		backdating.Unlock()
	}
}
