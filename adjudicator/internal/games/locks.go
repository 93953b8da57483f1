package games

import "sync"

// locks make the work on one game serial. A game has a lock only while somebody works on it or waits for it.
type locks struct {
	mu    sync.Mutex
	games map[string]*gameLock
}

type gameLock struct {
	sync.Mutex
	users      int  // the holder and those who wait
	turnedAway bool // tryLock has failed on it
}

// lock keeps others away from a game until unlock is called.
func (s *Service) lock(game string) (unlock func()) {
	s.locks.mu.Lock()
	l, unlock := s.joinLock(Key(game))
	s.locks.mu.Unlock()
	l.Lock()
	return unlock
}

// tryLock is lock for the outbox, which must not wait. If the game is busy it returns nil, and the outbox is woken later.
func (s *Service) tryLock(game string) (unlock func()) {
	s.locks.mu.Lock()
	defer s.locks.mu.Unlock()
	if l := s.locks.games[Key(game)]; l != nil {
		l.turnedAway = true
		return nil
	}
	l, unlock := s.joinLock(Key(game))
	l.Lock()
	return unlock
}

// joinLock counts one more user of a game's lock. The caller holds locks.mu.
func (s *Service) joinLock(key string) (_ *gameLock, unlock func()) {
	l := s.locks.games[key]
	if l == nil {
		l = &gameLock{}
		s.locks.games[key] = l
	}
	l.users++
	return l, func() {
		s.locks.mu.Lock()
		defer s.locks.mu.Unlock()
		l.Unlock()
		if l.users--; l.users > 0 {
			return
		}
		if delete(s.locks.games, key); l.turnedAway {
			wake(s.MailQueued)
		}
	}
}
