package games

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"time"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/play"
	"adjutant/store"
)

// A Fate is what a salvage has made of one game.
type Fate struct {
	// Damage is nil if the game is whole and up to date.
	Damage error
	// Saved is false if the game is lost. A damaged game that is saved goes on from an earlier copy, which ends at Entry.
	Saved bool
	Entry int

	earlier  func() (store.Change, error) // reads that copy
	restored *play.Restoration            // of a whole game that had been restored before the damage
}

// A salvage fills an empty database from the remains of another.
type salvage struct {
	checker
	service *Service
	fates   map[string]*Fate
}

// Salvage fills an empty database from a damaged one. A game that is not whole comes from its latest copy that is, in
// the damaged file or in the backup, and is then restored like any game from a backup. The backup may be nil.
// It returns each game's fate by name, and what else is incomplete, as [store.Store.Salvage] names it.
func (s *Service) Salvage(damaged, backup *os.File) (fates map[string]*Fate, incomplete []string, err error) {
	var backedUp []store.GameCopy
	if backup != nil {
		if backedUp, _, err = s.Store.Salvage(backup); err != nil {
			return nil, nil, err
		}
		if err := s.Commit(store.Change{Notes: map[string][]byte{backupNote: nil}}); err != nil {
			return nil, nil, err
		}
	}
	copies, incomplete, err := s.Store.Salvage(damaged)
	if err != nil {
		return nil, nil, err
	}
	v := salvage{newChecker(s.Store), s, map[string]*Fate{}}
	for i, c := range append(copies, backedUp...) {
		if err := v.consider(c, i < len(copies) && c.Name != ""); err != nil {
			return nil, nil, err
		}
	}
	notes := map[string][]byte{TakeoverNote: {1}} // The lease may be among what is lost.
	for name, fate := range v.fates {
		switch r := fate.restored; {
		case fate.Damage != nil && fate.Saved:
			err = v.goBack(fate)
		case r != nil && (!r.Told || !r.Ended && slices.Contains(incomplete, "outbox")):
			err = v.announceAgain(name)
		case fate.Saved && slices.Contains(incomplete, "outbox"):
			_, err = s.Update(name, func(tx *Tx) (play.Effects, error) { return tx.Match.AnnounceLostMail() })
			if err != nil && !errors.Is(err, ErrArchived) {
				return nil, nil, err
			}
			continue
		default:
			continue
		}
		if err != nil {
			return nil, nil, err
		}
		notes[restoredNote] = []byte(s.Now().Format(time.RFC3339))
	}
	return v.fates, incomplete, s.Commit(store.Change{Notes: notes})
}

// consider stores a copy of a game if it is current and whole, and otherwise remembers it if it is the best so far.
func (v salvage) consider(c store.GameCopy, current bool) error {
	game, damage := c.Read()
	r, flaw := v.check(game)
	damage = cmp.Or(damage, flaw)
	name := c.Name
	if r.Record != nil && (damage == nil || name == "") {
		name = Key(r.Setup.Game)
	}
	if name == "" {
		return nil
	}
	if v.fates[name] == nil {
		v.fates[name] = &Fate{Damage: errUnlisted}
	}
	switch fate := v.fates[name]; {
	case fate.Damage == nil:
	case current && damage == nil:
		*fate = Fate{Saved: true, Entry: r.Tip.Last(), restored: r.Restored}
		return v.store(game, r)
	case current:
		fate.Damage = damage
	case damage == nil && (!fate.Saved || r.Tip.Last() >= fate.Entry):
		fate.Saved, fate.Entry, fate.earlier = true, r.Tip.Last(), c.Read
	}
	return nil
}

var errUnlisted = errors.New("it is missing from the list of games")

func (v salvage) store(game store.Change, r Record) error {
	game.Game = Key(r.Setup.Game)
	index(&game, *r.Record)
	return v.service.Commit(game)
}

// goBack stores the earlier copy of a game, and marks it as restored.
func (v salvage) goBack(fate *Fate) error {
	game, err := fate.earlier()
	r, flaw := v.check(game)
	if err = cmp.Or(err, flaw); err == nil {
		err = v.store(game, r)
	}
	if err != nil || r.Archived != nil {
		return err
	}
	var last journal.Entry
	if err := json.Unmarshal(game.Entries[fate.Entry].Record, &last); err != nil {
		return err
	}
	_, err = v.service.Update(r.Setup.Game, func(tx *Tx) (play.Effects, error) {
		tx.Match.Restored = nil
		fx, err := tx.Match.PauseRestored(last.Time)
		tx.Match.Restored.Salvaged = true
		return fx, err
	})
	return err
}

// announceAgain has a game's people told of an earlier restore, since that news may be among what is lost.
func (v salvage) announceAgain(game string) error {
	_, err := v.service.UpdateRecord(game, func(tx *Tx) (play.Effects, error) {
		tx.Match.Restored.Told = false
		return tx.Match.Notify()
	})
	return err
}
