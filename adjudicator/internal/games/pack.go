package games

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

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
