package games

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"adjutant/adjudicator/internal/play"
	"adjutant/store"
)

// worthCompacting is the share of the database that must be free before it is copied
// to shrink it, so that a large database is not copied for every archived game.
const worthCompacting = 0.1

// ErrArchived means that a game has been moved to an archive.
var ErrArchived = errors.New("the game has been archived")

// A Marker is left in the record of an archived game. Besides that record, the database keeps
// only the game's tickets and the keys of its mails, so that it recognises late mails and repeats.
type Marker struct {
	At     time.Time       `json:"at"`
	Status json.RawMessage `json:"status"` // the game's last adjudicator.Status
}

// Summary returns the part of the marker's status that messages use.
func (m *Marker) Summary() (status struct{ Game, Archive, Result string }) {
	_ = json.Unmarshal(m.Status, &status) // A damaged status only leaves gaps in a message.
	return status
}

// Error makes the marker the error that loading an archived game returns.
func (m *Marker) Error() string {
	return fmt.Sprintf("%s has been archived; `adjutant unarchive %s` brings it back", m.Summary().Game, m.Summary().Archive)
}

func (m *Marker) Unwrap() error { return ErrArchived }

// RemoveArchived removes from the database what a game's archive holds, unless the game has changed since
// the revision that was packed. It leaves a Marker with the status, and returns a line for the host to read.
func (s *Service) RemoveArchived(game string, revision uint64, status any) (string, error) {
	if err := s.leaveMarker(game, revision, status); err != nil {
		return "", err
	}
	used, free, err := s.Store.Usage()
	if err == nil && float64(free) < worthCompacting*float64(used+free) {
		return fmt.Sprintf("Of the database, %s is now free for other games. Its file shrinks once that is a tenth.", Megabytes(free)), nil
	}
	before := used + free
	if err == nil {
		err = s.Store.Compact()
	}
	if err == nil {
		used, free, err = s.Store.Usage()
	}
	if err != nil {
		return fmt.Sprintf("Its space is free for other games, but the database's file could not be shrunk: %v.", err), nil
	}
	return fmt.Sprintf("The database has shrunk from %s to %s.", Megabytes(before), Megabytes(used+free)), nil
}

func (s *Service) leaveMarker(game string, revision uint64, status any) error {
	defer s.lock(game)()
	tx, err := s.load(game)
	if err != nil {
		return err
	}
	if tx.Change.Revision != revision {
		return fmt.Errorf("a mail or command for %s came meanwhile, so the game stays; delete the file and try again", game)
	}
	whole, err := s.Store.Whole(tx.Change.Game)
	if err != nil {
		return err
	}
	for key := range whole.Papers {
		if !strings.HasPrefix(key, TicketKey("")) {
			tx.Change.Papers[key] = nil
		}
	}
	tx.Archived, tx.Change.Shed = &Marker{At: tx.Match.Now}, true
	if tx.Archived.Status, err = json.Marshal(status); err != nil {
		return err
	}
	return s.save(tx)
}

// Megabytes writes a size for the host to read.
func Megabytes(n int64) string { return fmt.Sprintf("%.2f MB", float64(n)/1e6) }

// Unarchive stores the game of an archive, in the place of its marker if there is one. It returns a line for the host to read.
func (s *Service) Unarchive(file []byte) (string, error) {
	change, r, err := unpack(file)
	if err != nil {
		return "", err
	}
	defer s.lock(change.Game)()
	switch tx, err := s.ReadRecord(change.Game); {
	case errors.Is(err, play.ErrNoGame):
		index(&change, r)
	case err != nil:
		return "", err
	case tx.Archived == nil:
		return "", fmt.Errorf("there is a game named %q already, and it is not archived", tx.Match.Setup.Game)
	case tx.Match.Tip.Head != r.Tip.Head:
		return "", fmt.Errorf("this is not the latest archive of the %s that was played here; that was named %s", tx.Match.Setup.Game, tx.Archived.Summary().Archive)
	default:
		change.Revision = tx.Change.Revision
	}
	if err := s.Commit(change); err != nil {
		return "", err
	}
	s.Log.Info("game unarchived", "game", r.Setup.Game)
	return fmt.Sprintf("%s is back, with entries 0 to %d.", r.Setup.Game, r.Tip.Last()), nil
}

// index adds a game's tickets and people to a change, for a database that has never held the game.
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
