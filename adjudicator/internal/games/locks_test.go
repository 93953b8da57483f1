package games

import (
	"fmt"
	"testing"
)

func TestGamesShareNoLock(t *testing.T) {
	s := New(Config{})
	var unlocks []func()
	for i := range 1000 {
		unlock := s.tryLock(fmt.Sprint("Game-", i))
		if unlock == nil {
			t.Fatalf("game %d is locked with another", i)
		}
		unlocks = append(unlocks, unlock)
	}
	if s.tryLock("game-7") != nil || len(s.MailQueued) > 0 {
		t.Fatal("a busy game was locked again, or the outbox was woken before it was free")
	}
	for _, unlock := range unlocks {
		unlock()
	}
	if len(s.locks.games) > 0 || len(s.MailQueued) == 0 {
		t.Errorf("%d locks are left, and the outbox was woken %d times", len(s.locks.games), len(s.MailQueued))
	}
}
