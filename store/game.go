package store

import (
	bolt "go.etcd.io/bbolt"
)

// These are the contents of a game's bucket. The bucket's sequence is the game's revision. An entry's three parts are
// stored separately, so that reading one never loads the others.
var (
	recordKey     = []byte("record")
	entriesBucket = []byte("entries") // number -> Entry.Record
	statesBucket  = []byte("state")   // number -> Entry.State
	mailsBucket   = []byte("mails")   // number -> Entry.Mail
	papersBucket  = []byte("papers")  // key -> value
	seenBucket    = []byte("seen")    // key -> present
)

// present is the value of a key that is only a member of a set.
var present = []byte{1}

// Game returns a game's record, and the revision to put in the next [Change].
func (s *Store) Game(name string) (record []byte, revision uint64, err error) {
	err = s.inGame(name, func(game *bolt.Bucket) error {
		revision = game.Sequence()
		record, err = valueAt(game, recordKey)
		return err
	})
	return record, revision, err
}

// Games returns the names of all games, in alphabetical order.
func (s *Store) Games() (names []string, err error) {
	err = s.db.View(func(tx *bolt.Tx) error {
		return tx.Bucket(gamesBucket).ForEachBucket(func(name []byte) error {
			names = append(names, string(name))
			return nil
		})
	})
	return names, err
}

// Entry returns the Record of a journal entry.
func (s *Store) Entry(game string, n int) ([]byte, error) {
	return s.read(game, entriesBucket, encodeUint(uint64(n)))
}

// State returns the State of a journal entry.
func (s *Store) State(game string, n int) ([]byte, error) {
	return s.read(game, statesBucket, encodeUint(uint64(n)))
}

// Paper returns the value that [Change.Papers] stored with a game under that key.
func (s *Store) Paper(game, key string) ([]byte, error) {
	return s.read(game, papersBucket, []byte(key))
}

// Seen reports whether a change to the game has listed any of the keys as seen.
func (s *Store) Seen(game string, keys ...string) (seen bool, err error) {
	err = s.inGame(game, func(game *bolt.Bucket) error {
		for _, key := range keys {
			seen = seen || game.Bucket(seenBucket).Get([]byte(key)) != nil
		}
		return nil
	})
	return seen, err
}

// File returns the content stored under a hash.
func (s *Store) File(hash string) (content []byte, err error) { return s.get(filesBucket, hash) }

func (s *Store) get(bucket []byte, key string) (value []byte, err error) {
	err = s.db.View(func(tx *bolt.Tx) error {
		value, err = valueAt(tx.Bucket(bucket), []byte(key))
		return err
	})
	return value, err
}

// Tickets looks up the words, and maps each one that is a ticket to its game.
func (s *Store) Tickets(words []string) (map[string]string, error) {
	games := map[string]string{}
	err := s.db.View(func(tx *bolt.Tx) error {
		tickets := tx.Bucket(ticketsBucket)
		for _, word := range words {
			if game := tickets.Get([]byte(word)); game != nil {
				games[word] = string(game)
			}
		}
		return nil
	})
	return games, err
}

func memberPrefix(address string) []byte { return []byte(address + "\x00") }

func (s *Store) read(name string, bucket, key []byte) (value []byte, err error) {
	err = s.inGame(name, func(game *bolt.Bucket) error {
		value, err = valueAt(game.Bucket(bucket), key)
		return err
	})
	return value, err
}

func (s *Store) inGame(name string, read func(*bolt.Bucket) error) error {
	return s.db.View(func(tx *bolt.Tx) error {
		game := tx.Bucket(gamesBucket).Bucket([]byte(name))
		if game == nil {
			return ErrNotFound
		}
		return read(game)
	})
}
