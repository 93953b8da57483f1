package adjudicator

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"adjutant/adjudicator/internal/archive"
	"adjutant/adjudicator/internal/journal"
	"adjutant/store"
)

// pack returns the archive of a finished game, and the revision that it shows.
// It has unpacked that again, and found it equal to the database.
func (d *desk) pack(game string) (file []byte, revision uint64, err error) {
	whole, export, err := d.finished(game)
	if err != nil {
		return nil, 0, err
	}
	c := archive.Contents{Journal: export, Record: whole.Record, Data: whole.Papers, Seen: whole.Seen}
	for _, e := range whole.Entries {
		c.States, c.Mails = append(c.States, e.State), append(c.Mails, e.Mail)
	}
	if file, err = c.Write(d.clock.now()); err != nil {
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

// finished returns all of a game that needs nothing more from its host, and its export.
func (d *desk) finished(game string) (whole store.Change, export []byte, err error) {
	defer d.lock(game)()
	s, err := d.load(game)
	if err != nil {
		return whole, nil, err
	}
	if !s.over() {
		return whole, nil, fmt.Errorf("%s is not over; to archive it anyway, first end it with `adjutant referee %[1]s end draw`", s.Setup.Game)
	}
	// Were such a mail refused, its referee would need the game to send it again.
	for m, err := d.store.NextMail(0); !errors.Is(err, store.ErrNotFound); m, err = d.store.NextMail(m.Place) {
		if err != nil {
			return whole, nil, err
		}
		if gameKey(m.Game) == s.change.Game {
			return whole, nil, fmt.Errorf("a mail of %s to %s has not gone out yet; let `adjutant serve` send it first", s.Setup.Game, m.To)
		}
	}
	if export, err = s.export(); err != nil {
		return whole, nil, err
	}
	whole, err = d.store.Whole(s.change.Game)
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
func unpack(file []byte) (change store.Change, r record, err error) {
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
	change = store.Change{Game: gameKey(f.Game), Record: c.Record, Papers: c.Data, Seen: c.Seen, Files: map[string][]byte{}}
	for n, e := range x.Entries {
		if !e.Matches(c.States[n], c.Mails[n]) {
			return change, r, fmt.Errorf("the position or the mail of entry %d has been altered or lost", n)
		}
		e.State = nil
		data, err := json.Marshal(e)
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
