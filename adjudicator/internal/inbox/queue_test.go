package inbox

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"adjutant/mailer"
	"adjutant/store"
)

// A jam is a folder in which the games named "slow..." do not finish a mail until it is cleared.
// Its tests run under synctest, so a wait that would never end fails at once.
type jam struct {
	*Folder
	t       *testing.T
	cleared chan struct{}
	uid     uint32

	mu   sync.Mutex
	done map[string][]string // each game's finished mails
}

func inJam(t *testing.T, test func(*testing.T, *jam)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		j := &jam{t: t, cleared: make(chan struct{}), done: map[string][]string{}}
		j.Folder = testFolder(t, func(m Mail) store.Mark {
			words := strings.Fields(string(m.Raw))
			if strings.HasPrefix(words[0], "slow") {
				<-j.cleared
			}
			j.mu.Lock()
			defer j.mu.Unlock()
			j.done[words[0]] = append(j.done[words[0]], words[1])
			return m.Mark()
		})
		test(t, j)
	})
}

func (j *jam) send(ctx context.Context, text string) {
	j.uid++
	if err := j.Handle(ctx, mailer.Arrival{UID: j.uid, Raw: []byte(text)}); err != nil {
		j.t.Error(err)
	}
}

func (j *jam) clear() {
	close(j.cleared)
	j.Wait()
}

func (j *jam) want(game string, mails ...string) {
	j.t.Helper()
	synctest.Wait()
	if got := j.done[game]; !slices.Equal(got, mails) {
		j.t.Errorf("%s has finished %v, want %v", game, got, mails)
	}
}

func (j *jam) wantLow(want uint32) {
	j.t.Helper()
	if low, err := j.Resume(0); low != want || err != nil {
		j.t.Errorf("the inbox is done up to %d, %v; want %d", low, err, want)
	}
}

func TestQueuesOfSlowGamesHoldUpNoOther(t *testing.T) {
	inJam(t, func(t *testing.T, j *jam) {
		const slowGames = 5
		order := strings.Fields("a b c d e f")
		for _, mail := range order {
			for game := range slowGames {
				j.send(t.Context(), fmt.Sprint("slow", game, " ", mail))
			}
		}
		j.send(t.Context(), "quick a")
		j.send(t.Context(), "quick b")
		j.want("quick", "a", "b")
		j.wantLow(0)
		j.clear()
		for game := range slowGames {
			j.want(fmt.Sprint("slow", game), order...)
		}
		j.send(t.Context(), "quick c")
		j.Wait()
		j.wantLow(j.uid)
		if left, err := os.ReadDir(j.Spool); len(left) > 0 || err != nil {
			t.Errorf("left in the spool: %v, %v", left, err)
		}
	})
}

func TestLargeMailsTakeTurnsAndHoldUpNoSmallOne(t *testing.T) {
	inJam(t, func(t *testing.T, j *jam) {
		photo := strings.Repeat("x", largeMail)
		j.send(t.Context(), "slow a "+photo)
		j.send(t.Context(), "large a "+photo)
		j.send(t.Context(), "large b")
		j.send(t.Context(), "quick a")
		j.want("quick", "a")
		j.want("large")
		j.clear()
		j.want("large", "a", "b")
	})
}

// A new connection fetches the unfinished mails again, and a poll asks what is unfinished.
func TestNeitherReconnectingNorPollingWaitsForASlowGame(t *testing.T) {
	inJam(t, func(t *testing.T, j *jam) {
		j.send(t.Context(), "slow a")
		j.send(t.Context(), "slow b")
		j.wantLow(0)
		j.uid = 0
		j.send(t.Context(), "slow a")
		j.send(t.Context(), "slow b")
		go func() { (<-j.looks)() }()
		if backlog := j.look(t.Context()); len(backlog) != 1 || backlog["slow"] == nil {
			t.Errorf("the backlog is %v", backlog)
		}
		j.clear()
		j.want("slow", "a", "b")
	})
}

func TestQueuedMailIsNotBlamedForAStop(t *testing.T) {
	inJam(t, func(t *testing.T, j *jam) {
		ctx, stop := context.WithCancel(t.Context())
		j.send(ctx, "slow a")
		j.send(ctx, "slow b")
		stop()
		j.clear()
		j.send(ctx, "slow c")
		j.want("slow", "a")
		j.wantLow(1)
		for _, uid := range []uint32{2, 3} {
			if before, done, err := j.Store.Begin(j.mailbox(0), uid); before != 0 || done || err != nil {
				t.Errorf("mail %d counts as begun %d times, done %v, %v", uid, before, done, err)
			}
		}
	})
}

func TestOnlyTheLastTryOfAMailRunsAlone(t *testing.T) {
	inJam(t, func(t *testing.T, j *jam) {
		for _, uid := range []uint32{1, 3, 3} { // as after one crash, and after two
			if _, _, err := j.Store.Begin(j.mailbox(0), uid); err != nil {
				t.Fatal(err)
			}
		}
		j.send(t.Context(), "slow a")
		j.send(t.Context(), "quick a")
		j.want("quick", "a")
		go j.send(t.Context(), "suspect a")
		j.want("suspect")
		close(j.cleared)
		j.want("suspect", "a")
	})
}

func TestSlowMailMindsOneThatIsWithheldLater(t *testing.T) {
	inJam(t, func(t *testing.T, j *jam) {
		j.send(t.Context(), "slow a")
		handle(t, j.Folder, mailer.Arrival{UID: 3, Withheld: 2, Raw: []byte("quick a")})
		j.want("quick", "a")
		j.clear()
		j.wantLow(1)
	})
}

func TestSpoolIsClearedOfItsOwnFilesOnly(t *testing.T) {
	f := testFolder(t, nil)
	if err := os.WriteFile(filepath.Join(f.Spool, "kept.eml"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	left, err := os.CreateTemp(f.Spool, spooled)
	if err != nil || left.Close() != nil {
		t.Fatal(err)
	}
	f.clearSpool()
	if files, err := os.ReadDir(f.Spool); len(files) != 1 || files[0].Name() != "kept.eml" {
		t.Errorf("the spool has %v, %v", files, err)
	}
}
