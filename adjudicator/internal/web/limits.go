package web

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"adjutant/rules"
)

// The limits of the server, which docs/web.md states.
const (
	mostConnections = 1000
	mostHeaderBytes = 16 << 10
	mostBodyBytes   = 256 << 10

	headerTime = 10 * time.Second
	readTime   = 30 * time.Second
	writeTime  = 5 * time.Minute // a send may have the staff play out a whole game
	idleTime   = time.Minute

	// A seat's requests are held to this rate. One that would be held for longer than mostDelay is refused.
	requestsASecond, requestsAtOnce = 20, 200
	mostDelay                       = time.Second
	// A send that answers no prompt causes mail and moves nothing on, so there may be few.
	idleSendEvery, idleSendsAtOnce = time.Minute, 60

	// How many requests are worked on at a time. The others wait their turn, for at most mostWait.
	workOfASeat, workOfAGame, workOfAll = 1, 2, 16
	mostWait                            = 20 * time.Second
)

// limits keep one seat from holding up its game, and one game from holding up the others.
// Only a request with a good token gets here, so there are no more entries than there are seats.
type limits struct {
	all *semaphore.Weighted

	mu    sync.Mutex
	games map[string]*gameLimits
}

type gameLimits struct {
	work  *semaphore.Weighted
	seats map[rules.Viewer]*seatLimits
}

type seatLimits struct {
	requests, idleSends *rate.Limiter
	work                []*semaphore.Weighted // the seat's, its game's and the server's
}

func newLimits() limits {
	return limits{all: semaphore.NewWeighted(workOfAll), games: map[string]*gameLimits{}}
}

func (l *limits) of(game string, seat rules.Viewer) *seatLimits {
	l.mu.Lock()
	defer l.mu.Unlock()
	g := l.games[game]
	if g == nil {
		g = &gameLimits{semaphore.NewWeighted(workOfAGame), map[rules.Viewer]*seatLimits{}}
		l.games[game] = g
	}
	if g.seats[seat] == nil {
		g.seats[seat] = &seatLimits{
			requests: rate.NewLimiter(requestsASecond, requestsAtOnce), idleSends: rate.NewLimiter(rate.Every(idleSendEvery), idleSendsAtOnce),
			work: []*semaphore.Weighted{semaphore.NewWeighted(workOfASeat), g.work, l.all},
		}
	}
	return g.seats[seat]
}

// pace holds a request to the seat's rate.
func (l *seatLimits) pace(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, mostDelay)
	defer cancel()
	if l.requests.Wait(ctx) != nil {
		return errTooFast
	}
	return nil
}

// inTurn does some work when the seat, its game and the server each have room for it.
func (l *seatLimits) inTurn(ctx context.Context, work func() error) error {
	ctx, cancel := context.WithTimeout(ctx, mostWait)
	defer cancel()
	for _, room := range l.work {
		if room.Acquire(ctx, 1) != nil {
			return errBusy
		}
		defer room.Release(1)
	}
	return work()
}
