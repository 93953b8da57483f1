package store

import (
	"fmt"
	"time"

	bolt "go.etcd.io/bbolt"
)

// A Change is everything that one mail or command writes. [Store.Commit] writes it in one transaction.
type Change struct {
	// Game is empty in a change that has only Notes, Outgoing and Done.
	Game string
	// Revision is the game's revision when it was read, or zero to create the game.
	Revision uint64
	Record   []byte
	Shed     bool              // deletes the journal first, because it has been archived
	Entries  []Entry           // to append to the journal
	Papers   map[string][]byte // values to store with the game, by key; a nil value deletes the key
	Seen     []string          // keys for [Store.Seen]
	Tickets  []string          // new tickets, for [Store.Tickets]
	Members  []string          // addresses that join, for [Store.GamesOf]
	Files    map[string][]byte // file contents by hash, shared between games
	Alarm    time.Time         // replaces the game's alarm, for [Store.Alarms]; zero clears it

	Notes    map[string][]byte // for [Store.Note]; a nil value removes one
	Outgoing []Mail
	Done     *Mark // the incoming mail that this change finishes
}

// An Entry is one step in a game's journal.
type Entry struct {
	Number int // from 0, with no gap
	Record []byte
	State  []byte // the game's state after this entry
	Mail   []byte // the mail that caused it, if any
}

// A write is a value ready to be put in one of a game's buckets.
type write struct{ bucket, key, value []byte }

// Commit makes the whole change durable, or none of it.
func (s *Store) Commit(c Change) error {
	// Values are compressed before taking the lock, which admits only one writer at a time.
	record, writes := compress(recordKey, c.Record), c.writes()
	err := s.db.Update(func(tx *bolt.Tx) error {
		if c.Game != "" {
			if err := c.writeGame(tx, record, writes); err != nil {
				return err
			}
			if err := c.writeShared(tx); err != nil {
				return err
			}
		}
		if err := putNotes(tx.Bucket(notesBucket), c.Notes); err != nil {
			return err
		}
		if err := enqueue(tx, c.Outgoing); err != nil || c.Done == nil {
			return err
		}
		return markDone(tx, *c.Done)
	})
	if err != nil && c.Done != nil {
		s.forgetBeginnings(*c.Done)
	}
	return err
}

// forgetBeginnings clears the count of [Store.Begin] for a mail that got as far as its commit. A disk that has room
// for that count but not for the commit would otherwise, after a few restarts, make a good mail look like a fatal one.
func (s *Store) forgetBeginnings(m Mark) {
	_ = s.db.Update(func(tx *bolt.Tx) error { // If this fails, so does Begin.
		box, key := tx.Bucket(inboxBucket).Bucket([]byte(m.Mailbox)), encodeUint(uint64(m.UID))
		if box == nil || decodeUint(box.Get(key)) == finished {
			return nil
		}
		return box.Delete(key)
	})
}

func (c Change) writes() []write {
	var writes []write
	for _, e := range c.Entries {
		key := encodeUint(uint64(e.Number))
		writes = append(writes, write{entriesBucket, key, compress(key, e.Record)}, write{statesBucket, key, compress(key, e.State)})
		if e.Mail != nil {
			writes = append(writes, write{mailsBucket, key, compress(key, e.Mail)})
		}
	}
	for key, value := range c.Papers {
		if value != nil {
			value = compress([]byte(key), value)
		}
		writes = append(writes, write{papersBucket, []byte(key), value})
	}
	for _, key := range c.Seen {
		writes = append(writes, write{seenBucket, []byte(key), present})
	}
	return writes
}

func (c Change) writeGame(tx *bolt.Tx, record []byte, writes []write) error {
	game, err := c.nextRevision(tx.Bucket(gamesBucket))
	if err == nil && c.Shed {
		err = clearJournal(game)
	}
	if err != nil {
		return err
	}
	for _, e := range c.Entries {
		next, err := game.Bucket(entriesBucket).NextSequence()
		if err != nil {
			return err
		}
		if uint64(e.Number) != next-1 {
			return fmt.Errorf("the journal of %s needs entry %d next, not %d", c.Game, next-1, e.Number)
		}
	}
	for _, w := range writes {
		if w.value == nil {
			err = game.Bucket(w.bucket).Delete(w.key)
		} else {
			err = game.Bucket(w.bucket).Put(w.key, w.value)
		}
		if err != nil {
			return err
		}
	}
	if err := c.setAlarm(game, tx.Bucket(alarmsBucket)); err != nil {
		return err
	}
	return game.Put(recordKey, record)
}

// nextRevision checks that the game is still at c.Revision, increments the revision and returns the game's bucket.
func (c Change) nextRevision(games *bolt.Bucket) (*bolt.Bucket, error) {
	game, err := games.CreateBucketIfNotExists([]byte(c.Game))
	if err != nil {
		return nil, err
	}
	if game.Sequence() != c.Revision {
		return nil, errConflict
	}
	for _, name := range [][]byte{entriesBucket, statesBucket, mailsBucket, papersBucket, seenBucket} {
		if _, err := game.CreateBucketIfNotExists(name); err != nil {
			return nil, err
		}
	}
	return game, game.SetSequence(c.Revision + 1)
}

// writeShared fills the indexes and the files, which lie outside the game's bucket.
func (c Change) writeShared(tx *bolt.Tx) error {
	for _, ticket := range c.Tickets {
		if err := tx.Bucket(ticketsBucket).Put([]byte(ticket), []byte(c.Game)); err != nil {
			return err
		}
	}
	members := tx.Bucket(membersBucket)
	for _, address := range c.Members {
		n, err := members.NextSequence()
		if err != nil {
			return err
		}
		if err := members.Put(append(memberPrefix(address), encodeUint(n)...), []byte(c.Game)); err != nil {
			return err
		}
	}
	files := tx.Bucket(filesBucket)
	for hash, content := range c.Files {
		if files.Get([]byte(hash)) != nil {
			continue
		}
		if err := files.Put([]byte(hash), compress([]byte(hash), content)); err != nil {
			return err
		}
	}
	return nil
}
