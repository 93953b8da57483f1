package adjudicator

import (
	"maps"
	"sync"
	"time"
)

const day = 24 * time.Hour

// noon is when a test's clock starts: a Thursday.
var noon = time.Date(2027, 7, 1, 12, 0, 0, 0, time.UTC)

// A testClock stands still until it is set.
type testClock struct {
	mu      sync.Mutex
	passed  time.Duration
	waiters map[chan time.Time]time.Time
}

func (c *testClock) now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return noon.Add(c.passed)
}

func (c *testClock) until(t time.Time) <-chan time.Time {
	waiter := make(chan time.Time)
	c.mu.Lock()
	if c.waiters == nil {
		c.waiters = map[chan time.Time]time.Time{}
	}
	c.waiters[waiter] = t
	c.mu.Unlock()
	c.jump(0)
	return waiter
}

func (c *testClock) jump(by time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.passed += by
	for waiter, t := range c.waiters {
		if !t.After(noon.Add(c.passed)) {
			close(waiter)
			delete(c.waiters, waiter)
		}
	}
}

func within3d(s *Settings) { s.Deadline = "3d" }

// jump sets the clock forward at once, and handles what is then due.
func (c *club) jump(by time.Duration) delivery {
	c.Helper()
	c.host.clock.(*testClock).jump(by)
	alarms, err := c.store.Alarms(100)
	c.must(nil, err)
	c.must(nil, c.games.Tick(c.Context(), alarms, c.host.clock.now()))
	return c.collect()
}

// pass lets time go by with every alarm rung on time, and returns each person's last mail.
func (c *club) pass(d time.Duration) delivery {
	c.Helper()
	got, end := delivery{}, c.host.clock.now().Add(d)
	for {
		alarms, err := c.store.Alarms(1)
		c.must(nil, err)
		if len(alarms) == 0 || alarms[0].At.After(end) {
			c.jump(end.Sub(c.host.clock.now()))
			return got
		}
		maps.Copy(got, c.jump(alarms[0].At.Sub(c.host.clock.now())))
	}
}

// wantDue demands the first open deadline, as a time after noon.
func (c *club) wantDue(after time.Duration) {
	c.Helper()
	if due := c.now().Waiting[0].Due; !due.Equal(noon.Add(after)) {
		c.Errorf("due %v after the start, want %v", due.Sub(noon), after)
	}
}
