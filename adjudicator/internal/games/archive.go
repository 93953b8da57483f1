package games

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"adjutant/adjudicator/internal/archive"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/play"
	"adjutant/store"
)

// Pack returns the archive of a finished game, and the revision that it holds.
// It has unpacked the archive again, and found it equal to the database.
func (s *Service) Pack(game string) (file []byte, revision uint64, err error) {
	whole, export, err := s.finished(game)
	if err != nil {
		return nil, 0, err
	}
	c := archive.Contents{Journal: export, Record: whole.Record, Data: whole.Papers, Seen: whole.Seen}
	for _, e := range whole.Entries {
		c.States, c.Mails = append(c.States, e.State), append(c.Mails, e.Mail)
	}
	if file, err = c.Write(s.Now()); err != nil {
		return nil, 0, err
	}
	back, _, err := unpack(file)
	if err == nil && !sameGame(back, whole) {
		err = errors.New("it differs from the database")
	}
	if err != nil {
		return nil, 0, fmt.Errorf("%s stays as it is, because its archive would not be sound: %w", game, err)
	}
	return file, whole.Revision, nil
}

// finished returns everything that is stored of a game, and its export. The game must be over, and its mail all sent.
func (s *Service) finished(game string) (whole store.Change, export []byte, err error) {
	defer s.lock(game)()
	tx, err := s.load(game)
	if err != nil {
		return whole, nil, err
	}
	if !tx.Match.Over() {
		return whole, nil, fmt.Errorf("%s is not over; to archive it anyway, first end it with `adjutant referee %[1]s end draw`", tx.Match.Setup.Game)
	}
	// If a queued mail were refused, the referee would need the game in order to send it again.
	for m, err := s.Store.NextMail(0); !errors.Is(err, store.ErrNotFound); m, err = s.Store.NextMail(m.Place) {
		if err != nil {
			return whole, nil, err
		}
		if Key(m.Game) == tx.Change.Game {
			return whole, nil, fmt.Errorf("a mail of %s to %s has not gone out yet; let `adjutant serve` send it first", tx.Match.Setup.Game, m.To)
		}
	}
	if export, err = tx.Match.Export(); err != nil {
		return whole, nil, err
	}
	whole, err = s.Store.Whole(tx.Change.Game)
	return whole, export, err
}

func sameGame(a, b store.Change) bool {
	sameEntry := func(a, b store.Entry) bool {
		return bytes.Equal(a.Record, b.Record) && bytes.Equal(a.State, b.State) && bytes.Equal(a.Mail, b.Mail)
	}
	return bytes.Equal(a.Record, b.Record) && slices.EqualFunc(a.Entries, b.Entries, sameEntry) &&
		maps.EqualFunc(a.Papers, b.Papers, bytes.Equal) && slices.Equal(a.Seen, b.Seen)
}

// unpack verifies an archive, and returns the change that would store its game.
func unpack(file []byte) (change store.Change, r play.Record, err error) {
	c, err := archive.Read(file)
	if err != nil {
		return change, r, err
	}
	var x journal.Export
	if err := errors.Join(json.Unmarshal(c.Record, &r), json.Unmarshal(c.Journal, &x)); err != nil {
		return change, r, fmt.Errorf("the archive is damaged: %w", err)
	}
	f, err := journal.Verify(c.Journal, r.Tip.Head)
	if err != nil {
		return change, r, err
	}
	if !f.Revealed || len(c.States) != f.Entries || r.Tip.Entries != f.Entries || r.Setup.Game != f.Game {
		return change, r, errors.New("the archive is incomplete: its journal, its positions and its record do not agree")
	}
	change = store.Change{Game: Key(f.Game), Record: c.Record, Papers: c.Data, Seen: c.Seen, Files: map[string][]byte{}}
	for n, e := range x.Entries {
		if !e.Matches(c.States[n], c.Mails[n]) {
			return change, r, fmt.Errorf("the position or the mail of entry %d has been altered or lost", n)
		}
		data, err := e.WithoutState()
		if err != nil {
			return change, r, err
		}
		change.Entries = append(change.Entries, store.Entry{Number: n, Record: data, State: c.States[n], Mail: c.Mails[n]})
	}
	for _, content := range x.Files {
		change.Files[journal.Sum(content)] = content
	}
	return change, r, nil
}

// JournalIn returns the journal in an archive, once it has verified the archive. Any other file is taken to be a journal itself.
func JournalIn(file []byte) ([]byte, error) {
	if !archive.Is(file) {
		return file, nil
	}
	if _, _, err := unpack(file); err != nil {
		return nil, err
	}
	c, err := archive.Read(file)
	return c.Journal, err
}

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
