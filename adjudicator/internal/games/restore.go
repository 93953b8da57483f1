package games

import (
	"cmp"
	"encoding/json"
	"errors"
	"time"

	"adjutant/adjudicator/internal/play"
	"adjutant/store"
)

// A backup is written with backupNote in it. When it is first opened, its games are paused and
// restoredNote replaces that note. Once the games' people have been told, restoredNote is removed too.
const (
	backupNote   = "backup"
	restoredNote = "restored"
)

// TakeoverNote is set in a database that has been restored or salvaged. It may take the mailbox from any other copy, once.
const TakeoverNote = "takeover"

// Backup writes a copy of the database to a file, marked so that it is known for a backup when it is opened.
// It fails with store.ErrDamaged unless the copy and each of its games is whole.
func (s *Service) Backup(path string) error {
	now := s.Now()
	if err := s.Fault("backup"); err != nil {
		return err
	}
	backup, err := s.Store.Copy(path)
	if err != nil {
		return err
	}
	_, err = MarkAsBackup(backup, now)
	return cmp.Or(err, backup.Close())
}

// BackupTime returns when a database with these notes was taken, if it is a backup.
func BackupTime(notes map[string][]byte) (taken time.Time, is bool) {
	is = taken.UnmarshalText(notes[backupNote]) == nil
	return taken, is
}

// MarkAsBackup checks the games in a copy of a database, and marks it as a backup of that time
// unless it is marked already. It returns the time in the mark.
func MarkAsBackup(db *store.Store, taken time.Time) (time.Time, error) {
	if err := checkAll(db); err != nil {
		return taken, err
	}
	if note, err := db.Note(backupNote); err == nil {
		return time.Parse(time.RFC3339, string(note))
	}
	return taken, db.Commit(store.Change{Notes: map[string][]byte{backupNote: []byte(taken.UTC().Format(time.RFC3339))}})
}

// MarkReopened is for a backup of that time, which is about to replace a database with these records. It marks each game
// that is over here and stands elsewhere there, since no mail need show that its people think it open.
func (s *Service) MarkReopened(replaced map[string][]byte, taken time.Time) error {
	for game, data := range replaced {
		var old Record
		if json.Unmarshal(data, &old) != nil || old.Record == nil {
			continue
		}
		_, err := s.Update(game, func(tx *Tx) (play.Effects, error) {
			m := tx.Match
			if !m.Over() || m.Tip.Head == old.Tip.Head && (old.Restored == nil || !old.Restored.Reopened) {
				return play.Effects{DryRun: true}, nil
			}
			m.Restored = &play.Restoration{Taken: taken, Ended: true, Reopened: true}
			return m.Notify()
		})
		if errors.Is(err, ErrUnsaved) { // A game that is missing, or archived, needs no mark.
			return err
		}
	}
	return nil
}

// PauseRestored pauses the open games, if the database is a backup that has not been opened before.
func (s *Service) PauseRestored() error {
	return s.updateAllIfNoted(backupNote, restoredNote, (*play.Match).PauseRestored)
}

// AnnounceRestored tells each restored game's people. Call it once the mailbox has been read, so that the newer mails are known.
func (s *Service) AnnounceRestored() error {
	return s.updateAllIfNoted(restoredNote, "", func(m *play.Match, _ time.Time) (play.Effects, error) { return m.AnnounceRestored() })
}

// updateAllIfNoted updates every game if the note from is there, and then renames the note, or removes it if to is empty.
func (s *Service) updateAllIfNoted(from, to string, work func(m *play.Match, taken time.Time) (play.Effects, error)) error {
	note, err := s.Store.Note(from)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	var taken time.Time
	games, listErr := s.Store.Games()
	if err := cmp.Or(err, listErr, taken.UnmarshalText(note)); err != nil {
		return err
	}
	for _, game := range games {
		_, err := s.Update(game, func(tx *Tx) (play.Effects, error) { return work(tx.Match, taken) })
		if errors.Is(err, ErrUnsaved) || errors.Is(err, store.ErrDamaged) {
			return err
		} else if err != nil && !errors.Is(err, ErrArchived) {
			s.Log.Error("cannot open a restored game", "game", game, "error", err)
		}
	}
	notes := map[string][]byte{from: nil}
	if to != "" {
		notes[to], notes[TakeoverNote] = note, note
		s.Log.Warn("restored from a backup; every open game is paused until its referee resumes it", "taken", taken)
	}
	return s.Commit(store.Change{Notes: notes})
}

// Restoring reports whether the mails that are newer than a restored backup are still being read, and when that was taken.
func (s *Service) Restoring() (taken time.Time, restoring bool) {
	note, err := s.Store.Note(restoredNote)
	restoring = err == nil && taken.UnmarshalText(note) == nil
	return taken, restoring
}
