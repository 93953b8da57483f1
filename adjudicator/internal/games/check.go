package games

import (
	"encoding/json"
	"errors"
	"fmt"

	"adjutant/adjudicator/internal/journal"
	"adjutant/store"
)

// checkAll fails with store.ErrDamaged unless every game of a database is whole.
func checkAll(db *store.Store) error {
	names, err := db.Games()
	if err != nil {
		return err
	}
	c := newChecker(db)
	for _, name := range names {
		if err := c.checkStored(name); err != nil {
			return err
		}
	}
	return nil
}

// Check fails with store.ErrDamaged if a game is not whole. It reads all of the game.
func (s *Service) Check(game string) error {
	if err := newChecker(s.Store).checkStored(Key(game)); errors.Is(err, store.ErrDamaged) {
		return err
	}
	return nil
}

// A checker tests games against the digests in their journals. Those also cover what was stored without a checksum.
type checker struct {
	db         *store.Store // has the scenarios' files
	soundFiles map[string]bool
}

func newChecker(db *store.Store) checker { return checker{db, map[string]bool{}} }

// checkStored fails with store.ErrDamaged if a game is not whole, and with store.ErrNotFound if there is no such game.
func (c checker) checkStored(name string) error {
	game, err := c.db.Whole(name)
	if err == nil {
		_, err = c.check(game)
	}
	switch {
	case err == nil || game.Revision == 0: // Nothing of the game has been read.
		return err
	case errors.Is(err, store.ErrDamaged):
		return fmt.Errorf("%w, in the game %q", err, name)
	}
	return fmt.Errorf("%w: %w, in the game %q", store.ErrDamaged, err, name)
}

// check returns a game's record, as far as that can be read, and fails unless the game is whole.
func (c checker) check(game store.Change) (r Record, err error) {
	if json.Unmarshal(game.Record, &r) != nil || r.Record == nil {
		return Record{}, errors.New("its record cannot be read")
	}
	if r.Archived != nil {
		return r, nil //nolint:nilerr // The marker is an error only to those who want the position.
	}
	entries := make([]*journal.Entry, len(game.Entries))
	for n, stored := range game.Entries {
		e := &journal.Entry{}
		if json.Unmarshal(stored.Record, e) != nil || e.Private == nil || !e.Matches(stored.State, stored.Mail) {
			return r, fmt.Errorf("entry %d has been altered or lost", n)
		}
		entries[n] = e
	}
	if err := journal.CheckStored(r.Setup.Game, r.Tip, entries); err != nil {
		return r, err
	}
	for _, st := range r.People() {
		if st.Ticket != "" && !json.Valid(game.Papers[TicketKey(st.Ticket)]) {
			return r, fmt.Errorf("the %s's ticket is lost", st.Title())
		}
	}
	return r, c.checkFiles(r.Setup.Files)
}

func (c checker) checkFiles(hashes map[string]string) error {
	for name, hash := range hashes {
		if c.soundFiles[hash] {
			continue
		}
		if content, err := c.db.File(hash); err != nil || journal.Sum(content) != hash {
			return fmt.Errorf("its scenario's file %s is lost", name)
		}
		c.soundFiles[hash] = true
	}
	return nil
}
