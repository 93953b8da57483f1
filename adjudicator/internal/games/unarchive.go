package games

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/play"
	"adjutant/store"
)

// Unarchive stores the game of an archive. It takes the place of its marker, or of an earlier stage
// of itself that has come back from a backup. It returns a line for the host to read.
func (s *Service) Unarchive(file []byte) (string, error) {
	change, r, err := unpack(file)
	if err != nil {
		return "", err
	}
	replaced, err := s.putBack(change, r)
	if err != nil {
		return "", err
	}
	s.Log.Info("game unarchived", "game", r.Setup.Game)
	if replaced != nil && replaced.Told && !replaced.Ended { // Its people are waiting for it to be resumed.
		_, err = s.Update(change.Game, func(tx *Tx) (play.Effects, error) { return tx.Match.AnnounceUnarchived() })
	}
	return fmt.Sprintf("%s is back, with entries 0 to %d.", r.Setup.Game, r.Tip.Last()), err
}

// putBack commits an archive's game, and returns the mark of the restored game that it replaces, if any.
func (s *Service) putBack(change store.Change, r play.Record) (replaced *play.Restoration, err error) {
	defer s.lock(change.Game)()
	tx, err := s.ReadRecord(change.Game)
	if err == nil {
		change.Revision, change.Shed, replaced = tx.Change.Revision, true, tx.Match.Restored
		err = mayReplace(tx, change.Entries)
	}
	if err != nil && !errors.Is(err, play.ErrNoGame) {
		return nil, err
	}
	// The mails that are newer than a backup may have yet to be read, and some may be newer than the archive too.
	if taken, restoring := s.Restoring(); restoring {
		r.Restored = &play.Restoration{Taken: taken, Ended: true}
		if change.Record, err = json.Marshal(r); err != nil {
			return nil, err
		}
	}
	index(&change, r)
	return replaced, s.Commit(change)
}

// mayReplace refuses an archive unless its entries hold all that has been played in the stored game.
func mayReplace(tx *Tx, archived []store.Entry) error {
	m := tx.Match
	inArchive := func(n int, hash string) bool {
		var e journal.Entry
		return n < len(archived) && json.Unmarshal(archived[n].Record, &e) == nil && e.Hash == hash
	}
	if tx.Archived != nil {
		if !inArchive(m.Tip.Last(), m.Tip.Head) {
			return fmt.Errorf("this is not the latest archive of the %s that was played here; that was named %s", m.Setup.Game, tx.Archived.Summary().Archive)
		}
		return nil
	}
	for n := m.Tip.Last(); ; n-- {
		e, err := m.Journal.Entry(n)
		switch {
		case err != nil:
			return err
		case inArchive(n, e.Hash) && (n < len(archived)-1 || m.Restored != nil && n == m.Tip.Last()):
			return nil
		case inArchive(m.Tip.Last(), m.Tip.Head):
			return fmt.Errorf("there is a game named %q already, and it is not archived", m.Setup.Game)
		case e.Kind != journal.Pause && e.Kind != journal.Resume: // A restore adds only these.
			return fmt.Errorf("there is a game named %q already, which is not archived, and whose entry %d is not in this archive; "+
				"unarchive it with another data folder", m.Setup.Game, n)
		}
	}
}

// index adds a game's tickets and people to a change, for a database that may not know them.
func index(change *store.Change, r play.Record) {
	for key := range change.Papers {
		if word, found := strings.CutPrefix(key, TicketKey("")); found {
			change.Tickets = append(change.Tickets, word)
		}
	}
	for _, st := range r.People() {
		change.Members = append(change.Members, st.Address)
	}
}
